"""What a released version stored opens whole: see tests/released/README.md."""

import csv
import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.site import PASSWORD, Client

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parents[2] / "released" / "0.1.0"
FACTS = json.loads((RELEASE / "facts.json").read_text(encoding="utf-8"))
PEOPLES_WORK = {
    "entries": ("entry", "author", "published", "title", "url", "text"),
    "sentences": ("entry", "position", "start", "end", "text", "event", "time_slot", "source"),
    "dates": ("entry", "start", "end", "text", "label", "source"),
    "annotations": ("entry", "position", "annotator", "event", "time_slot", "answered_at", "settles"),
}
# The menus and footers of the pages, which are exported only when asked for.
FURNITURE = ("ホーム", "2021年", "©")


@pytest.fixture
def unpacked(tmp_path):
    with tarfile.open(RELEASE / "data.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    return tmp_path / "released"


def released_rows(table):
    with (RELEASE / "exports" / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def peoples_work(table, rows):
    if table == "sentences":
        rows = [row for row in rows if row["event"] or not row["text"].startswith(FURNITURE)]
    return sorted([row[column] for column in PEOPLES_WORK[table]] for row in rows)


def assert_nothing_is_lost(site):
    for table in PEOPLES_WORK:
        assert peoples_work(table, site.export(table)) == peoples_work(table, released_rows(table))
    assert [row["word"] for row in site.export("words") if row["confirmed"] == "1"] == ["灯台"]
    status = site.status()
    for figure in ("entries", "labelled", "dates", "dates_labelled"):
        assert status[figure] == FACTS["status"][figure]
    assert status["agreement"] == FACTS["status"]["agreement"]


def predictions(site):
    documents = map(json.loads, site.run("analyze", RELEASE / "unseen.csv").splitlines())
    return [sentence["predicted"] for document in documents for sentence in document["sentences"]]


def assert_the_live_model_predicts_much_as_it_did(site):
    same = [now == then for now, then in zip(predictions(site), FACTS["predictions"], strict=True)]
    assert sum(same) / len(same) >= 0.85


def sign_in(site, name):
    client = Client(site.address)
    client.get("/sign-in/")
    assert "/sign-in/" not in client.post("/sign-in/", data={"username": name, "password": PASSWORD}).url
    return client


def test_a_data_folder_keeps_its_labels_and_its_model(new_site, unpacked):
    site = new_site(team=False, home=unpacked / "home")
    assert_nothing_is_lost(site)
    assert_the_live_model_predicts_much_as_it_did(site)


def test_a_backup_keeps_its_labels_and_its_model(site, unpacked):
    site.run("restore", unpacked / "backup.sqlite3")
    assert_nothing_is_lost(site)
    assert_the_live_model_predicts_much_as_it_did(site)


def test_people_stay_signed_in_and_every_model_can_be_rolled_back_to(new_site, unpacked):
    with closing(sqlite3.connect(unpacked / "home" / "itsugoro.sqlite3")) as database, database:
        database.execute("UPDATE django_session SET expire_date='2999-01-01 00:00:00'")
    site = new_site(team=False, home=unpacked / "home")
    site.serve()
    browser, script = Client(site.address), Client(site.address)
    browser.cookies.set("itsugoro_session", FACTS["session"])
    script.headers["Authorization"] = f"Bearer {FACTS['token']}"
    assert browser.call("GET", "sentences/answers")["count"] == 40
    assert script.call("POST", "sentences/work", {"want": 2})["items"]

    admin = sign_in(site, "admin")
    admin.settle_down()
    for page in ("", "tag/", "dates/", "entries/", "review/", "words/", "models/", "data/", "people/"):
        assert admin.get(f"/c/default/{page}").ok
    assert [flag["note"] for flag in admin.call("GET", "flags")["results"]] == ["前の文の続きか分からない"]
    versions = admin.call("GET", "models")["results"]
    assert [{name: v[name] for name in FACTS["versions"][0]} for v in versions] == FACTS["versions"]
    for version in versions:
        job = admin.call("POST", f"models/{version['id']}/activate")
        assert admin.ended(job["id"])["state"] == "done"
        assert admin.call("GET", "status")["models"][version["kind"]]["number"] == version["number"]
