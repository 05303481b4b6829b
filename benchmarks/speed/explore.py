"""Searches and their downloads, and putting right what they find."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import Result, fetch_times, median_ms, stopwatch
from tests.support.site import Client

_CALLS = (
    *("sentences?q=食べた", "sentences?q=の&group=year", "sentences.csv?q=の", "chart.svg?q=の&group=month"),
    *("chart.csv?q=の&group=writer", "dates?day=3/10&within=30", "dates.csv?day=3/10&within=30"),
)


def _search(admin: Client, name: str) -> Result:
    with stopwatch() as watch:
        found = admin.call("GET", "search/sentences?q=の")
    assert found["count"] > 0
    return name, str(watch)


def _changes(admin: Client) -> Iterator[Result]:
    times = defaultdict(list)

    def post(name: str, path: str, body: dict) -> Any:
        with stopwatch() as watch:
            reply = admin.call("POST", path, body)
        times[name].append(watch.seconds)
        return reply

    for row in admin.call("GET", "search/sentences?q=の&size=10")["results"]:
        item = row["id"]
        for field, value in (("day", "2009-03-10"), ("time", "07:31")):
            correction = {"item": item, "field": field, "value": value, "saw": ""}
            (made,) = post(f"correct a {field}", "corrections", {"corrections": [correction]})
            assert admin.call("GET", f"items/{item}")[field] == value
            post("undo a correction", "corrections/undo", {"ids": [made["id"]]})
        assert not admin.call("GET", f"items/{item}")["corrected"]
        first, _second = post("split a sentence", f"items/{item}/split", {"at": _middle(admin, item)})
        (joined,) = post("join two sentences", f"items/{first['id']}/join", {})
        assert len(post("undo a join", f"edits/{joined['edit']}/undo", {})) == 2
        (back,) = post("undo a split", f"edits/{first['edit']}/undo", {})
        assert back["id"] == item
    for name, seconds in times.items():
        yield f"{name}, median", median_ms(seconds)


def _middle(admin: Client, item: int) -> int:
    card = admin.call("GET", f"items/{item}")
    return (card["start"] + card["end"]) // 2


def measure(bench: Bench) -> Iterator[Result]:
    admin = bench.serve(bench.studied_site(), worker=False)
    yield _search(admin, "the first search after a start")
    for call in _CALLS:
        yield f"GET search/{call}, median", median_ms(fetch_times(admin, f"search/{call}"))
    yield from _changes(admin)
    yield _search(admin, "the first search after those")
