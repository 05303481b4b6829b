"""The command line, in real processes."""

import json
import os
import signal
import socket
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
import requests

from tests.support.diaries import sentence_rows, write_csv
from tests.support.services import wait_for

pytestmark = pytest.mark.slow


def test_import_train_export_and_evaluate_need_no_server(site, tmp_path):
    site.run("import", write_csv(tmp_path / "diaries.csv", sentence_rows(30, labelled=20)))
    assert "Dates: not trained" in site.attempt("train", "--method", "paper", "--no-starter").stderr
    status = site.status()
    assert [status[key] for key in ("entries", "sentences", "labelled", "workers")] == [30, 300, 200, 0]
    assert status["models"]["sentences"]["method"] == "paper"
    site.run("export", "sentences", "--labelled", "-o", tmp_path / "out.jsonl")
    assert len([json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()]) == 200
    assert site.run("export", "suspects").startswith("entry,position,text,label,predicted,score")
    printed = site.run("evaluate")
    assert all(f"Table {number}" in printed for number in range(4, 10))
    assert json.loads(site.run("status", "--json", "--corpus", "別の日記"))["entries"] == 0


def test_an_empty_corpus_is_no_failure(site):
    assert site.run("train") + site.run("evaluate") + site.run("analyze") == ""
    assert site.run("export", "words") == "time_slot,rank,word,p,entries,writers,confirmed,built_in\r\n"


def test_analyze_reads_standard_input_and_stores_nothing(site):
    result = json.loads(site.run("analyze", "--published", "2020-01-02", input="昨夜は花火を見た。".encode()))
    assert (result["sentences"][0]["predicted"], result["dates"][0]["first_day"]) == ("night", "2020-01-01")
    assert site.status()["entries"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "absent.csv"], "absent.csv"),
        (["status", "--corpus", "../up"], "corpus name"),
        (["export", "entries", "-o", "absent/out.csv"], "no folder"),
        (["restore", "absent.db"], "absent.db"),
        (["restore", __file__], "not an Itsugoro backup"),
    ],
)
def test_a_failure_is_a_plain_message(site, arguments, cause):
    done = site.attempt(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bad_setting_fails_at_start(site):
    site.environment["DATABASE_URL"] = "mysql://db"
    assert site.attempt("status").stderr.startswith("DATABASE_URL must")


def test_commands_that_start_together_migrate_once(site):
    assert [process.wait() for process in [site.spawn("status") for _ in range(3)]] == [0, 0, 0]


def test_changing_a_password_in_a_new_data_folder_says_that_there_is_no_such_user(site):
    done = site.attempt("changepassword", "nobody")
    assert (done.returncode, done.stderr.strip()) == (1, "CommandError: user 'nobody' does not exist")


def test_a_clone_with_only_its_requirements_installed_gets_its_worker(site, tmp_path, monkeypatch):
    venv.create(tmp_path / "bare")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))  # whose link to the clone is not followed
    monkeypatch.setattr("sys.executable", str(tmp_path / "bare" / "bin" / "python"))
    site.serve()
    assert wait_for(lambda: requests.get(f"{site.address}/health", timeout=30).json()["workers"], 30) == 1


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"port {site.port}" in site.attempt("serve", "--port", site.port).stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_serve_listens_on_loopback_and_takes_its_worker_with_it(site, stop):
    site.serve()
    wait_for(lambda: requests.get(f"{site.address}/health", timeout=30).json()["workers"])
    listening = [
        c.laddr.ip for c in psutil.Process(site.server.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    worker = site.worker()
    assert Path(f"/proc/{worker.pid}/fd/0").resolve() == Path(os.devnull)  # what its children inherit
    site.server.send_signal(stop)
    site.server.wait()
    wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert site.status()["workers"] == 0


def test_an_idle_worker_makes_way_for_a_fresh_one(site):
    admin = site.serve_with_admin()
    first = site.worker()
    admin.ended(admin.call("POST", "train")["id"])
    wait_for(lambda: not first.is_running())
    assert admin.call("GET", "/health")["workers"] == 1
    assert admin.ended(admin.call("POST", "train")["id"])["state"] == "done"


def test_the_deployment_check_is_clean_behind_https(site):
    site.environment["ITSUGORO_URL"] = "https://itsugoro.example.org"
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")


def test_behind_a_proxy_only_its_host_and_https_are_served(site):
    site.environment["ITSUGORO_URL"] = "https://itsugoro.example.org"
    assert site.serve("--no-worker").startswith("https://itsugoro.example.org/link/")

    def get(host, scheme):
        headers = {"Host": host, "X-Forwarded-Proto": scheme}
        return requests.get(f"{site.address}/sign-in/", headers=headers, allow_redirects=False, timeout=30)

    assert "Secure" in get("itsugoro.example.org", "https").headers["Set-Cookie"]
    assert (get("itsugoro.example.org", "http").status_code, get("other.example", "https").status_code) == (
        301,
        400,
    )


def test_the_migrations_match_the_models(site):
    assert "No changes" in site.run("makemigrations", "--check", "--dry-run")
