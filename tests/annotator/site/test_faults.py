"""Killing things, against real processes."""

import resource
import subprocess
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from tests.support.diaries import sentence_rows, write_csv
from tests.support.services import wait_for

pytestmark = pytest.mark.slow

LARGE = 3000  # entries: enough for an import to be caught half-way


@pytest.fixture
def small(tmp_path):
    return write_csv(tmp_path / "small.csv", sentence_rows(80, labelled=10))


@pytest.fixture
def large(tmp_path):
    return write_csv(tmp_path / "large.csv", sentence_rows(LARGE, labelled=300, seed=1))


class Tagger:
    """Answers as the Tag screen does: an action is sent until it is confirmed."""

    def __init__(self, client):
        self.client, self.actions, self.confirmed = client, [], []

    def step(self):
        """False once there is nothing more to do."""
        reply = self.client.call("POST", "sentences/work", {"actions": self.actions, "want": 1})
        assert reply["saved"] == [action["key"] for action in self.actions]
        self.confirmed += [action["item"] for action in self.actions]
        self.actions = [
            {"key": uuid.uuid4().hex, "item": card["id"], "answer": "night"} for card in reply["items"]
        ]
        return bool(self.actions)

    def until(self, stop):
        while not stop():
            try:
                if not self.step():
                    return
            except requests.RequestException:
                continue


def tagged(site):
    return [row for row in site.export("annotations") if row["source"] == "tagged"]


def test_eight_annotators_lose_nothing_and_share_nothing(site, small):
    site.run("import", small)
    admin = site.serve_with_admin()
    taggers = [Tagger(admin.invite(f"person-{number}")) for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda tagger: tagger.until(lambda: False), taggers))
    answered = Counter(item for tagger in taggers for item in tagger.confirmed)
    assert (len(answered), max(answered.values()), len(tagged(site))) == (700, 1, 700)


def test_killing_the_server_loses_and_doubles_no_confirmed_answer(site, small):
    site.run("import", small)
    tagger = Tagger(site.serve_with_admin())
    with ThreadPoolExecutor(1) as pool:
        tagging = pool.submit(tagger.until, lambda: len(tagger.confirmed) >= 150)
        for count in (30, 80):
            wait_for(lambda count=count: len(tagger.confirmed) >= count)
            site.server.kill()
            site.server.wait()
            site.serve()
        tagging.result()
    assert len(tagged(site)) == len(set(tagger.confirmed)) == 150
    assert {len(tagger.client.call("GET", f"items/{item}")["history"]) for item in tagger.confirmed} == {1}


def assert_complete(site):
    status = site.status()
    assert (status["entries"], status["sentences"], status["labelled"]) == (LARGE, LARGE * 10, 3000)
    assert len(site.export("sentences")) == LARGE * 10


def test_a_killed_import_command_completes_exactly_when_run_again(site, large):
    admin = site.serve_with_admin("--no-worker")
    importing = site.spawn("import", large)
    wait_for(lambda: admin.call("GET", "entries")["count"])
    helpers = psutil.Process(importing.pid).children()
    importing.kill()
    wait_for(lambda: all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in helpers))
    assert set(Counter(row["entry"] for row in site.export("sentences")).values()) == {10}
    site.run("import", large)
    assert_complete(site)


def test_jobs_resume_when_the_worker_is_killed_in_an_import_and_in_training(site, large):
    admin = site.serve_with_admin()
    batch = admin.upload(large)
    wait_for(lambda: admin.call("GET", "entries")["count"])
    site.worker().kill()
    assert admin.ended(batch["job"])["state"] == "done"
    assert admin.call("GET", f"imports/{batch['id']}")["report"]["added"] == LARGE
    training = wait_for(
        lambda: [job for job in admin.call("GET", "jobs")["results"] if job["stage"] == "Training"]
    )[0]
    site.worker().kill()
    assert all(model["labels"] == 3000 for model in admin.call("GET", "models")["results"])
    assert admin.ended(training["id"])["state"] == "done"
    assert [model["live"] for model in admin.call("GET", "models")["results"]][:1] == [True]
    assert_complete(site)


def test_a_killed_train_command_leaves_the_last_model_whole(site, large):
    site.run("import", large)
    site.run("train")
    training = site.spawn("train", "--method", "paper", stderr=-1)
    training.stderr.readline()
    training.kill()
    assert site.status()["models"]["sentences"]["number"] == 1
    assert "morning" in site.run("analyze", input="朝ごはんにうどんを食べた。".encode())


def test_tagging_goes_on_during_an_import(site, small, large):
    site.run("import", small)
    admin = site.serve_with_admin()
    tagger, job = Tagger(admin.invite("annotator")), admin.upload(large)["job"]
    while admin.call("GET", f"jobs/{job}")["state"] in ("queued", "running"):
        assert tagger.step()
    assert len(tagged(site)) == len(tagger.confirmed) > 3


def test_a_full_disk_confirms_nothing_and_all_resumes_once_there_is_room(new_site, small):
    site = new_site(team=False)
    site.run("import", small)
    admin = site.serve_with_admin()
    tagger = Tagger(admin)
    tagger.step()
    wait_for(lambda: admin.call("GET", "/health")["workers"])
    job = admin.call("POST", "train")["id"]
    processes = [psutil.Process(site.server.pid), site.worker()]
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = admin.post("sentences/work", json={"actions": tagger.actions})
    assert (refused.status_code, "database" in refused.json()["detail"]) == (503, True)
    assert tagged(site) == []
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    tagger.step()
    assert len(tagged(site)) == 1
    ended = admin.ended(job)
    assert ended["state"] == "done" or "database" in ended["message"]


def test_a_killed_analysis_process_gives_a_plain_message_and_the_import_can_be_run_again(site, large):
    importing = site.spawn("import", large, stderr=subprocess.PIPE, text=True)
    wait_for(lambda: psutil.Process(importing.pid).children())[0].kill()
    errors = importing.communicate()[1]
    assert (importing.returncode, "was killed" in errors, "Traceback" in errors) == (1, True, False), errors
    site.run("import", large)
    assert_complete(site)


def test_two_workers_with_folders_of_their_own_share_an_import_and_rescoring(new_site, large, tmp_path):
    site = new_site(team=True)
    admin = site.serve_with_admin("--no-worker")
    for number in range(2):
        site.spawn("worker", home=tmp_path / f"worker-{number}")
    wait_for(lambda: admin.call("GET", "/health")["workers"] == 2)
    admin.upload(large)
    admin.settle_down()
    assert_complete(site)
    tagger = Tagger(admin)
    tagger.until(lambda: len(tagger.confirmed) > 100)
    admin.settle_down()
    jobs = Counter((job["name"], job["state"]) for job in admin.call("GET", "jobs?size=500")["results"])
    assert jobs["analyze", "done"] >= 1
    assert jobs["rescore", "done"] >= 2
    assert {state for _, state in jobs} == {"done"}
    rows = site.export("sentences")
    exported = Counter(row["time_slot"] if row["event"] else row["predicted"] for row in rows)
    whole_corpus = admin.call("GET", "search/sentences?unsure=true")["profiles"][-1]
    for share in whole_corpus["slots"]:  # the index, which both workers wrote to
        assert share["count"] == exported[share["time_slot"]] > 0


@pytest.mark.parametrize(("from_team", "to_team"), [(False, False), (False, True), (True, False)])
def test_a_backup_made_while_people_tag_restores_everything(new_site, small, tmp_path, from_team, to_team):
    site, file = new_site(team=from_team), tmp_path / "backup.db"
    site.run("import", small)
    site.run("train")
    admin = site.serve_with_admin("--no-worker")
    token = admin.call("POST", "/api/tokens", {"name": "script"})["secret"]
    tagger, stop = Tagger(admin), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(tagger.until, stop.is_set)
        wait_for(lambda: len(tagger.confirmed) >= 5)
        site.run("backup", file)
        stop.set()

    other = new_site(team=to_team)
    other.run("restore", file)
    assert 5 <= len(tagged(other)) == other.status()["labelled"] - 100
    assert "--overwrite" in other.attempt("restore", file).stderr
    site.run("backup", file)
    other.run("restore", file, "--overwrite")
    for table in ("entries", "sentences", "dates", "words", "annotations"):
        assert other.export(table) == site.export(table)
    assert other.serve("--no-worker") is None
    script = type(admin)(other.address)
    script.headers["Authorization"] = f"Bearer {token}"
    assert script.call("GET", "models")["results"] == admin.call("GET", "models")["results"]
    other.run("import", write_csv(tmp_path / "more.csv", sentence_rows(2, labelled=1, seed=5)))
    other.run("train")


@pytest.mark.django_db
def test_a_commit_waits_for_the_disk():
    from django.db import connection

    from annotator import db

    sqlite = connection.vendor == "sqlite"
    assert db.run("PRAGMA synchronous" if sqlite else "SHOW synchronous_commit") == [(2 if sqlite else "on",)]
