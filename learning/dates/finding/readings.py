"""What each kind of pattern means: from its match and the period that it is counted in, to a period."""

import re
from collections.abc import Callable, Mapping
from datetime import date

from learning import eras
from learning.dates.finding import words
from learning.dates.finding.periods import (
    Period,
    Unit,
    around,
    days_in,
    months,
    months_in,
    nth_week,
    nth_weekday,
    one_day,
    shift,
    weekdays_in,
)
from learning.numerals import number

Match = re.Match[str]
Reading = Callable[[Match, Period], Period]

# 二三日前 is "two or three days ago", and a bare 月 is a length only in 一月前 and ひと月前.
_COUNT = (
    "[0-9]{1,4}|[一二三四五六七八九]?[十百千][一二三四五六七八九十百]{0,4}|[一二三四五六七八九]〇?|ひと|半"
)
LENGTH = re.compile(rf"({_COUNT}) ?((?!(?<![一二三と半])月)(?:{words.any_of(words.LENGTHS)}))(半?)")
_ERAS = eras.ERAS | eras.ERA_INITIALS
_ORDINALS = {"最初": 1, "最後": -1, "最終": -1}


def full_year(numeral: str) -> int:
    year = number(numeral)
    return year if year >= 100 else year + (1900 if year >= 69 else 2000)


def era_year(era: str, numeral: str) -> int:
    return _ERAS[era] + number(numeral)


def _month_number(name: str) -> int:
    return words.ENGLISH_MONTHS.get(name.title()) or number(name)


def in_order(order: str, unit: Unit) -> Reading:
    """Reads groups that hold, as `order` says, an era, year, month and day. No year means the given one."""

    def read(match: Match, within: Period) -> Period:
        field = dict(zip(order, match.groups(), strict=False))
        year = 0
        if "y" in field:
            year = era_year(field["e"], field["y"]) if "e" in field else full_year(field["y"])
        if "m" not in field:
            return months(year, 4 if unit is Unit.FISCAL_YEAR else 1, 12)
        month = _month_number(field["m"])
        year = year or (within[0] if month >= within[0].month else within[1]).year
        return one_day(year, month, number(field["d"])) if "d" in field else months(year, month)

    return read


def english_days(match: Match, _: Period) -> Period:
    """June 15-17, 2010"""
    year, month = int(match[4]), _month_number(match[1])
    first, last = sorted((int(match[2]), int(match[3])))
    return date(year, month, first), date(year, month, last)


def decade(match: Match, _: Period) -> Period:
    """80年代 is the 1980s, and 10年代 the 2010s."""
    year = era_year(match[1], match[2]) if match[1] else number(match[2])
    skipped, count = words.DECADE_PARTS.get(match[3], (0, 10))
    return months(skipped + (year if year >= 100 else year + (1900 if year >= 30 else 2000)), 1, 12 * count)


def iso_week(match: Match, _: Period) -> Period:
    day = date.fromisocalendar(int(match[1]), int(match[2]), int(match[3] or 1))
    return around(day, Unit.DAY if match[3] else Unit.WEEK)


def stepped(steps: Mapping[str, int], unit: Unit) -> Reading:
    def read(match: Match, base: Period) -> Period:
        step = steps[match[1]]
        # The winter of 2010 and the fiscal year 2010 both run into 2011, and are followed by 2011.
        return around(base[step > 0 and unit is Unit.DAY], unit, step)

    return read


def offset(match: Match, base: Period) -> Period:
    """3日前, 1年半後, 1か月と21日前"""
    months_on = days_on = 0
    for count, unit, half in LENGTH.findall(match[1]):
        halves = 1 if count == "半" else 2 * (1 if count == "ひと" else number(count)) + bool(half)
        unit_months, unit_days = words.LENGTHS[unit]
        months_on += halves * unit_months // 2
        days_on += halves * unit_days // 2 + 15 * (halves * unit_months % 2)
    sign = -1 if match[2] in ("前", "まえ") else 1
    if base[0] != base[1] and not days_on:
        # Two years after 2015 is all of 2017.
        return shift(base[0], sign * months_on), shift(shift(base[1], 0, 1), sign * months_on, -1)
    day = shift(base[sign > 0], sign * months_on, sign * days_on)
    return day, day


def same_time(match: Match, base: Period) -> Period:
    """去年の今日, 先週の今日, 去年の今月"""
    word = match[1]
    months_on = 12 * words.YEARS.get(word, 0) + words.MONTHS.get(word, 0)
    day = shift(base[0], months_on, 7 * words.WEEKS.get(word, 0))
    return around(day, Unit.DAY if match[2] == "今日" else Unit.MONTH)


def season(match: Match, year: Period) -> Period:
    first = words.SEASONS[match[1]]
    return months(year[0].year, first, 3)


def near_season(match: Match, base: Period) -> Period:
    """Until March, this winter is the one that began last year."""
    today, first = base[0], words.SEASONS[match[2]]
    return months(today.year + words.NEAR_SEASONS[match[1]] - (first == 12 and today.month <= 3), first, 3)


def _months_from_start(year: Period, skipped: int, count: int) -> Period:
    start = year[0] if year[0] != year[1] else year[0].replace(month=1, day=1)
    return months(start.year, start.month + skipped, count)


def year_part(match: Match, year: Period) -> Period:
    return _months_from_start(year, *words.YEAR_PARTS[match[1]])


def year_end(_: Match, year: Period) -> Period:
    last = _months_from_start(year, 11, 1)[1]
    return last, last


def quarter(match: Match, year: Period) -> Period:
    return _months_from_start(year, 3 * number(match[1] or match[2]) - 3, 3)


def named_day(match: Match, year: Period) -> Period:
    month, day = (words.NAMED_DAYS | words.FESTIVALS)[match[1]]
    return days_in(months_in(year, month), day, day)


def month_part(match: Match, month: Period) -> Period:
    return days_in(month, *words.MONTH_PARTS[match[1]])


def day_of_month(match: Match, month: Period) -> Period:
    day = month[0].replace(day=number(match[1]))
    return day, day


def named_month(match: Match, year: Period) -> Period:
    return months_in(year, words.NAMED_MONTHS[match[1]])


def day_in_week(match: Match, week: Period) -> Period:
    """先週5日. Some writers' weeks begin on Sunday. Where the week has no such day, it is left whole."""
    days = (shift(week[0], 0, step) for step in range(-1, (week[1] - week[0]).days + 1))
    return next(((day, day) for day in days if day.day == number(match[1])), week)


def week_of_day(_: Match, day: Period) -> Period:
    return around(day[0], Unit.WEEK)


def _ordinal(match: Match) -> int:
    word = match[1] or match[2] or match[3]
    return _ORDINALS.get(word) or number(word)


def weekday_of_month(match: Match, month: Period) -> Period:
    return nth_weekday(month, _ordinal(match), words.WEEKDAYS[match[4]])


def week_of_month(match: Match, month: Period) -> Period:
    return nth_week(month, _ordinal(match))


def weekday(match: Match, week: Period) -> Period:
    return weekdays_in(week, words.WEEKDAYS[match[1]], words.WEEKDAYS[match[1]])


def weekend(_: Match, week: Period) -> Period:
    return weekdays_in(week, 5, 6)
