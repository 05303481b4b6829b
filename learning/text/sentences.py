"""Sentence boundaries in text as blogs write it."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from learning.document import Layout, Sentence, Stretch
from learning.text import clauses
from learning.text.length import MAX_SENTENCE_CHARACTERS, cut_to_length
from learning.text.lines import Span, joined_lines
from learning.text.marks import BRACKETED, CLOSERS, ELLIPSIS, FEELING, FLOURISH, JAPANESE, ORNAMENT, PICTURE

_STOP = (
    rf"[。｡！？‼⁉]|(?<![!-~])[!?]|[!?](?![!-~])|．(?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ]．)|．(?=\s|$|[ぁ-ん])"
    rf"|(?<=[{JAPANESE}{CLOSERS}])\.(?![!-~])"
)
# Most sentences end so, and need no closer look.
_PLAIN_STOP = rf"。(?:\Z|(?=[{JAPANESE}])(?![笑泣汗爆{clauses.ATTACHING_INITIALS}]))"
_MAY_BEGIN_MARK = r"(?=[^ぁ-んァ-ヶ一-龥]|[笑泣汗爆])"
_SCAN = re.compile(
    rf"{_MAY_BEGIN_MARK}(?:(?P<plain>{_PLAIN_STOP})|(?P<stop>{_STOP})"
    rf"|(?P<dot>[.．](?<=\w.)(?=[{JAPANESE}]))"
    rf"|(?P<flourish>(?<=[{JAPANESE}〜～{CLOSERS}]){FLOURISH})"
    rf"|(?P<ellipsis>(?<=[ぁ-んー〜～])(?:{ELLIPSIS}))"
    r"|(?P<space>[ 　](?:(?<=ました.|でした.|ません.)|(?<=です.|ます.)))"
    rf"|(?P<quote>{BRACKETED}))"
)
# What follows a mark and still belongs to its sentence.
_TAIL = re.compile(rf"[。｡．！？!?‼⁉…{CLOSERS}]*+(?:[ 　]?{FLOURISH})*+[。｡！？!?‼⁉]*+\ufe0f?")
_SOFT_TAIL = re.compile(rf"(?:[ 　]?{FLOURISH})*+")
_FULL_STOP = re.compile(r"[。｡．！？!?‼⁉]")
_SPACES = re.compile(r"\s*")
_GOES_ON = re.compile(rf"[、，{CLOSERS}]")
_AFTERTHOUGHT = re.compile(r" ?(?:[(（]|はず|けど|けれど|かも|かな|気が|ので|のに|と[、，（ ]|と思)")
_AFTER_QUOTE = re.compile(rf"[ぁ-ん、，。{CLOSERS}]")
_THING = re.compile(rf"(?!{FEELING}){PICTURE}")
_ORNAMENT = re.compile(rf"{ORNAMENT}|[wｗ](?![wｗ\s])|笑(?![笑\s])")
_CASUAL_ENDING = re.compile("(?<=[ぁ-ん])[ー〜～ぁぃぅぇぉっ]")
# Yahoo!ニュース, Hey! Say! JUMP
_IN_NAME = re.compile(r"(?<=Yahoo|YAHOO|yahoo)[!！]|(?<=Hey|Say)[!！] ?[A-Z]|(?<=[a-z]{2})[!！][ァ-ヶ]")
# 1．準備, Dr．スランプ
_NUMBER_OR_ABBREVIATION = re.compile(
    r"(?:(?:^|[^\w:：])\w{1,2}|(?i:mrs?|ms|dr|st|vs|no|vol|ver|ex|cf|feat|jr|p\.?s))$"
)
_FLOWING = frozenset({"p", "div", "span", "font", "body"})


def _end_of_sentence(text: str, start: int, match: re.Match[str], line_end: int) -> tuple[int, bool]:
    """Where the mark and its tail end, and whether the sentence ends with them."""
    kind, mark = match.lastgroup, match.start()
    if kind == "quote":
        stands_alone = mark == start and match[0][-2] in "。．！？!?"
        return match.end(), stands_alone and not _AFTER_QUOTE.match(text, match.end())
    tail = _TAIL if kind == "stop" else _SOFT_TAIL
    end = max(match.end(), _skip(tail, text, mark if kind == "space" else match.end(), line_end))
    if kind != "stop" and _FULL_STOP.match(text, end, line_end):
        return end, False  # the full stop decides
    if end == line_end:
        return end, True
    if (text[mark] not in "。｡" and _GOES_ON.match(text, end)) or _IN_NAME.match(text, mark):
        return end, False
    next_word = _skip(_SPACES, text, end, line_end) if text[end] in "\r\n" else end
    if clauses.attaches(text, start, mark, next_word):
        return end, False
    if kind == "dot":
        return end, _dot_ends(text, start, mark, line_end)
    if kind == "ellipsis":
        finished = clauses.is_finished(clauses.words_before(text, start, mark))
        return end, finished and not _AFTERTHOUGHT.match(text, end)
    return end, kind != "flourish" or _flourish_ends(text, start, mark, end)


def _skip(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    match = pattern.match(text, start, end)
    return match.end() if match else start


def _dot_ends(text: str, start: int, mark: int, line_end: int) -> bool:
    """After a letter or a digit, a dot is a full stop for a writer who uses it as one."""
    uses_dots = text[mark] == "．" or text[line_end - 1] == "."
    return uses_dots and not _NUMBER_OR_ABBREVIATION.search(text[max(start, mark - 6) : mark])


def _flourish_ends(text: str, start: int, mark: int, end: int) -> bool:
    before = clauses.words_before(text, start, mark)
    if clauses.is_unfinished(before):
        return text[end] in " 　" and not _THING.match(text, mark)
    if _THING.match(text, mark) and not _ORNAMENT.match(text, mark):
        return text[end].isspace() or not clauses.picture_is_a_word(before, clauses.words_after(text, end))
    is_drawn_out = _CASUAL_ENDING.match(text, mark - 1)
    return bool(clauses.is_finished(before) or is_drawn_out or not _ORNAMENT.match(text, mark))


def _split_line(text: str, start: int, line_end: int) -> Iterator[Span]:
    position = start
    while match := _SCAN.search(text, position, line_end):
        position, ends = match.end(), True
        if match.lastgroup != "plain":
            position, ends = _end_of_sentence(text, start, match, line_end)
        if ends:
            yield start, start + len(text[start:position].rstrip())
            start = position = _skip(_SPACES, text, position, line_end)
    if start < line_end:
        yield start, line_end


class _Places:
    """Where a page's characters stood. Plain text is all one paragraph of the body."""

    def __init__(self, layout: Layout | None) -> None:
        self.elements, self.stretches = layout or Layout()
        self.starts = [stretch.start for stretch in self.stretches]

    def _at(self, offset: int) -> Stretch:
        return self.stretches[max(bisect_right(self.starts, offset) - 1, 0)]

    def is_body(self, offset: int) -> bool:
        return not self.starts or self._at(offset).body

    def is_same_flow(self, one: int, other: int) -> bool:
        """Editors wrap each line in a p or a div. A heading, a cell or a link is no such line."""
        if not self.starts:
            return True
        first, second = self._at(one), self._at(other)
        kinds = {(self.elements[s.element].tag, self.elements[s.element].classes) for s in (first, second)}
        return first.body and second.body and len(kinds) == 1 and kinds.pop()[0] in _FLOWING


def split_sentences(text: str, layout: Layout | None = None) -> tuple[Sentence, ...]:
    """Every character but white space falls in exactly one sentence, of at most `MAX_SENTENCE_CHARACTERS`."""
    places = _Places(layout)
    spans: list[Span] = []
    for line in joined_lines(text, places.is_same_flow):
        for start, end in _split_line(text, *line):
            spans += (
                [(start, end)] if end - start <= MAX_SENTENCE_CHARACTERS else cut_to_length(text, start, end)
            )
    return tuple(
        Sentence(position, start, end, places.is_body(start)) for position, (start, end) in enumerate(spans)
    )
