"""The days that a search asks for."""

import calendar
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from annotator.errors import RefusedError
from learning.document import Document

MOST_WITHIN = 183
_LEAP_YEAR = 2004  # stands for "any year"
_LEAP_DAY = date(_LEAP_YEAR, 2, 29)
_SLASHED = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)(?![\d/])")
_HYPHENED = re.compile(r"(?<![\d/月-])(\d\d?)-(\d\d?)(?![\d/月日-])")


@dataclass(frozen=True)
class Period:
    """The days from `start` to `end`, and `within` more on each side. With `any_year`, in whichever year."""

    start: date
    end: date
    within: int
    any_year: bool

    @property
    def first(self) -> date:
        return self.start - timedelta(self.within)

    @property
    def last(self) -> date:
        return self.end + timedelta(self.within)

    def in_years(self, years: Iterable[int]) -> list["Period"]:
        """Each time that it comes round in or near those years, in order."""
        if not self.any_year:
            return [self]
        near = sorted({year + step for year in years for step in range(-2, 2) if 2 <= year + step <= 9997})
        return list(filter(None, map(self._in_year, near)))

    def _in_year(self, year: int) -> "Period | None":
        if self.start == self.end == _LEAP_DAY and not self.within and not calendar.isleap(year):
            return None
        start, end = (_moved(day, year - self.start.year) for day in (self.start, self.end))
        return Period(start, end, self.within, any_year=False)


def _moved(day: date, years: int) -> date:
    year = day.year + years
    return date(year, day.month, min(day.day, calendar.monthrange(year, day.month)[1]))


def _days(text: str, today: date | None) -> tuple[date, date] | None:
    from learning.dates import find_dates, resolve_span

    document = Document(text, published=today)
    found = resolve_span(document, 0, len(text))
    if not (found.first_day and found.last_day) or len(find_dates(document)) > 1:
        return None
    return (
        (found.first_day, found.last_day) if 1 < found.first_day.year <= found.last_day.year < 9998 else None
    )


def read_period(text: str, within: int) -> Period:
    """One date expression or range; one without a year means any year."""
    from learning.dates.finding.words import fold

    # Here 1/2 and 3-10 can only be days.
    text = _SLASHED.sub(r"\1月\2日", _HYPHENED.sub(r"\1/\2", fold(text).strip()))
    if days := _days(text, None):
        return Period(*days, within, any_year=False)
    days, later = _days(text, date(_LEAP_YEAR, 7, 1)), _days(text, date(_LEAP_YEAR + 4, 8, 15))
    # What moves with today is refused, since a search may be saved or shared.
    if days and later and "年" not in text and f"{days[0]:%m%d}" == f"{later[0]:%m%d}":
        return Period(*days, within, any_year=True)
    raise RefusedError(_("Give a day or a range, such as 3/10, 2009-03-10, 6月～9月 or 平成21年3月."))
