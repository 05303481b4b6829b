"""A row of the table of date patterns, and the pieces of regular expression that rows share."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from learning import eras, numerals
from learning.dates.finding import words
from learning.dates.finding.guards import Guard
from learning.dates.finding.periods import Unit
from learning.dates.finding.readings import Reading, in_order

# Among a pattern's openers these stand for any numeral, and for four digits or more whatever follows them.
NUMERAL, LONG = "#", "####"
ERAS = (*eras.ERAS, *eras.ERA_INITIALS)
YEARS = (Unit.YEAR, Unit.FISCAL_YEAR)

KANJI = f"[{numerals.KANJI_NUMERALS}]"
ERA = rf"({words.any_of(eras.ERAS)}|(?<![A-Za-z0-9一-龥])[{''.join(eras.ERA_INITIALS)}])\.? ?"
ERA_YEAR = rf"(元|0?[1-9]|[1-6][0-9]|{KANJI}{{1,3}})"


class Base(Enum):
    """What a pattern is counted from when it opens an expression and names no year of its own."""

    NOTHING = auto()
    TODAY = auto()
    PREVIOUS = auto()  # the date named last
    UNKNOWN = auto()  # something that the text does not date: 締切の3日前


@dataclass(frozen=True, eq=False)
class Pattern:
    """`opens` holds the strings that it can open an expression with, and `after` the units it can narrow.

    A `base` that is a unit is left out by the writer and has to be chosen: the year of 6月15日.
    `alone` tells it from its look-alikes when it is the whole expression.
    """

    name: str
    source: str
    read: Reading
    unit: Unit
    base: Base | Unit = Base.NOTHING
    opens: Collection[str] = ()
    after: Collection[Unit] = ()
    alone: Guard | None = None

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)


def then(characters: str) -> list[str]:
    """The openers that are a numeral and one of `characters`."""
    return [NUMERAL + character for character in characters]


def written(
    name: str, order: str, opens: Collection[str], source: str, alone: Guard | None = None
) -> Pattern:
    """A pattern whose groups hold, as `order` says, an era, a year, a month and a day."""
    year = Unit.FISCAL_YEAR if "年度" in name else Unit.YEAR
    unit = Unit.DAY if "d" in order else Unit.MONTH if "m" in order else year
    base, after = (Base.NOTHING, ()) if "y" in order else (Unit.YEAR, YEARS)
    return Pattern(name, source, in_order(order, unit), unit, base, opens, after, alone)
