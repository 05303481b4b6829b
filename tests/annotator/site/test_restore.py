"""Restoring over data that is damaged, or in use."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.diaries import sentence_rows, write_csv
from tests.support.services import wait_for

pytestmark = pytest.mark.slow


def with_backup(site, folder):
    """A backup of 3 entries, and 2 more entries since."""
    site.run("import", write_csv(folder / "first.csv", sentence_rows(3, labelled=2)))
    site.run("backup", folder / "backup.db")
    site.run("import", write_csv(folder / "second.csv", sentence_rows(2, seed=5)))
    return folder / "backup.db"


def test_what_a_restore_replaced_can_be_restored(site, tmp_path):
    done = site.attempt("restore", with_backup(site, tmp_path), "--overwrite")
    assert site.status()["entries"] == 3
    site.run("restore", re.search(r"kept in (.*\.db)", done.stderr)[1], "--overwrite")
    assert site.status()["entries"] == 5


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"\xff" * 100 + data[100:],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-60_000] + b"\xff" * 60_000,
    ],
    ids=["header", "cut short", "last pages"],
)
def test_a_damaged_file_is_replaced_and_kept_aside(new_site, tmp_path, damage):
    site = new_site(team=False)
    backup, database = with_backup(site, tmp_path), site.home / "itsugoro.sqlite3"
    database.write_bytes(damage(database.read_bytes()))
    refused = site.attempt("restore", backup)
    assert (refused.returncode, "--overwrite" in refused.stderr) == (1, True)
    site.run("restore", backup, "--overwrite")
    assert len(site.export("sentences")) == 30
    assert len(list(site.home.glob("before-restore-*.db"))) == 1
    assert database.stat().st_mode & 0o077 == 0


def test_postgresql_with_a_table_missing_is_replaced(new_site, tmp_path):
    import psycopg

    site = new_site(team=True)
    backup = with_backup(site, tmp_path)
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        database.execute("DROP TABLE corpus_item CASCADE")
    site.run("restore", backup, "--overwrite")
    assert len(site.export("sentences")) == 30


@pytest.mark.parametrize("team", [False, True])
def test_a_restore_refuses_beside_a_server_or_a_worker(new_site, tmp_path, team):
    site = new_site(team=team)
    backup = with_backup(site, tmp_path)
    restorer = new_site(team=False) if team else site  # with PostgreSQL, as if from another machine
    restorer.environment = site.environment
    site.serve("--no-worker")
    assert "Stop it first" in restorer.attempt("restore", backup, "--overwrite").stderr
    site.close()
    site.spawn("worker")
    wait_for(lambda: site.status()["workers"])
    assert "Stop it first" in restorer.attempt("restore", backup, "--overwrite").stderr
    assert site.status()["entries"] == 5
    site.close()
    restorer.run("restore", backup, "--overwrite")
    assert [site.status()[figure] for figure in ("entries", "workers")] == [3, 0]


def test_a_restore_refuses_while_another_program_has_the_file_open(new_site, tmp_path):
    site = new_site(team=False)
    backup = with_backup(site, tmp_path)
    with closing(sqlite3.connect(site.home / "itsugoro.sqlite3")) as other:
        other.execute("SELECT * FROM corpus_entry").fetchall()
        assert "Another program" in site.attempt("restore", backup, "--overwrite").stderr
    assert site.status()["entries"] == 5
