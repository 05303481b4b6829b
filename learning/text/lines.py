"""Bloggers break lines inside a sentence. This joins the lines that run on."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from learning.text import clauses
from learning.text.marks import JAPANESE, PICTURE

Span = tuple[int, int]

_LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
_BREAK = r"[^\S\n\r]*+(?:\r\n?|\n)"
_ONE_BREAK = re.compile(rf"{_BREAK}[^\S\n\r]*")
_EMPTY_LINE = re.compile(rf"(?:{_BREAK}){{2}}[^\S\n\r]*")
_LIST_ITEM = re.compile(r"[・●○■□◆◇※★☆*\-#>]|\d+[.．)）]")
_WORDS = re.compile(rf"[{JAPANESE}「『]|[\w ]{{1,20}}[{JAPANESE}]")
_PLAINLY_UNFINISHED = re.compile(
    r"(?:[、，､を]|(?<!こんにち)(?<!こんばん)(?<!それで)(?<!^で)(?<!と)は|が|ので|けれど|けど|ながら)$"
)
_MAY_RUN_ON = re.compile("[、，､ぁ-ん日朝夜後]")
_ENDS_AS_PROSE = re.compile(rf"[。．！？!?]|{PICTURE}|(?:[たすねよ]|ません)\W*$")
# Those who leave an empty line after every phrase keep their phrases short.
_LONGEST_PHRASE = 30


def joined_lines(text: str, is_same_flow: Callable[[int, int], bool]) -> Iterator[Span]:
    """Lines without their margins. `is_same_flow` says whether markup lets two characters share a sentence."""
    lines = [line.span() for line in _LINE.finditer(text)]
    first = 0
    while first < len(lines):
        last = first
        while last + 1 < len(lines) and _runs_on(text, lines[last], lines[last + 1], is_same_flow):
            last += 1
        yield from _join(text, lines[first : last + 1]) if last > first else [lines[first]]
        first = last + 1


def _runs_on(text: str, line: Span, following: Span, is_same_flow: Callable[[int, int], bool]) -> bool:
    (start, end), after = line, following[0]
    if _LIST_ITEM.match(text, after):
        return False
    if _ONE_BREAK.fullmatch(text, end, after):
        if _is_plainly_unfinished(text, line) or clauses.attaches(text, start, end - 1, after):
            return True
    elif not (
        end - start <= _LONGEST_PHRASE
        and _MAY_RUN_ON.match(text, end - 1)
        and _EMPTY_LINE.fullmatch(text, end, after)
        and is_same_flow(end - 1, after)
    ):
        return False
    return bool(_WORDS.match(text, after) and not _LIST_ITEM.match(text, start)) and (
        _is_plainly_unfinished(text, line) or clauses.line_runs_on(text[start:end])
    )


def _is_plainly_unfinished(text: str, line: Span) -> bool:
    return bool(_PLAINLY_UNFINISHED.search(text[max(line[0], line[1] - 6) : line[1]]))


def _join(text: str, lines: list[Span]) -> Iterator[Span]:
    """Titles and the items of a list end in particles too, so doubtful lines must lead to a sentence's end."""
    is_prose = bool(_ENDS_AS_PROSE.search(text, *lines[-1])) or clauses.is_finished(
        clauses.words_before(text, *lines[-1])
    )
    start = lines[0][0]
    for line, following in pairwise(lines):
        is_plain = _is_plainly_unfinished(text, line)
        if _ONE_BREAK.fullmatch(text, line[1], following[0]):
            joins = is_plain or is_prose
        else:
            joins = is_prose and (is_plain or len(lines) > 2)
        if not joins:
            yield start, line[1]
            start = following[0]
    yield start, lines[-1][1]
