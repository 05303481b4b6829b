"""Sentence boundaries in text as blogs write it."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from learning.document import Layout, Sentence

_KANA_KANJI = "ぁ-んァ-ヶー一-龥々ｦ-ﾟ"
_PAIRS = ("「」", "『』", "（）", "()", "【】", "“”", "［］", "〈〉", "《》", "｢｣")
_CLOSERS = re.escape("".join(pair[1] for pair in _PAIRS))
# A bracket left open, or open for longer than any real quotation, protects nothing.
_BRACKETED = "|".join(
    f"{re.escape(pair[0])}[^{re.escape(pair)}]{{0,300}}+{re.escape(pair[1])}" for pair in _PAIRS
)
_PICTURE = "[♪♫☆★♡♥\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]*"
_FACE = (
    r"[mｍヽ＼\\]?[(（]"
    r"(?:[笑泣汗爆涙怒謎]|苦笑|爆笑|(?=[^()（）]{0,12}[\^＾´｀`ω∀▽дД_＿;；≧><＞＜*＊゜ﾟ])[^()（）ぁ-んァ-ヶ一-龥\d]{1,14})"
    r"[)）](?:[ノﾉ／/]|[mｍv](?![a-z]))?"
)
_FLOURISH = rf"(?:{_PICTURE}|{_FACE}|[wｗ]++(?![A-Za-zａ-ｚ0-9.])|\^[_-]?\^;?|＾＾；?|orz)"
_STOP = (
    rf"[。｡！？‼⁉]|(?<![!-~])[!?]|[!?](?![!-~])|．(?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ]．)|．(?=\s|$|[ぁ-ん])"
    rf"|(?<=[{_KANA_KANJI}{_CLOSERS}])\.(?![!-~])"
)
_QUOTING = r"(?:っ?と(?!ころ|ても|りあえず|にかく|もかく|はいえ|いうわけ|いうことで|なり|き)|って|なんて|、)"
# What a finished clause ends in, when a flourish or a space stands in for the full stop.
_PREDICATE = r"(?<=[たるすいうくだねよなぁんー〜～わぞ])"
_POLITE = r"(?:(?<=ました|でした|ません)|(?<=です|ます))"

_SCAN = re.compile(
    rf"(?P<stop>(?:{_STOP})[。｡．！？!?‼⁉…{_CLOSERS}]*+(?:[ 　]?{_FLOURISH})*+[。｡！？]*+)"
    rf"|(?P<soft>{_PREDICATE}(?:{_FLOURISH}++[。｡！？!?]*+|[…‥]++(?=[ 　]))|{_POLITE}[ 　])"
    rf"|(?P<quote>{_BRACKETED})"
)
_CONTINUES = re.compile(_QUOTING)
_CLAUSE_GOES_ON = re.compile(rf"{_QUOTING}|[をがはにのも](?![ぁ-ん])|[{_CLOSERS}]")
_AFTER_QUOTE = re.compile(rf"[ぁ-ん、，。{_CLOSERS}]")
# Bloggers break lines inside a sentence, after a comma or a particle that cannot end one.
_UNFINISHED = re.compile(
    r"(?:[、，､を]|(?<!こんにち)(?<!こんばん)(?<!それで)(?<!^で)は|が|ので|けれど|けど|ながら)$"
)
_LIST_ITEM = re.compile(r"[・●○■□◆◇※★☆*\-#>]|\d+[.．)）]")
_LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
_ONE_BREAK = re.compile(r"[^\S\n\r]*+(?:\r\n?|\n)[^\S\n\r]*")


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Lines without their margins, joined where one plainly runs on into the next."""
    start = end = 0
    for line in _LINE.finditer(text):
        runs_on = (
            end
            and _UNFINISHED.search(text[max(start, end - 6) : end])
            and _ONE_BREAK.fullmatch(text, end, line.start())
            and not _LIST_ITEM.match(text, line.start())
        )
        if not runs_on:
            if end:
                yield start, end
            start = line.start()
        end = line.end()
    if end:
        yield start, end


def _ends_sentence(text: str, match: re.Match[str], start: int) -> bool:
    if match.lastgroup == "stop":
        return match[0][0] in "。｡" or not _CONTINUES.match(text, match.end())
    if match.lastgroup == "soft":
        return not _CLAUSE_GOES_ON.match(text, match.end())
    stands_alone = match.start() == start and match[0][-2] in "。．！？!?"
    return stands_alone and not _AFTER_QUOTE.match(text, match.end())


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for start, end in _lines(text):
        for match in _SCAN.finditer(text, start, end):
            if match.start() >= start and _ends_sentence(text, match, start):
                yield start, start + len(text[start : match.end()].rstrip())
                start = match.end()
                while start < end and text[start].isspace():
                    start += 1
        if start < end:
            yield start, end


def split_sentences(text: str, layout: Layout | None = None) -> tuple[Sentence, ...]:
    """Every character but white space falls in exactly one sentence. An empty line always ends one."""
    stretches = layout.stretches if layout else ()
    starts = [stretch.start for stretch in stretches]
    return tuple(
        Sentence(position, start, end, not starts or stretches[max(bisect_right(starts, start) - 1, 0)].body)
        for position, (start, end) in enumerate(_spans(text))
    )
