"""Rounds, gold, diagnosis and settling."""

from collections.abc import Iterator

from benchmarks.speed.bench import MAIN_ROUND, Bench
from benchmarks.speed.pages import STUDY
from benchmarks.speed.people import NAMES, start_round
from benchmarks.speed.timing import Result, fetch_times, median_ms, stopwatch
from tests.support.site import Client

_CALLS = ("rounds", "gold", "agreement", "confusion", "people", f"person?name={NAMES[0]}", "conflicts")


def _settling(admin: Client) -> Iterator[Result]:
    def conflicts() -> int:
        return admin.call("GET", "sentences/conflicts?size=1")["count"]

    before, proposal = conflicts(), admin.call("GET", "sentences/majorities")
    with stopwatch() as watch:
        settled = admin.call("POST", "sentences/majorities", {"seen": proposal["seen"]})
    assert settled["count"] == proposal["count"] == before - conflicts() > 0
    yield f"settle {settled['count']:,} majorities", str(watch)
    with stopwatch() as watch:
        undone = admin.call("POST", f"bulk-settlements/{settled['id']}/undo")
    assert undone["reopened"] == settled["count"]
    assert conflicts() == before
    yield "undo that", str(watch)


def _gold(admin: Client) -> Iterator[Result]:
    gold = admin.call("GET", "sentences/gold?size=1")
    admin.call("POST", "sentences/gold/unmark", {"marked_at": gold["results"][0]["marked_at"]})
    with stopwatch() as watch:
        marked = admin.call("POST", "sentences/gold", {"count": gold["count"]})
    assert len(marked) == gold["count"]
    yield f"choose {len(marked):,} labels as gold", str(watch)


def _rounds(admin: Client, size: int) -> Iterator[Result]:
    writer = admin.call("GET", "entries/1")["author"]
    for source, more in {
        "random": {},
        "search": {"query": "の"},
        "writers": {"writers": [writer], "answered": True},
        "model": {},
        "again": {"earlier": MAIN_ROUND},
    }.items():
        with stopwatch() as watch:
            started = start_round(admin, source, size, seats=2, source=source, **more)
        yield f"start a round of {started['items']:,} items, source `{source}`", str(watch)
        admin.call("DELETE", f"sentences/rounds/{started['id']}")


def measure(bench: Bench) -> Iterator[Result]:
    admin = bench.serve(bench.studied_site(), worker=False)
    agreement = admin.call("GET", "sentences/agreement")
    assert 0 < agreement["conflicts"] < agreement["items"]
    yield "items with several answers", f"{agreement['items']:,}, {agreement['conflicts']:,} in conflict"
    for page in STUDY:
        yield f"page /{page}, median", median_ms(fetch_times(admin, f"/c/default/{page}"))
    for call in _CALLS:
        yield f"GET sentences/{call}, median", median_ms(fetch_times(admin, f"sentences/{call}"))
    yield from _settling(admin)
    yield from _gold(admin)
    yield from _rounds(admin, min(2000, bench.corpus.spare // 8))
