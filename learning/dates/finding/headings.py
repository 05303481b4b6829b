"""Date headings, from the text alone: what a page of several dated entries counts its relative dates from."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from learning.dates.finding.expressions import Expression
from learning.dates.finding.pattern import Base
from learning.dates.finding.periods import Unit

_MARGIN = 14
_LONGEST_ITEM = 200
_LEAD_IN = re.compile(r"(?:\A|\n)[^\w\n]*(?:(?:投稿|公開|掲載)日時?\W*|(?i:posted|date)(?: on)?\W*)?\Z")
_NOTHING_MORE = re.compile(
    r"(?:[^\w\n。]|[0-9]{1,2}[:時][0-9:分]*|[AP]M|[晴曇雨雪]れ?り?|くもり|はれ|のち|時々|の日記){0,20}+(?:\n|\Z)"
)
_TITLE = re.compile(r"(?:[ :\]】)|「]|(?<=\)))(?! ?[にはのをがでとへも、~]|か[らけ]|まで|より)")
_NEXT_LINE = re.compile(r"[^\n]*+\s*+[^\w\n]*")


class Role(Enum):
    NONE = auto()
    HEADING = auto()  # dates the text under it
    ITEM = auto()  # dates only its own line, in a list of such lines


def opens_line(text: str, found: Expression) -> bool:
    start = found.start
    return text[start - 1 : start] in "\n" or bool(_LEAD_IN.search(text, max(0, start - _MARGIN), start))


def fills_line(text: str, found: Expression) -> bool:
    return bool(_NOTHING_MORE.match(text, found.end)) and opens_line(text, found)


def _heads_line(text: str, found: Expression) -> bool:
    """A day that stands alone on its line, or opens it and is exact enough to head a title."""
    chain = found.first
    if found.last or chain.unit is not Unit.DAY or chain.base not in (Base.NOTHING, Unit.YEAR, Unit.MONTH):
        return False
    is_exact = chain.base is not Unit.MONTH or chain.weekday is not None
    return bool(is_exact and _TITLE.match(text, found.end) and opens_line(text, found)) or fills_line(
        text, found
    )


def roles(text: str, expressions: Sequence[Expression]) -> list[Role]:
    """A heading has text of its own under it. Different days on consecutive lines are a list."""
    found = [Role.NONE] * len(expressions)
    above = None
    for i, expression in enumerate(expressions):
        if not _heads_line(text, expression):
            continue
        found[i] = Role.HEADING
        if above is not None and expression.start - expressions[above].end < _LONGEST_ITEM:
            start, end, _, _ = expressions[above]
            is_repeat = text[start:end] == text[expression.start : expression.end]
            if _NEXT_LINE.fullmatch(text, end, expression.start) and not is_repeat:
                found[above] = found[i] = Role.ITEM
        above = i
    return found
