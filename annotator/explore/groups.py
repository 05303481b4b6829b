"""The ways of grouping sentences: by when they happened, or by who wrote them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.utils.dates import MONTHS, WEEKDAYS
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotator.errors import RefusedError
from annotator.search.reading import Column, Index
from annotator.search.vocabulary import Numbers

EXTRA = "extra:"  # then the heading of a column of the imported table
WRITER = "writer"
Days = NDArray[np.datetime64]


class Groups(NamedTuple):
    """Each sentence's group, as its number in `keys` and `names`. Group 0 is for those that cannot be told."""

    numbers: NDArray[np.integer]
    keys: Sequence[str]
    names: Sequence[Any]


def _weekdays(days: Days) -> Numbers:
    return (days.astype(int) + 3) % 7  # from Monday; day 0 was a Thursday


def _months(days: Days) -> Numbers:
    return days.astype("M8[M]").astype(int) % 12


class _Calendar(NamedTuple):
    """`number` places days among `names`, which are by key. Where an event's own day cannot be told, the posting
    day is `close_enough` for its month, but not for its day of the week."""

    title: Any
    names: dict[str, Any]
    number: Callable[[Days], Numbers]
    close_enough: bool


_DAY_KEYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CALENDARS = {
    "weekend": _Calendar(
        _("Weekday or weekend"),
        {"weekday": _("Weekdays"), "weekend": _("Weekends")},
        lambda days: _weekdays(days) // 5,
        False,
    ),
    "day_of_week": _Calendar(
        _("Day of the week"), dict(zip(_DAY_KEYS, WEEKDAYS.values(), strict=True)), _weekdays, False
    ),
    "month": _Calendar(_("Month"), {f"{number:02}": name for number, name in MONTHS.items()}, _months, True),
    "season": _Calendar(
        _("Season"),
        {"spring": _("Spring"), "summer": _("Summer"), "autumn": _("Autumn"), "winter": _("Winter")},
        lambda days: (_months(days) - 2) % 12 // 3,
        True,
    ),
    "year": _Calendar(
        _("Year"),
        {str(year): str(year) for year in range(1, 10_000)},
        lambda days: days.astype("M8[Y]").astype(int) + 1969,
        True,
    ),
}
TITLES = {name: calendar.title for name, calendar in _CALENDARS.items()} | {WRITER: _("Writer")}


def groupings(index: Index) -> dict[str, Any]:
    """Their titles, by the name under which a search asks for them."""
    return TITLES | {EXTRA + heading: heading for heading in index.entries.headings}


def _by_day(index: Index, rows: Numbers, calendar: _Calendar) -> Groups:
    days = index.predicted.days[rows]
    if calendar.close_enough:
        days = np.where(np.isnat(days), index.entries.posted[index.entries.of_row[rows]], days)
    known, numbers = np.flatnonzero(~np.isnat(days)), np.zeros(len(rows), np.int16)
    if len(known):
        counted = days[known].view(np.int64)
        first, last = counted.min(), counted.max()
        # Calendar arithmetic is slow, so it is done once for each day.
        numbers[known] = calendar.number(np.arange(first, last + 1).astype("M8[D]"))[counted - first] + 1
    return Groups(numbers, ["", *calendar.names], [_("Day unknown"), *calendar.names.values()])


def _by_column(index: Index, rows: Numbers, column: Column) -> Groups:
    return Groups(
        column.numbers[index.entries.of_row[rows]], column.names, [_("Not given"), *column.names[1:]]
    )


def group(index: Index, rows: Numbers, grouping: str) -> Groups:
    if grouping not in (known := groupings(index)):
        raise RefusedError(_("Group by one of: %(names)s.") % {"names": ", ".join(known)})
    if grouping in _CALENDARS:
        return _by_day(index, rows, _CALENDARS[grouping])
    column = (
        index.entries.writers if grouping == WRITER else index.entries.extra(grouping.removeprefix(EXTRA))
    )
    return _by_column(index, rows, column)
