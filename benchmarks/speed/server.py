"""The server and its worker, over HTTP."""

import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import psutil

from benchmarks.speed.commands import Result
from benchmarks.speed.corpus import Corpus
from tests.support.services import wait_for
from tests.support.site import Client, Site

PAGES = (
    *("", "tag/", "dates/", "entries/", "entries/?q=1&page=9", "entries/5/", "words/", "review/", "models/"),
    *("data/", "people/", "answers/sentences/", "explore/", "explore/?slot=morning", "explore/?q=朝"),
    *(
        "explore/?q=の",
        "explore/?q=食べた",
        "explore/?q=ラーメン,散歩した",
        "explore/dates/?day=3/10&within=3",
    ),
    *("explore/?q=*パン*", "explore/?q=食べる&group=day_of_week", "explore/?group=writer"),
    *("entries/?unfinished=1", "rounds/", "gold/", "publish/"),
)


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1] * 1000


class Annotator:
    def __init__(self, client: Client, corpus: Corpus) -> None:
        self.client, self.answers = client, corpus.answers
        self.cards: list[dict] = []
        self.saved: list[int] = []
        self.edition = 0

    def step(self, want: int = 1) -> None:
        """Save the answers to what is in hand, and get more."""
        actions = [
            {
                "key": uuid.uuid4().hex,
                "item": card["id"],
                "answer": self.answers.get(card["text"], "non_event"),
            }
            for card in self.cards
        ]
        reply = self.client.call("POST", "sentences/work", {"actions": actions, "want": want})
        assert len(reply["saved"]) == len(actions)
        self.saved += [card["id"] for card in self.cards]
        self.cards, self.edition = reply["items"], reply["edition"]


def idle_memory(site: Site, when: str) -> Result:
    server = psutil.Process(site.server.pid)
    total = sum(process.memory_full_info().pss for process in [server, *server.children(recursive=True)])
    return f"idle memory, {when} (PSS)", f"{total >> 20} MB"


def _workers(admin: Client, number: int = 1) -> None:
    wait_for(lambda: admin.call("GET", "/health")["workers"] >= number)
    time.sleep(3)


def first_hour(site: Site, corpus: Corpus, workers: int) -> Iterator[Result]:
    """From an upload with no labels to 2,000 answers."""
    admin = site.serve_with_admin()
    for number in range(1, workers):
        site.spawn("worker", home=site.home / f"worker-{number}")
    _workers(admin, workers)
    yield idle_memory(site, "just started")
    annotator, began = Annotator(admin, corpus), time.perf_counter()
    job = admin.upload(corpus.unlabelled)["job"]
    wait_for(lambda: annotator.step() or annotator.cards, 600)
    yield "upload until tagging can start", f"{time.perf_counter() - began:.2f} s"
    admin.ended(job)
    yield "upload until all is stored and scored", f"{time.perf_counter() - began:.2f} s"
    for labels, batch in ((100, 10), (2000, 100)):
        while (left := labels - batch - len(annotator.saved) - len(annotator.cards)) > 0:
            annotator.step(min(left, 100))
        annotator.step(0)
        admin.settle_down()
        annotator.step(batch)
        edition, began = annotator.edition, time.perf_counter()
        while annotator.edition == edition:
            annotator.step(0)
            time.sleep(0.03)
        yield f"automatic retrain to a new queue, {labels:,} labels", f"{time.perf_counter() - began:.2f} s"
        admin.settle_down()
        yield f"the same until all is rescored, {labels:,} labels", f"{time.perf_counter() - began:.2f} s"
    time.sleep(20)
    yield idle_memory(site, "20 s after that")


def tagging(admin: Client, corpus: Corpus) -> Iterator[Result]:
    _workers(admin)
    annotator = Annotator(admin, corpus)
    times = [timed(annotator.step) for _ in range(300)]
    yield "save an answer and get the next, median", f"{median(times) * 1000:.1f} ms"
    admin.settle_down()
    job, times = admin.call("POST", "train")["id"], []
    while admin.call("GET", f"jobs/{job}")["state"] != "done":
        times += [timed(annotator.step) for _ in range(5)]
        time.sleep(0.05)
    yield "the same while a retrain runs, p95", f"{p95(times):.1f} ms"
    admin.settle_down()

    def work(one: Annotator) -> None:
        while time.perf_counter() < began + 10:
            one.step()

    team = [Annotator(admin.invite(f"person-{number}"), corpus) for number in range(8)]
    began = time.perf_counter()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, team))
    seconds, answered = time.perf_counter() - began, Counter(item for one in team for item in one.saved)
    lost = answered.total() - sum(member["answers"] for member in admin.call("GET", "members")["results"])
    twice = sum(count > 1 for count in answered.values())
    yield "8 annotators with no pause", f"{len(answered) / seconds:.0f} a second, {lost} lost, {twice} twice"
    admin.settle_down()


def reading(admin: Client) -> Iterator[Result]:
    path = "export/sentences.csv?labelled=true"
    rows = admin.call("GET", path.replace(".csv", "/count"))["rows"]
    yield f"export of {rows:,} labelled rows over HTTP", f"{timed(lambda: admin.get(path).content):.2f} s"
    times = {
        page: [timed(lambda page=page: admin.get(f"/c/default/{page}").raise_for_status()) for _ in range(10)]
        for page in PAGES
    }
    yield "pages and searches, p95", f"{p95([time for some in times.values() for time in some]):.0f} ms"
    for page in sorted(times, key=lambda page: -median(times[page]))[:3]:
        yield f"a slow one: /{page}, median", f"{median(times[page]) * 1000:.0f} ms"
