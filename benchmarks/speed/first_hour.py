"""From an upload with no labels to 2,000 answers."""

import time
from collections.abc import Iterator

import psutil

from benchmarks.speed.bench import Bench, wait_for_jobs
from benchmarks.speed.people import Annotator
from benchmarks.speed.timing import Result
from tests.support.services import wait_for
from tests.support.site import Site


def _idle_memory(site: Site, when: str) -> Result:
    server = psutil.Process(site.server.pid)
    total = sum(process.memory_full_info().pss for process in [server, *server.children(recursive=True)])
    return f"idle memory, {when} (PSS)", f"{total >> 20} MB"


def measure(bench: Bench) -> Iterator[Result]:
    site, corpus = bench.new_site(), bench.corpus
    admin = site.serve_with_admin()
    bench.add_workers(site, admin)
    time.sleep(3)
    yield _idle_memory(site, "just started")
    annotator, began = Annotator(admin, corpus), time.perf_counter()
    job = admin.upload(corpus.unlabelled)["job"]
    wait_for(lambda: annotator.step() or annotator.cards, 600)
    yield "upload until tagging can start", f"{time.perf_counter() - began:.2f} s"
    assert admin.ended(job)["state"] == "done"
    yield "upload until all is stored and scored", f"{time.perf_counter() - began:.2f} s"
    assert admin.call("GET", "status")["sentences"] == len(corpus.texts)
    for labels, batch in ((100, 10), (2000, 100)):
        if labels > len(corpus.texts) // 2:
            break
        annotator.answer(labels - batch - len(annotator.saved))
        wait_for_jobs(admin)
        annotator.step(batch)
        edition, began = annotator.edition, time.perf_counter()
        while annotator.edition == edition:
            assert time.perf_counter() < began + 120, "no retrain came"
            annotator.step(0)
            time.sleep(0.03)
        assert len(annotator.saved) == labels
        yield f"automatic retrain to a new queue, {labels:,} labels", f"{time.perf_counter() - began:.2f} s"
        wait_for_jobs(admin)
        yield f"the same until all is rescored, {labels:,} labels", f"{time.perf_counter() - began:.2f} s"
    time.sleep(20)  # the worker is replaced once it has been idle for ten
    yield _idle_memory(site, "20 s after that")
