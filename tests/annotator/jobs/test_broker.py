"""Real workers on real brokers."""

import signal

import pytest

from tests.support.diaries import sentence_rows, write_csv
from tests.support.services import Redis, certificate, wait_for

pytestmark = pytest.mark.slow


def workers(client):
    return client.call("GET", "/health")["workers"]


def runs_a_job(admin):
    return admin.ended(admin.call("POST", "train")["id"])["state"] == "done"


def test_a_worker_that_loses_redis_during_a_job_is_not_counted_until_it_takes_jobs_again(
    new_site, redis, tmp_path
):
    site = new_site(team=True)
    admin = site.serve_with_admin("--no-worker")
    site.spawn("worker")
    job = admin.upload(write_csv(tmp_path / "diaries.csv", sentence_rows(300)))["job"]
    wait_for(lambda: admin.call("GET", f"jobs/{job}")["state"] != "queued")
    redis.stop()
    assert admin.ended(job)["state"] == "done"
    wait_for(lambda: workers(admin) == 0)
    waiting = admin.call("POST", "train")
    assert waiting["no_worker"]
    assert admin.call("POST", "sentences/work", {"want": 1})["items"]
    redis.start()
    assert admin.ended(waiting["id"])["state"] == "done"
    wait_for(lambda: workers(admin) == 1)


def test_a_worker_is_not_counted_while_redis_hangs(new_site, redis):
    admin = new_site(team=True).serve_with_admin()
    wait_for(lambda: workers(admin))
    redis.process.send_signal(signal.SIGSTOP)
    wait_for(lambda: workers(admin) == 0)
    redis.process.send_signal(signal.SIGCONT)
    assert runs_a_job(admin)


@pytest.fixture
def tls_redis(tmp_path, request):
    """Its certificate is made out to the address that the test gives."""
    server = Redis(certificate(tmp_path, request.param))
    yield server
    server.stop()


@pytest.mark.parametrize(
    ("tls_redis", "trusted"), [("127.0.0.1", False), ("127.0.0.2", True)], indirect=["tls_redis"]
)
def test_redis_with_an_unknown_or_another_hosts_certificate_is_refused(site, tls_redis, trusted):
    site.environment["REDIS_URL"] = tls_redis.url + (f"?ssl_ca_certs={tls_redis.tls[0]}" if trusted else "")
    admin = site.serve_with_admin()
    wait_for(lambda: "certificate verify failed" in (site.home / "serve.log").read_text())
    assert admin.call("POST", "train")["no_worker"]


@pytest.mark.parametrize("tls_redis", ["127.0.0.1"], indirect=True)
def test_redis_with_a_trusted_certificate_carries_jobs(site, tls_redis):
    site.environment["REDIS_URL"] = f"{tls_redis.url}?ssl_ca_certs={tls_redis.tls[0]}"
    assert runs_a_job(site.serve_with_admin())
    site.environment["REDIS_URL"] = f"{tls_redis.url}?ssl_cert_reqs=none"
    assert "cannot turn off" in site.attempt("worker").stderr


def test_messages_stay_in_the_data_folder_whatever_its_name_and_the_environment(new_site, tmp_path):
    site = new_site(team=False, home=tmp_path / "a;b?c%20d#日記")
    for name in ("CELERY_BROKER_URL", "CELERY_BROKER_WRITE_URL", "CELERY_BROKER_READ_URL"):
        site.environment[name] = f"sqla+sqlite:///{tmp_path}/{name}"
    assert runs_a_job(site.serve_with_admin())
    assert list(tmp_path.iterdir()) == [site.home]
    assert (site.home / "broker.sqlite3").stat().st_size
