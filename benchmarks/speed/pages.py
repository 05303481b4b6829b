"""Every page, after a study and with another round open."""

from collections.abc import Iterator
from itertools import chain
from statistics import median

from benchmarks.speed.bench import MAIN_ROUND, PILOT, Bench
from benchmarks.speed.people import NAMES, start_round
from benchmarks.speed.timing import Result, fetch_times, median_ms, p95_ms
from tests.support.site import Client

STUDY = (
    *("rounds/", f"rounds/{MAIN_ROUND}/", "gold/", "gold/add/", "review/", f"review/?round={MAIN_ROUND}"),
    "review/sentences/cell/?row=non_event&column=night",
    f"review/sentences/person/?name={NAMES[0]}",
    f"review/sentences/majorities/?round={PILOT}",
)
_ADMINS = (
    *("", "tag/", "dates/", "entries/", "entries/?q=1&page=9", "entries/?unfinished=1", "entries/5/"),
    *("words/", "models/", "data/", "data/1/", "publish/", "people/", "settings/", "guide/"),
    *("explore/", "explore/?slot=morning", "explore/?q=朝", "explore/?q=の", "explore/?q=食べた"),
    *("explore/?q=ラーメン,散歩した", "explore/?q=*パン*", "explore/?q=食べる&group=day_of_week"),
    *("explore/?group=writer", "explore/dates/?day=3/10&within=3", "explore/text/"),
    *("review/sentences/conflicts/", *STUDY),
)
_ANNOTATORS = ("", "tag/", "entries/", "entries/5/", "answers/sentences/", "answers/sentences/overruled/")


def measure(bench: Bench) -> Iterator[Result]:
    site = bench.studied_site()
    admin = bench.serve(site)
    start_round(admin, "Open", min(4000, bench.corpus.spare // 8), seats=2)
    annotator = Client(site.address).sign_in(NAMES[0])
    first, times = {}, {}
    for client, pages, whose in ((admin, _ADMINS, ""), (annotator, _ANNOTATORS, " for an annotator")):
        for page in pages:
            name = f"/{page}{whose}"
            first[name], *times[name] = fetch_times(client, f"/c/default/{page}", 8)
    every_load = [*first.values(), *chain(*times.values())]
    yield f"{len(times)} pages and searches, 8 loads of each, p95", p95_ms(every_load)
    for name in sorted(times, key=lambda name: -median(times[name]))[:8]:
        yield f"a slow one: {name}, median", median_ms(times[name])
    for name in sorted(first, key=lambda name: -first[name])[:3]:
        yield f"a slow first load: {name}", f"{first[name] * 1000:.0f} ms"
