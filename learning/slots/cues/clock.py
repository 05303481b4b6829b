"""Clock times, and the hours that each can mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_DIGITS = "〇一二三四五六七八九"
# What stands before the hour, and the first of the twelve hours that it allows.
_HALF_DAYS = {
    "午前中?|ごぜん|(?<![a-z])a\\.?m\\.?|未明|明け方|早朝|今朝|けさ|翌朝|朝方|朝|あさ": 0,
    "午後|ごご|(?<![a-z])p\\.?m\\.?|夕方|ゆうがた|夕刻|夕": 12,
    "昼間|昼過ぎ|昼|ひる": 7,
    "深夜|真夜中|夜中|よなか|夜半": 19,
    "[今昨毎]?[夜晩]|(?<!に)よる|ゆうべ|ゆんべ": 17,
}
_HALVES = [(re.compile(words, re.IGNORECASE), first) for words, first in _HALF_DAYS.items()]
_SUFFIX = r"[ap]\.?m(?![a-z])\.?"
_CLOCK = re.compile(
    rf"(?:(?P<half>{'|'.join(_HALF_DAYS)})[のはも、, ]{{0,2}})?"
    rf"(?<![\d.:{_DIGITS}十百千第])(?P<hour>[0-2]?\d|二?十[{_DIGITS[1:]}]?|[{_DIGITS}零])"
    r"(?: ?時(?!間|代|期|点(?!で)|限|的|計|系)"
    rf"|:(?P<minute>[0-5]\d)(?::[0-5]\d)?(?![\d:])|(?= ?{_SUFFIX}))"
    rf"(?: ?(?P<suffix>{_SUFFIX}))?"
    rf"(?P<tail>半|[\d{_DIGITS}十]{{1,3}}分|ごろ|頃|過ぎ|すぎ|前|に|から|まで)?",
    re.IGNORECASE,
)
# 7時に夕飯, but not 7時に夕飯の支度.
_MEAL = re.compile(
    r"(?:ごろ|頃|過ぎ|すぎ)?(?:に|から)?[は、]?(?:(?P<dinner>[夕晩](?:食|飯|ご飯|ごはん|御飯))|朝(?:食|飯|ご飯|ごはん|御飯))"
    r"(?!の|用|を[作仕買用準])"
)


class ClockTime(NamedTuple):
    """`hours` run from 0 to 23. There are two when nothing tells a.m. from p.m."""

    start: int
    end: int
    hours: tuple[int, ...]
    minute: int


def _number(digits: str) -> int:
    if digits.isdecimal():
        return int(digits)
    tens, ten, units = digits.rpartition("十")
    return (10 * max(_DIGITS.find(tens), 1) if ten else 0) + max(_DIGITS.find(units[-1:]), 0)


def _hours(match: re.Match[str]) -> tuple[int, ...]:
    hour, half = _number(match["hour"]), match["half"] or match["suffix"]
    if hour > 12:
        return (hour % 24,)
    if half:
        first = next(first for words, first in _HALVES if words.fullmatch(half))
        return ((first + (hour - first) % 12) % 24,)
    if match["hour"][0] == "0":
        return (hour,)
    if 4 < hour < 12 and (meal := _MEAL.match(match.string, match.end())):
        return (hour + 12 * bool(meal["dinner"]),)
    return hour % 12, hour % 12 + 12


def _minute(match: re.Match[str]) -> int:
    tail = match["tail"] or ""
    if tail.endswith("分"):
        return min(_number(tail[:-1]), 59)
    return 30 if tail == "半" else int(match["minute"] or 0)


def find_clock_times(text: str) -> Iterator[ClockTime]:
    """`text` is in NFKC. Hours up to 29 count, as in television listings."""
    for match in _CLOCK.finditer(text):
        for_a_while = match["hour"] == "一" and not (match["half"] or match["tail"])
        if not for_a_while:
            yield ClockTime(match.start(), match.end(), _hours(match), _minute(match))
