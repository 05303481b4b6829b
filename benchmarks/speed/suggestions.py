"""Another model's answers: from a file, from an endpoint that answers at once, and in use."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.bench import Bench
from benchmarks.speed.corpus import Corpus
from benchmarks.speed.people import ANSWERS
from benchmarks.speed.timing import Result, command, fetch, fetch_times, median_ms, stopwatch
from tests.support.diaries import write_csv
from tests.support.llm import MockEndpoint
from tests.support.site import Client, Site


def _write_answers(path: Path, corpus: Corpus) -> Path:
    rng = random.Random(0)
    with corpus.unlabelled.open(encoding="utf-8", newline="") as file:
        rows = (row | {"predicted": rng.choice(ANSWERS), "probability": 0.8} for row in csv.DictReader(file))
        return write_csv(path, rows, ["entry", "position", "text", "predicted", "probability"])


def _standing(admin: Client, chosen: dict) -> Iterator[Result]:
    ours = fetch(admin, "search/chart.csv")
    for name, stands in (("let a set stand", True), ("take that back", False)):
        with stopwatch() as watch:
            admin.call("PATCH", f"suggestions/{chosen['id']}", {"stands": stands})
        assert (fetch(admin, "search/chart.csv") != ours) == stands
        yield name, str(watch)


def _asking(site: Site, admin: Client, endpoint: MockEndpoint, entries: int) -> Iterator[Result]:
    run = command(site, "suggest", "by-command", "--limit", entries, says=f"Entries answered: {entries}.")
    assert len(endpoint.requests) == entries
    yield f"itsugoro suggest, {entries} entries", str(run)
    with stopwatch() as watch:
        job = admin.ended(admin.call("POST", "suggest", {"model": "by-job", "limit": entries})["id"])
    assert job["state"] == "done", job
    assert len(endpoint.requests) == 2 * entries, job
    yield "the same as a job, with the endpoint's time", f"{watch.seconds / entries * 1000:.1f} ms an entry"


def measure(bench: Bench) -> Iterator[Result]:
    site, endpoint, sentences = bench.studied_site(), MockEndpoint(), len(bench.corpus.texts)
    bench.cleanup.callback(endpoint.stop)
    site.environment |= {"ITSUGORO_LLM_URL": endpoint.url, "ITSUGORO_LLM_KEY": ""}
    answers = _write_answers(bench.scratch() / "answers.csv", bench.corpus)
    run = command(site, "import", "--suggestions", "imported", answers, says=f"Sentences: {sentences:,}")
    yield f"itsugoro import --suggestions, {sentences:,} rows", str(run)
    admin = bench.serve(site)
    with answers.open("rb") as file, stopwatch() as watch:
        outcome = admin.call("POST", "suggestions", data={"name": "uploaded"}, files={"file": file})
    assert outcome["stored"]["sentences"] == sentences, outcome
    yield "the same as an upload", str(watch)
    times, sets = fetch_times(admin, "/c/default/models/"), admin.call("GET", "suggestions")["results"]
    assert [bool(one["quality"]) for one in sets] == [True, True]
    # None are compared where all the text is some that the starter learned from.
    compared = sum(comparison["items"] for comparison in sets[0]["comparisons"])
    yield f"Models, with two sets compared on {compared} held-out items, median", median_ms(times)
    yield from _standing(admin, sets[0])
    yield from _asking(site, admin, endpoint, min(100, admin.call("GET", "entries?size=1")["count"] // 2))
