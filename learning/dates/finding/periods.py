"""Calendar arithmetic. A day that does not exist raises `ValueError` or `OverflowError`."""

from calendar import monthrange
from datetime import date, timedelta
from enum import Enum, auto

Period = tuple[date, date]  # both inclusive


class Unit(Enum):
    YEAR = auto()
    FISCAL_YEAR = auto()
    SEASON = auto()
    MONTH = auto()
    WEEK = auto()
    DAY = auto()
    OFFSET = auto()  # 3年前: one day, unless a month or a weekday narrows it
    SPELL = auto()  # any other stretch of days: 上旬, 週末, 年代


def one_day(year: int, month: int, day: int) -> Period:
    found = date(year, month, day)
    return found, found


def months(year: int, month: int, count: int = 1) -> Period:
    """`count` months from the given one, which may lie outside 1 to 12."""
    first_year, first = divmod(year * 12 + month - 1, 12)
    last_year, last = divmod(year * 12 + month + count - 2, 12)
    return date(first_year, first + 1, 1), date(last_year, last + 1, monthrange(last_year, last + 1)[1])


def shift(day: date, months_on: int = 0, days_on: int = 0) -> date:
    """A month after 31 January is the last day of February."""
    if months_on:
        first, last = months(day.year, day.month + months_on)
        day = first.replace(day=min(day.day, last.day))
    return day + timedelta(days_on)


def around(day: date, unit: Unit, step: int = 0) -> Period:
    """The year, month, week or day that holds `day`, moved on by `step` of them."""
    if unit is Unit.YEAR:
        return date(day.year + step, 1, 1), date(day.year + step, 12, 31)
    if unit is Unit.FISCAL_YEAR:
        return months(day.year + step - (day.month < 4), 4, 12)
    if unit is Unit.MONTH:
        return months(day.year, day.month + step)
    if unit is Unit.WEEK:
        monday = day + timedelta(7 * step - day.weekday())
        return monday, monday + timedelta(6)
    day += timedelta(step)
    return day, day


def months_in(year: Period, month: int, count: int = 1) -> Period:
    """January of a fiscal year falls in the next calendar year."""
    first, last = year
    return months(first.year if month >= first.month else last.year, month, count)


def days_in(month: Period, first: int, last: int) -> Period:
    """Days `first` to `last` of a month; day 31 stands for its last day."""
    start, end = around(month[0], Unit.MONTH)
    return start.replace(day=min(first, end.day)), start.replace(day=min(last, end.day))


def weekdays_in(week: Period, first: int, last: int) -> Period:
    monday = week[0] - timedelta(week[0].weekday())
    return monday + timedelta(first), monday + timedelta(last)


def nth_weekday(month: Period, nth: int, weekday: int) -> Period:
    """`nth` counts from 1, and -1 is the last."""
    first, last = around(month[0], Unit.MONTH)
    days = range(1 + (weekday - first.weekday()) % 7, last.day + 1, 7)
    if nth > len(days):
        raise ValueError("The month has no such weekday.")
    return one_day(first.year, first.month, days[nth - (nth > 0)])


def nth_week(month: Period, nth: int) -> Period:
    """The first week holds the 1st, and -1 is the week of the last day. Both are cut at the month's ends."""
    first, last = around(month[0], Unit.MONTH)
    monday, sunday = around(first, Unit.WEEK, nth - 1) if nth > 0 else around(last, Unit.WEEK)
    if monday > last:
        raise ValueError("The month has no such week.")
    return max(monday, first), min(sunday, last)
