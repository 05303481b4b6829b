"""Searching by the days that entries tell about, however those were written."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.models import DATES, Corpus, Entry, Item
from annotator.exchange.filters import Filters
from annotator.explore.periods import MOST_WITHIN, Period, read_period
from annotator.search import matching
from annotator.search.reading import open_index

_VAGUEST = 31  # days; "2009" says nothing about 10 March, unless the search is as wide
_MONTH, _YEAR = 28, 365  # days, at least
# A search for one bar of a timeline: the search that drew it, then the bar.
_ONE_BAR = re.compile(r"(?P<text>.*) ±(?P<within>[0-9]{1,3}) @(?P<bar>[0-9*-]{4,10})")
# By day up to so many days, and by month up to so many; with the length of a bar's name.
_BAR_WIDTHS = ((45, len("2009-03-10")), (730, len("2009-03")))


class Match(NamedTuple):
    """Sorts exact days first, then stretches of days, months and years. `day` is its first that was asked for."""

    vagueness: int
    day: date
    id: int
    labelled: bool
    length: int

    @property
    def bar(self) -> str:
        """The finest bar that holds it, whose beginnings name the coarser ones. A * is a whole month or year."""
        if self.length >= _YEAR:
            return f"{self.day.year:04}-*"
        return f"{self.day.year:04}-{self.day.month:02}-*" if self.length >= _MONTH else self.day.isoformat()


@dataclass(frozen=True)
class DaySearch:
    """`timeline` counts each of `ids` once, by year, month or day, whichever tells most.

    `bar` is the bar of an earlier timeline to which the search was narrowed.
    """

    text: str
    period: Period
    bar: str
    ids: list[int]
    timeline: list[dict[str, Any]]


def _timeline(matches: list[Match], text: str, within: int) -> list[dict[str, Any]]:
    if not matches:
        return []
    days = (max(match.day for match in matches) - min(match.day for match in matches)).days
    width = next((width for most, width in _BAR_WIDTHS if days < most), len("2009"))
    counts = Counter((match.bar[:width], match.labelled) for match in matches)
    return [
        {
            "period": bar.removesuffix("-*"),
            "whole": bar.endswith("*"),
            "day": f"{text} ±{within} @{bar}",
            "labelled": counts[bar, True],
            "predicted": counts[bar, False],
        }
        for bar in sorted({bar for bar, _ in counts}, key=lambda bar: (bar.endswith("*"), bar))
    ]


def _overlapping(dates: NDArray[Any], period: Period) -> dict[int, tuple[date, int]]:
    """For each of the index's dates that share a day with the period: the first such day, and its length."""
    longest = max(_VAGUEST, (period.last - period.first).days + 1)
    first, lengths = dates["first"], (dates["last"] - dates["first"]).astype(int) + 1
    years = np.unique(np.unique(first).astype("M8[Y]").astype(int)) + 1970
    periods = period.in_years(years.tolist())
    starts = np.array([*(one.first for one in periods), "NaT"], "M8[D]")
    start = starts[np.searchsorted(np.array([one.last for one in periods], "M8[D]"), first)]
    kept = (start <= dates["last"]) & (lengths <= longest)
    found = zip(np.maximum(first, start)[kept].tolist(), lengths[kept].tolist(), strict=True)
    return dict(zip(dates["id"][kept].tolist(), found, strict=True))


def _dates_beside(corpus: Corpus, words: str) -> NDArray[Any]:
    """Those of the entries in whose body some sentence matches."""
    queries = matching.read_queries(words)
    index = open_index(corpus, with_words=bool(queries))
    dates = index.predicted.dates()
    if not queries:
        return dates
    rows = (
        np.any([matching.match(index, query).sentences for query in queries], axis=0) & index.predicted.body
    )
    return dates[np.isin(dates["entry"], index.entries.ids[index.entries.of_row[rows]])]


def search_days(corpus: Corpus, text: str, within: int, words: str, filters: Filters) -> DaySearch:
    """Only dates of the content count: a page that was merely updated on the day does not match."""
    bar = ""
    if one_bar := _ONE_BAR.fullmatch(text):
        text, within, bar = one_bar["text"], min(int(one_bar["within"]), MOST_WITHIN), one_bar["bar"]
    period = read_period(text, within)
    near, matches = _overlapping(_dates_beside(corpus, words), period), []
    content = Item.objects.filter(Filters(filters.labelled, "content").of_items(DATES))
    if filters.of_entries:
        content = content.filter(Exists(Entry.objects.filter(filters.of_entries, pk=OuterRef("entry"))))
    for chunk in db.chunks(near):
        for item_id, label in content.filter(pk__in=chunk).values_list("pk", "label"):
            day, length = near[item_id]
            vagueness = bisect_right((2, _MONTH, _YEAR), length)
            matches.append(Match(vagueness, day, item_id, label is not None, length))
    matches = sorted(match for match in matches if match.bar.startswith(bar))
    ids = [match.id for match in matches]
    return DaySearch(text, period, bar.removesuffix("-*"), ids, _timeline(matches, text, within))
