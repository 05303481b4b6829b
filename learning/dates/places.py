"""Where dates stand in their entry: in which line, under which tags, and among which like dates."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from learning.document import Document, Element
from learning.inputs import FoundDate

REACH = 60
HEADING_TAGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary"))
_DEEPEST = 8
_LIKE_TAGS = 4
_HIRAGANA = re.compile("[ぁ-ん]")
_RUNS_INTO = re.compile("[ぁ-ん、。，]")
_GOES_ON = re.compile("[ぁ-ん、。，]|[ 　]?(?:[にはのをがともで、。]|から|まで|以[来降前])")
# A date that opens a line is often a stamp, set against a title that happens to start with kana.
_PARTICLE = re.compile(
    "[ 　]?(?:[にはのをがともでや、。，]|から|まで|より|ごろ|[くぐ]らい|あたり|だ[っけ]|って|こそ|以[来降前])"
)
_DIGITS = re.compile(r"\d+")
_FIELD_NAME = re.compile(r"(?:\A|\s)([^\s\d]{1,7}(?:[日時]|時期|期[間限])[:：]?|[^\s\d]{1,8}[:：])\s*\Z")


class Place(NamedTuple):
    """`before` and `after` are the rest of the line, up to `REACH` characters.

    `ancestors` index the layout's elements, innermost first. `stretch` is -1 with no layout.
    """

    before: str
    after: str
    stretch: int
    ancestors: tuple[int, ...]
    in_prose: bool


def rest_of_line(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after a span in its line, up to `REACH` characters each."""
    before = text[max(0, start - REACH) : start].rpartition("\n")[2]
    return before, text[end : end + REACH].partition("\n")[0].removesuffix("\r")


def in_prose(before: str, after: str) -> bool:
    """The sentence runs on from the date, or runs into it and past it."""
    goes_on = _GOES_ON if before.strip() else _PARTICLE
    return bool(goes_on.match(after) or (_RUNS_INTO.match(before[-1:]) and _HIRAGANA.search(after)))


def _ancestors(elements: Sequence[Element], index: int) -> tuple[int, ...]:
    chain: list[int] = []
    while index >= 0 and len(chain) < _DEEPEST:
        chain.append(index)
        index = elements[index].parent
    return tuple(chain)


def places(document: Document, dates: Sequence[FoundDate]) -> list[Place]:
    text = document.text
    elements, stretches = document.layout or ((), ())
    starts = [stretch.start for stretch in stretches] if dates else []
    found = []
    for start, end, _, _, _ in dates:
        before, after = rest_of_line(text, start, end)
        stretch = bisect_right(starts, start) - 1
        ancestors = _ancestors(elements, stretches[stretch].element) if stretch >= 0 else ()
        found.append(Place(before, after, stretch, ancestors, in_prose(before, after)))
    return found


def runs(document: Document, dates: Sequence[FoundDate], where: Sequence[Place]) -> list[list[int]]:
    """Indexes of like dates: the same pattern, under the same tags, with the same label or mark before it.

    Every date is in exactly one run, and a date in prose is alone in its own.
    """
    elements = document.layout.elements if document.layout else ()
    groups: defaultdict[object, list[int]] = defaultdict(list)
    for i, (date, place) in enumerate(zip(dates, where, strict=True)):
        key: object = i
        if not place.in_prose:
            inner = [elements[index] for index in place.ancestors[:_LIKE_TAGS]]
            tags = tuple(element.tag for element in inner), inner and inner[0].classes
            key = date.pattern, str(tags), _label(document.text, date, place)
        groups[key].append(i)
    return list(groups.values())


def _label(text: str, date: FoundDate, place: Place) -> str:
    """What parts 更新日 from 開催日 in one table, and a date that opens a line from one that closes it."""
    if name := _FIELD_NAME.search(text, max(0, date.start - 12), date.start):
        return name[1]
    before = place.before.strip()
    return _DIGITS.sub("0", before) if len(before) <= 2 else "…"


def like_dates(document: Document, dates: Sequence[FoundDate]) -> list[list[int]]:
    """The runs of two or more dates, such as an archive list or a column of date headings."""
    return [run for run in runs(document, dates, places(document, dates)) if len(run) > 1]
