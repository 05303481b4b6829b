"""Answering in the open queue, and in a round with overlap and gold."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.speed import browser
from benchmarks.speed.bench import GOLD_PERCENT, Bench
from benchmarks.speed.people import NAMES, Annotator, PageAnnotator, start_round
from benchmarks.speed.timing import Result, median_ms, p95_ms, stopwatch, timed
from tests.support.site import Client

_SECONDS = 10


def _stored(admin: Client) -> Counter[str]:
    members, people = (admin.call("GET", path)["results"] for path in ("members", "sentences/people"))
    return Counter(
        answers=sum(member["answers"] for member in members),
        gold=sum(person["gold"]["items"] for person in people),
    )


def _one_by_one(person: Annotator, answers: int) -> list[float]:
    """The seconds of each call that saved an answer."""
    times: list[float] = []
    while len(times) < answers:
        assert person.state != "finished"
        if person.cards:
            times.append(timed(person.step))
        else:
            person.step()
    return times


def _together(admin: Client, team: list[Annotator], most: int, seats: int) -> str:
    """Each stops at the `most` answers that a small corpus has for them."""

    def work(person: Annotator) -> list[int]:
        first = len(person.saved)
        while time.perf_counter() < end and len(person.saved) - first < most:
            person.step()
        return person.saved[first:]

    before, end = _stored(admin), time.perf_counter() + _SECONDS
    with stopwatch() as watch, ThreadPoolExecutor(len(team)) as pool:
        answered = Counter(item for items in pool.map(work, team) for item in items)
    added = _stored(admin) - before
    assert added.total() == answered.total() > 0, ("answers were lost", added, answered.total())
    assert bool(added["gold"]) == (seats > 1) == bool(team[0].round), added
    gold = {row["item"] for page in _gold_pages(admin) for row in page}
    assert all(count <= seats or item in gold for item, count in answered.items()), "asked too often"
    return f"{answered.total() / watch.seconds:.0f} answers a second, {added['gold']} of {added.total()} gold"


def _gold_pages(admin: Client) -> Iterator[list[dict]]:
    address = "sentences/gold?size=500"
    while address:
        page = admin.call("GET", address)
        yield page["results"]
        address = page["next"]


def _during_retrain(admin: Client, person: Annotator, most: int) -> list[float]:
    job, times = admin.call("POST", "train")["id"], []
    while (state := admin.call("GET", f"jobs/{job}")["state"]) != "done" and len(times) < most:
        assert state != "failed"
        times += _one_by_one(person, 5) if state == "running" else []
        time.sleep(0.05)
    return times


def _measure_in(bench: Bench, where: str, seats: int) -> Iterator[Result]:
    site, spare = bench.studied_site(), bench.corpus.spare
    admin = bench.serve(site)
    if seats > 1:
        admin.call("PATCH", "sentences/gold/use", {"gold_percent": GOLD_PERCENT})
        start_round(admin, "Timed", min(8000, spare // 2), seats)
    kind = PageAnnotator if seats > 1 else Annotator
    team = [kind(Client(site.address).sign_in(name), bench.corpus) for name in NAMES]
    yield from browser.keys(team[0].client, where, (0, 200) if seats == 1 else (0,))
    times = _one_by_one(team[1], min(300, spare // 15))
    yield f"{where}: save an answer and get the next, median", median_ms(times)
    yield f"{where}: 8 annotators with no pause", _together(admin, team, spare // 40, seats)
    if seats == 1:
        times = _during_retrain(admin, team[2], spare // 15)
        yield f"{where}: save and get the next while a retrain runs, p95", p95_ms(times)
    site.close()


def measure(bench: Bench) -> Iterator[Result]:
    yield from _measure_in(bench, "open queue", seats=1)
    yield from _measure_in(bench, "round with gold", seats=2)
