"""Where an expression may start, and which few patterns are worth trying there."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from learning import eras, numerals
from learning.dates.finding.pattern import LONG, NUMERAL, Pattern
from learning.dates.finding.patterns import PATTERNS
from learning.dates.finding.periods import Unit

_OPENERS = {opener for pattern in PATTERNS for opener in pattern.opens}
_WORDS = {opener for opener in _OPENERS if not opener.startswith(NUMERAL)}
_FOLLOWERS = re.escape("".join(sorted(opener[1] for opener in _OPENERS - _WORDS - {LONG})))


def _openings() -> re.Pattern[str]:
    """Every branch starts with a plain character, which lets the engine skip all others at once."""
    tails = defaultdict(list)
    for word in sorted(_WORDS - set(eras.ERA_INITIALS), key=lambda word: (-len(word), word)):
        tails[word[0]].append(re.escape(word[1:]))
    for initial in eras.ERA_INITIALS:
        tails[initial].append(rf"(?=\.? ?[元{numerals.NUMERALS}])")
    for numeral in numerals.NUMERALS:
        run = "[0-9]" if numeral in numerals.DIGITS else f"[{numerals.KANJI_NUMERALS}]"
        tails[numeral].append(f"(?<!{run}.)(?:{run}{{0,7}}+ ?[{_FOLLOWERS}]|[0-9]{{3}})")
    return re.compile("|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in tails.items()))


OPENING = _openings()


@lru_cache(maxsize=4096)
def opened_by(opening: str) -> tuple[Pattern, ...]:
    """The patterns to try where `OPENING` matched this string."""
    if opening in _WORDS:
        return _opened_by(*(opening[: length + 1] for length in range(len(opening))))
    is_long = len(opening) >= len(LONG) and opening[: len(LONG)].isdecimal()
    return _opened_by(NUMERAL + opening[-1], LONG if is_long else "")


@cache
def _opened_by(*openers: str) -> tuple[Pattern, ...]:
    return tuple(pattern for pattern in PATTERNS if not set(openers).isdisjoint(pattern.opens))


@cache
def narrowing(unit: Unit) -> tuple[Pattern, ...]:
    units = {Unit.YEAR, Unit.MONTH, Unit.WEEK, Unit.DAY} if unit is Unit.OFFSET else {unit}
    return tuple(pattern for pattern in PATTERNS if not units.isdisjoint(pattern.after))
