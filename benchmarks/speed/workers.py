"""Two workers against one, each pinned to a core of its own. The servers may use any core."""

import os
import subprocess
import time
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from statistics import median

from benchmarks.speed.bench import Bench, wait_for_jobs
from benchmarks.speed.people import Annotator
from benchmarks.speed.timing import Result, stopwatch
from tests.support import services


def _import_and_rescore(bench: Bench, cores: list[int]) -> tuple[float, float]:
    site, corpus = bench.new_site(services.new_database()), bench.corpus
    admin = site.serve_with_admin("--no-worker")
    for core in cores:
        pin = partial(os.sched_setaffinity, 0, {core})  # before it has any thread
        site.spawn("worker", home=bench.scratch(), preexec_fn=pin, stderr=subprocess.DEVNULL)
    with corpus.unlabelled.open("rb") as file:
        upload = admin.call("POST", "imports", files={"file": file}, data={"preview": True})
    services.wait_for(lambda: admin.call("GET", "/health")["workers"] == len(cores))

    with stopwatch() as importing:
        job = admin.call("POST", f"imports/{upload['id']}/start")["id"]
        assert admin.ended(job)["state"] == "done"
    wait_for_jobs(admin)
    assert admin.call("GET", "status")["sentences"] == len(corpus.texts)

    # One batch of answers brings one retrain, which starts the rescoring once its model is in use.
    annotator = Annotator(admin, corpus)
    annotator.step(100)
    annotator.step(0)
    wait_for_jobs(admin)
    ended = time.time()
    jobs = [job for job in admin.call("GET", "jobs?size=500")["results"] if job["name"] == "rescore"]
    assert len(jobs) >= len(cores), jobs
    assert all(job["state"] == "done" for job in jobs), jobs
    (version,) = admin.call("GET", "models")["results"]
    began = min(datetime.fromisoformat(job["created"]) for job in jobs)
    assert version["live"], version
    assert datetime.fromisoformat(version["created"]) < began, version
    site.close()
    return importing.seconds, ended - began.timestamp()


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
