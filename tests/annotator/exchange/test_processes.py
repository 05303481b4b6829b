"""Importing and removing in real processes, on a database file."""

import subprocess

import pytest

from tests.support.services import wait_for
from tests.support.site import Site

pytestmark = pytest.mark.slow


@pytest.fixture
def served(tmp_path):
    site = Site(tmp_path / "home")
    yield site, site.serve_with_admin()
    site.close()


def diary(path, entries, word):
    lines = (f"{i},{i}番目の朝に{word}を見た。夜は{word}の夢を見て、すぐに寝た。" for i in range(entries))
    path.write_text("\n".join(["entry,text", *lines]), "utf-8")
    return path


def test_removed_words_leave_the_files_and_later_backups(served, tmp_path):
    site, admin = served
    site.run("import", diary(tmp_path / "kept.csv", 300, "麒麟"))
    site.run("import", diary(tmp_path / "gone.csv", 300, "駱駝"))
    site.run("backup", tmp_path / "before")
    newest = admin.call("GET", "imports")["results"][0]
    assert admin.ended(admin.call("DELETE", f"imports/{newest['id']}")["id"])["state"] == "done"
    site.run("backup", tmp_path / "after")
    files = [tmp_path / "before", tmp_path / "after", *site.home.glob("itsugoro.sqlite3*")]
    assert [file.name for file in files if "駱駝".encode() in file.read_bytes()] == ["before"]


@pytest.mark.parametrize("by_command", [False, True])
@pytest.mark.parametrize("whole_corpus", [False, True])
def test_removing_during_an_import_leaves_nothing_and_no_traceback(
    served, tmp_path, by_command, whole_corpus
):
    site, admin = served
    file = diary(tmp_path / "long.csv", 40_000, "駱駝")
    process = site.spawn("import", file, stderr=subprocess.PIPE) if by_command else None
    if not by_command:
        admin.upload(file)
    wait_for(lambda: admin.call("GET", "status")["entries"], 300)
    if whole_corpus:
        admin.call("DELETE", "/api/corpora/default")
        assert admin.call("GET", "/api/corpora")["results"] == []
    else:
        [batch] = admin.call("GET", "imports")["results"]
        assert admin.ended(admin.call("DELETE", f"imports/{batch['id']}")["id"])["state"] == "done"
    if process:
        said = process.communicate()[1].decode()
        assert "was removed" in said
        assert "Traceback" not in said
    assert site.export("entries") == []
    assert "Traceback" not in (site.home / "serve.log").read_text()
