"""Two workers against one, each pinned to a core of its own. The servers may use any core."""

import os
import subprocess
import time
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from statistics import median

import psycopg

from benchmarks.speed.bench import Bench
from benchmarks.speed.people import Annotator
from benchmarks.speed.timing import Result
from tests.support import services
from tests.support.site import Client


def _idle_at(database: str) -> float:
    """When the last job ends. Asking the server that often would take a tenth of a core from the workers."""
    deadline = time.monotonic() + 1800
    with psycopg.connect(database, autocommit=True) as connection:
        while connection.execute("SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running')").fetchone():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.02)
    return time.time()


def _rescoring_began(admin: Client, workers: int) -> float:
    """A retrain starts those jobs once its model is fitted and in use."""
    jobs = admin.call("GET", "jobs?size=500")["results"]
    assert all(job["state"] == "done" for job in jobs), jobs
    (retrain,) = (job for job in jobs if job["name"] == "learn")
    rescoring = [job for job in jobs if job["name"] == "rescore" and job["id"] > retrain["id"]]
    assert len(rescoring) >= workers, jobs
    assert admin.call("GET", "status")["models"]["sentences"]
    return min(datetime.fromisoformat(job["created"]) for job in rescoring).timestamp()


def _import_and_rescore(bench: Bench, cores: list[int]) -> tuple[float, float]:
    database, corpus = services.new_database(), bench.corpus
    site = bench.new_site(database)
    admin = site.serve_with_admin("--no-worker")
    for core in cores:
        pin = partial(os.sched_setaffinity, 0, {core})  # before it has any thread
        site.spawn("worker", home=bench.scratch(), preexec_fn=pin, stderr=subprocess.DEVNULL)
    with corpus.unlabelled.open("rb") as file:
        upload = admin.call("POST", "imports", files={"file": file}, data={"preview": True})
    services.wait_for(lambda: admin.call("GET", "/health")["workers"] == len(cores))

    began = time.time()
    admin.call("POST", f"imports/{upload['id']}/start")
    importing = _idle_at(database) - began
    assert admin.call("GET", "status")["sentences"] == len(corpus.texts)

    annotator = Annotator(admin, corpus)
    annotator.step(100)
    annotator.step(0)  # one batch of answers brings one retrain
    ended = _idle_at(database)
    rescoring = ended - _rescoring_began(admin, len(cores))
    site.close()
    return importing, rescoring


def measure(bench: Bench) -> Iterator[Result]:
    cores = sorted(os.sched_getaffinity(0))
    assert len(cores) >= 2, "this part needs two cores"
    alone, paired = [], []
    for _ in range(bench.runs):
        alone.append(_import_and_rescore(bench, cores[:1]))
        paired.append(_import_and_rescore(bench, cores[:2]))
    for column, name in enumerate(("import", "rescoring")):
        one, two = (median(run[column] for run in runs) for runs in (alone, paired))
        yield f"{name}, one pinned worker and two", f"{one:.2f} s, {two:.2f} s: {one / two:.2f} times"
