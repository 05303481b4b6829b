"""Searching by the days that entries tell about, however those were written."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast, Substr

from annotator.corpus.models import DATES, Corpus, Item
from annotator.exchange.filters import Filters
from annotator.explore.periods import MOST_WITHIN, Period, read_period
from annotator.explore.sentences import entries_with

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


def _near(dates: QuerySet[Item], period: Period, longest: int) -> QuerySet[Item]:
    """Leaves out most of the dates that cannot match."""
    if not period.any_year:
        return dates.filter(first_day__lte=period.last, last_day__gte=period.first)
    days = range(-min(longest, 366) - 1, min((period.last - period.first).days, 366) + 2)
    months = {f"{(period.first + timedelta(day)).month:02}" for day in days}
    return dates.annotate(month=Substr(Cast("first_day", CharField()), 6, 2)).filter(month__in=months)


def search_days(corpus: Corpus, text: str, within: int, words: str, filters: Filters) -> DaySearch:
    """Only dates of the content count: a page that was merely updated on the day does not match."""
    bar = ""
    if one_bar := _ONE_BAR.fullmatch(text):
        text, within, bar = one_bar["text"], min(int(one_bar["within"]), MOST_WITHIN), one_bar["bar"]
    period = read_period(text, within)
    longest = max(_VAGUEST, (period.last - period.first).days + 1)
    content = Filters(filters.labelled, "content").of_items(DATES)
    dates = _near(Item.objects.filter(filters.in_corpus(corpus), content), period, longest)
    entries = entries_with(corpus, words) if words.strip() else None
    matches = []
    for first, last, item_id, label, entry in dates.values_list(
        "first_day", "last_day", "pk", "label", "entry"
    ):
        if entries is not None and entry not in entries:
            continue
        if first and last and (last - first).days < longest and (day := period.first_shared_day(first, last)):
            length = (last - first).days + 1
            matches.append(
                Match(bisect_right((2, _MONTH, _YEAR), length), day, item_id, label is not None, length)
            )
    matches = sorted(match for match in matches if match.bar.startswith(bar))
    ids = [match.id for match in matches]
    return DaySearch(text, period, bar.removesuffix("-*"), ids, _timeline(matches, text, within))
