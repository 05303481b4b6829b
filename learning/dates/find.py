"""The dates of an entry, found and resolved in one pass over its text."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from learning.dates.expressions import Expression, chain_at, scan
from learning.dates.patterns import Base
from learning.dates.periods import Period, Unit
from learning.dates.resolve import Context, can_exist, resolve
from learning.dates.words import fold
from learning.document import Document

MARKED = "marked"  # the pattern of a span that no pattern reads

_MARGIN = 14
_LEAD_IN = re.compile(r"(?:\A|\n)[^\w\n]*(?:(?:投稿|公開|掲載)日時?\W*|(?i:posted|date)(?: on)?\W*)?\Z")
_NOTHING_MORE = re.compile(
    r"(?:[^\w\n]|[0-9]{1,2}[:時][0-9:分]*|[AP]M|[晴曇雨雪]れ?り?|くもり|はれ|のち|時々|の日記){0,20}+(?:\n|\Z)"
)
_TITLE = re.compile(r"[ :\]】)|](?! ?[にはのをがでと~-])")


class FoundDate(NamedTuple):
    """Offsets are in the entry's own text. The days are inclusive, and None when they cannot be told."""

    start: int
    end: int
    pattern: str
    first_day: date | None
    last_day: date | None


def _is_heading(text: str, found: Expression) -> bool:
    """A day that opens its line, and stands alone there or is exact enough to head a title."""
    chain = found.first
    if found.last or chain.unit is not Unit.DAY or chain.base not in (Base.NOTHING, Unit.YEAR):
        return False
    if found.start and not _LEAD_IN.search(text, max(0, found.start - _MARGIN), found.start):
        return False
    is_exact = chain.base is Base.NOTHING or chain.weekday is not None
    return bool(_NOTHING_MORE.match(text, found.end) or (is_exact and _TITLE.match(text, found.end)))


def _published_day(document: Document) -> date | None:
    return document.published.date() if isinstance(document.published, datetime) else document.published


def _resolved(found: Expression, context: Context) -> Iterator[tuple[Expression, Period | None]]:
    """Leaves out days that do not exist, and parts a range that runs backwards."""
    days = resolve(found, context)
    if days is None and found.last:
        ends = [Expression(chain.start, chain.end, chain) for chain in (found.first, found.last)]
        if all(resolve(end, context) for end in ends) or not (
            can_exist(found.first) and can_exist(found.last)
        ):
            for end in ends:
                yield from _resolved(end, context)
            return
    if days or can_exist(found.first):
        yield found, days


def _read(context: Context, expressions: list[Expression]) -> Iterator[tuple[Expression, Period | None]]:
    """Resolves in reading order, keeping `context` as a reader would have it."""
    text, published = context.text, context.today
    headings = [_is_heading(text, expression) for expression in expressions]
    follows_headings = published is None or sum(headings) > 1
    for expression, is_heading in zip(expressions, headings, strict=True):
        for found, days in _resolved(expression, context):
            yield found, days
            context.previous, context.previous_days = found, days
            if is_heading and follows_headings and days:
                context.today = days[0]


def _found(start: int, end: int, pattern: str, days: Period | None) -> FoundDate:
    return FoundDate(start, end, pattern, *(days or (None, None)))


def find_dates(document: Document) -> list[FoundDate]:
    """In order and not overlapping. Only the text and the published day are read."""
    text = fold(document.text)
    dates = _read(Context(text, _published_day(document)), list(scan(text)))
    return [_found(found.start, found.end, found.name, days) for found, days in dates]


def resolve_span(document: Document, start: int, end: int) -> FoundDate:
    """Reads a span that an annotator marked. It is taken for a date even where the finder has doubts."""
    text = fold(document.text)
    context = Context(text, _published_day(document))
    marked = _marked(text[:end], start)
    if marked is None:
        return _found(start, end, MARKED, None)
    earlier = [found for found in scan(text) if found.end <= start]
    later = [found for found in scan(text) if found.start >= end]
    for found, days in _read(context, [*earlier, marked, *later]):
        if found is marked:
            return _found(start, end, found.name, days)
    return _found(start, end, MARKED, None)


def _marked(text: str, start: int) -> Expression | None:
    """The first expression from `start` on, read with nothing before it and no guard."""
    text = " " * start + text[start:]
    if found := next(scan(text), None):
        return found
    chain = next(filter(None, (chain_at(text, at) for at in range(start, len(text)))), None)
    return Expression(chain.start, chain.end, chain) if chain else None
