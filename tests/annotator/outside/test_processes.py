"""The commands and the worker, in processes of their own."""

import signal
import subprocess

import pytest
import requests

from tests.support.diaries import sentence_rows, write_csv
from tests.support.llm import Handler, write_tiny_model
from tests.support.services import free_port, program, wait_for

pytestmark = pytest.mark.slow


def sets(admin):
    return {(found["name"], found["kind"]): found for found in admin.call("GET", "suggestions")["results"]}


@pytest.fixture
def llama(tmp_path):
    port, model = free_port(), write_tiny_model(tmp_path / "tiny.gguf")
    options = (
        f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 16384 --api-key open-sesame"
    )
    command = [program("llama-server"), "--model", model, "--chat-template", "chatml", *options.split()]
    log = tmp_path / "llama.log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as server:

        def is_ready():
            assert server.poll() is None, log.read_text()
            try:
                return requests.get(f"http://127.0.0.1:{port}/health", proxies={"http": ""}).ok
            except requests.ConnectionError:
                return False

        try:
            wait_for(is_ready)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def test_llama_cpp_keeps_to_the_schema_and_refuses_only_the_entry_that_outgrows_it(site, llama, tmp_path):
    (tmp_path / "long.txt").write_text("とても長い一日だったので、書くことが山ほどあった。" * 300)
    (tmp_path / "short.txt").write_text("8月5日の朝は駅まで走った。夜は花火を見た。")
    site.run("import", tmp_path / "long.txt", tmp_path / "short.txt")
    site.environment |= {"ITSUGORO_LLM_URL": llama, "ITSUGORO_LLM_KEY": "wrong"}
    assert "ITSUGORO_LLM_KEY" in site.attempt("suggest", "tiny").stderr
    site.environment["ITSUGORO_LLM_KEY"] = "open-sesame"
    done = site.attempt("suggest", "tiny")
    assert done.returncode == 1
    for part in (f"{llama}/v1, on this machine", "HTTP 400", "context", "Entries answered: 1."):
        assert part in done.stderr
    site.run("suggest", "tiny", "--kind", "dates")
    found = sets(site.serve_with_admin())
    assert (found["tiny", "sentences"]["covered"], found["tiny", "dates"]["covered"]) == (2, 1)


def test_a_run_lets_retraining_by_outlives_its_worker_and_can_be_stopped(site, mock, tmp_path):
    site.environment["ITSUGORO_LLM_URL"] = mock.url
    site.run("import", write_csv(tmp_path / "rows.csv", sentence_rows(6, labelled=4)))
    admin = site.serve_with_admin()
    mock.script = [Handler.answer, Handler.hang, Handler.answer, Handler.hang]
    job = admin.call("POST", "suggest", {"model": "small"})
    wait_for(lambda: len(mock.requests) == 2)
    assert admin.ended(admin.call("POST", "train", {})["id"])["state"] == "done"
    assert len(mock.requests) == 2

    site.worker().kill()
    wait_for(lambda: len(mock.requests) == 4)
    assert mock.requests[2].texts == mock.requests[1].texts
    admin.call("POST", f"suggestions/{sets(admin)['small', 'sentences']['id']}/stop")
    assert admin.ended(job["id"])["message"] == "Cancelled."
    assert sets(admin)["small", "sentences"]["covered"] == 20


def test_the_commands_resume_after_ctrl_c_and_a_backup_keeps_the_sets(new_site, mock, tmp_path):
    site = new_site()
    site.environment["ITSUGORO_LLM_URL"] = mock.url
    site.run("import", write_csv(tmp_path / "rows.csv", sentence_rows(3)))
    site.run(
        "import", "--suggestions", "file", write_csv(tmp_path / "other.csv", sentence_rows(3, labelled=2))
    )
    assert "Entries: 3." in site.attempt("suggest", "small", "--preview").stderr
    mock.script = [Handler.answer, Handler.hang]
    asking = site.spawn("suggest", "small", stdin=subprocess.DEVNULL)
    wait_for(lambda: len(mock.requests) == 2)
    asking.send_signal(signal.SIGINT)
    assert asking.wait() == 130
    site.run("suggest", "small")
    assert len(mock.requests) == 4

    site.run("backup", tmp_path / "backup")
    restored = new_site()
    restored.run("restore", tmp_path / "backup")
    found = sets(restored.serve_with_admin())
    assert [each["covered"] for each in found.values()] == [20, 30]
    assert {row["event"] for row in restored.export("sentences")} == {""}
