"""The dates of an entry, found and resolved in one pass over its text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime

from learning.dates.finding.expressions import Expression, chain_at, scan
from learning.dates.finding.headings import Role, fills_line, opens_line, roles
from learning.dates.finding.periods import Period, Unit
from learning.dates.finding.resolve import Context, can_exist, resolve
from learning.dates.finding.words import fold
from learning.document import Document
from learning.inputs import FoundDate

_MARKED = "marked"  # the pattern of a span that no pattern reads


def published_day(document: Document) -> date | None:
    return document.published.date() if isinstance(document.published, datetime) else document.published


def _resolved(found: Expression, context: Context) -> Iterator[tuple[Expression, Period | None]]:
    """Leaves out days that do not exist, and parts a range that runs backwards."""
    days = resolve(found, context)
    if days is None and found.last:
        ends = [Expression(chain.start, chain.end, chain) for chain in (found.first, found.last)]
        runs_backwards = all(resolve(end, context) for end in ends)
        if runs_backwards or not all(can_exist(end.first) for end in ends):
            for end in ends:
                yield from _resolved(end, context)
            return
    if days or can_exist(found.first):
        yield found, days


def _follows_headings(context: Context, headings: list[Expression]) -> bool:
    """With a published day it takes several headings, and a schedule of days still to come does not count."""
    if context.today is None:
        return True
    days = (resolve(heading, replace(context, at_heading=True)) for heading in headings)
    return len(headings) > 1 and any(period and period[0] <= context.today for period in days)


def _section(context: Context, found: Expression) -> tuple[Unit, Period] | None:
    """A year or month alone on its line heads the partial dates that open the lines right under it."""
    previous, text = context.previous, context.text
    if not (previous and isinstance(found.first.base, Unit) and opens_line(text, found)):
        return None
    unit = found.first.base
    fits = previous.first.unit is unit or (unit is Unit.YEAR and previous.first.name == "YYYY年MM月")
    is_head = fits and not previous.last and text[previous.end : found.start].isspace()
    if is_head and context.previous_days and fills_line(text, previous):
        return unit, context.previous_days
    return context.section


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _read(context: Context, expressions: list[Expression]) -> Iterator[tuple[Expression, Period | None]]:
    """Resolves in reading order, keeping `context` as a reader would have it."""
    text, heading_day, line_end = context.text, context.today, 0
    parts = roles(text, expressions)
    headings = [found for found, role in zip(expressions, parts, strict=True) if role is not Role.NONE]
    follows_headings = _follows_headings(context, headings)
    for expression, role in zip(expressions, parts, strict=True):
        if expression.start > line_end:
            context.today = heading_day
        context.section = _section(context, expression)
        context.at_heading = follows_headings and role is Role.HEADING
        for found, days in _resolved(expression, context):
            yield found, days
            context.previous, context.previous_days = found, days
            if role is not Role.NONE and follows_headings and days:
                context.today, line_end = days[0], _line_end(text, found.end)
                heading_day = days[0] if role is Role.HEADING else heading_day


def _found(start: int, end: int, pattern: str, days: Period | None) -> FoundDate:
    return FoundDate(start, end, pattern, *(days or (None, None)))


def find_dates(document: Document) -> list[FoundDate]:
    """In order and not overlapping. Only the text and the published day are read."""
    text = fold(document.text)
    dates = _read(Context(text, published_day(document)), list(scan(text)))
    return [_found(found.start, found.end, found.name, days) for found, days in dates]


def resolve_span(document: Document, start: int, end: int) -> FoundDate:
    """Reads a span that an annotator marked. It is taken for a date even where the finder has doubts."""
    text = fold(document.text)
    context = Context(text, published_day(document))
    marked = _marked(text[:end], start)
    if marked is None:
        return _found(start, end, _MARKED, None)
    others = [found for found in scan(text) if found.end <= start or found.start >= end]
    for found, days in _read(context, sorted([*others, marked], key=lambda found: found.start)):
        if found is marked:
            return _found(start, end, found.name, days)
    return _found(start, end, _MARKED, None)


def resolve_again(document: Document, spans: Iterable[tuple[int, int]]) -> list[FoundDate]:
    """The days of spans that were found by earlier rules, or marked. The spans stay as they are.

    One that is now part of a longer expression gets the days of the whole: the 去年 of 去年の秋.
    """
    found = find_dates(document)
    dates = []
    for start, end in spans:
        index = bisect_right(found, start, key=lambda one: one.start) - 1
        if index >= 0 and end <= found[index].end:
            dates.append(found[index]._replace(start=start, end=end))
        else:
            dates.append(resolve_span(document, start, end))
    return dates


def _marked(text: str, start: int) -> Expression | None:
    """The first expression from `start` on, read with nothing before it and no guard."""
    text = " " * start + text[start:]
    if found := next(scan(text), None):
        return found
    chain = next(filter(None, (chain_at(text, at) for at in range(start, len(text)))), None)
    return Expression(chain.start, chain.end, chain) if chain else None
