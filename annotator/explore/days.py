"""Searching by the days that entries tell about, however those were written."""

import calendar
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import CharField, Exists, OuterRef
from django.db.models.functions import Cast, Substr
from django.utils.translation import gettext as _

from annotator.corpus.models import DATES, SENTENCES, Corpus, Item
from annotator.errors import RefusedError
from annotator.exchange.filters import Filters
from annotator.explore.sentences import holding
from learning.document import Document

_LEAP_YEAR = 2004  # stands for "any year"
_VAGUEST = 31  # days; "2009" says nothing about 10 March, unless the search is as wide


@dataclass(frozen=True)
class Period:
    """With `any_year`, only the month and day of `first` count, and the length."""

    first: date
    last: date
    any_year: bool

    def overlaps(self, first: date, last: date) -> bool:
        if not self.any_year:
            return first <= self.last and self.first <= last
        years = range(max(first.year - 1, 1), min(last.year, 9998) + 1)
        shift = self.last.year - self.first.year
        return any(
            first <= _in_year(self.last, year + shift) and _in_year(self.first, year) <= last
            for year in years
        )


def _in_year(day: date, year: int) -> date:
    return date(year, day.month, min(day.day, calendar.monthrange(year, day.month)[1]))


def read_period(text: str, within: int) -> Period:
    """Any date expression or range; one without a year means any year."""
    from learning.dates import resolve_span

    text = re.sub(r"(?<![\d-])(\d\d?)-(\d\d?)(?![\d-])", r"\1/\2", text.strip())
    for published in (None, date(_LEAP_YEAR, 7, 1)):
        found = resolve_span(Document(text, published=published), 0, len(text))
        if published and found.first_day:
            a_year_on = resolve_span(
                Document(text, published=date(_LEAP_YEAR + 4, 8, 15)), 0, len(text)
            ).first_day
            if (
                not a_year_on
                or a_year_on.timetuple()[1:3] != found.first_day.timetuple()[1:3]
                or "年" in text
            ):
                break  # relative to today, which a search that is saved or shared cannot be
        if found.first_day and found.last_day and 1 < found.first_day.year <= found.last_day.year < 9998:
            margin = timedelta(within)
            return Period(found.first_day - margin, found.last_day + margin, published is not None)
    raise RefusedError(_("Give a day or a range, such as 3/10, 2009-03-10, 6月～9月 or 平成21年3月."))


@dataclass(frozen=True)
class DaySearch:
    """`ids` run from the earliest date. `timeline` counts them by year, month or day, whichever tells most."""

    period: Period
    ids: list[int]
    timeline: list[dict[str, Any]]


def _bar_range(bar: str, period: Period) -> str:
    """What to search for to see only one bar of the timeline."""
    if len(bar) > 4 or not period.any_year:
        return "".join(f"{int(part)}{unit}" for part, unit in zip(bar.split("-"), "年月日", strict=False))
    first, last = (
        _in_year(day, int(bar) + day.year - period.first.year) for day in (period.first, period.last)
    )
    return f"{first}～{last}"


def _timeline(found: list[tuple[date, date, int, int | None]], period: Period) -> list[dict[str, Any]]:
    width = next((n for n in (10, 7) if found and (found[-1][0] - found[0][0]).days < {10: 45, 7: 730}[n]), 4)
    counts = Counter((first.isoformat()[:width], label is not None) for first, _last, _id, label in found)
    return [
        {
            "period": bar,
            "day": _bar_range(bar, period),
            "labelled": counts[bar, True],
            "predicted": counts[bar, False],
        }
        for bar in sorted({bar for bar, _labelled in counts})
    ]


def search_days(corpus: Corpus, text: str, within: int, words: str, filters: Filters) -> DaySearch:
    """Only dates of the content count: a page that was merely updated on the day does not match."""
    period = read_period(text, within)
    longest = max(_VAGUEST, (period.last - period.first).days + 1)
    content = Filters(filters.labelled, "content").of_items(DATES)
    dates = Item.objects.filter(filters.in_corpus(corpus), content, first_day__isnull=False)
    if period.any_year:
        days = range(-longest, min((period.last - period.first).days, 366) + 1)
        months = {f"{(period.first + timedelta(day)).month:02}" for day in days}
        dates = dates.annotate(month=Substr(Cast("first_day", CharField()), 6, 2)).filter(month__in=months)
    else:
        dates = dates.filter(first_day__lte=period.last, last_day__gte=period.first)
    if words.strip():
        dates = dates.filter(
            Exists(Item.objects.filter(holding(words), entry=OuterRef("entry"), kind=SENTENCES, body=True))
        )
    found = sorted(
        (first, last, pk, label)
        for first, last, pk, label in dates.values_list("first_day", "last_day", "pk", "label")
        if first and last and (last - first).days < longest and period.overlaps(first, last)
    )
    return DaySearch(period, [row[2] for row in found], _timeline(found, period))
