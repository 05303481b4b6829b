"""Tells a writer's sentences from the table cells, code, addresses, headings and menus among them."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from learning.document import Document, Layout, Sentence

_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
_LATIN_WORD = re.compile("[A-Za-z][!-~]*")
_JAPANESE = re.compile("[ぁ-んァ-ヶー一-龥々ｦ-ﾟ]")
# Grammar is written in hiragana. A log such as 7時起床 or ジョギング。 does without it.
_WORDED = re.compile(r"[ぁ-ん]|[。．！？!?]|[朝昼夕夜晩]|午[前後]|\d ?時|\d[:：]\d\d")
_HEADING = (
    r"#{1,6} |[■□◆◇▼].{0,20}$|【[^【】]*】$"
    "|[^、。]{0,12}(?:こと|もの|まとめ|について|とは)[:：]?$|(?:はじめ|おわり|最後)に$"
)
_CODE = r"//|/\*|[$%] |</?[a-z][^<>]*>|[A-Za-z_][!-~ ]* = |[A-Za-z_.]+\([\"']|.*[;{}]$(?<!\^;)"
_MARKUP = re.compile(rf"{_HEADING}|{_CODE}|\|.*\|")
_ENDS_AS_SENTENCE = re.compile(r"(?:[。．！？!?♪…]|[たす]|ません)\W*$")

_NEVER_PROSE = frozenset({"title", "h1", "h2", "h3", "h4", "h5", "h6", "th", "caption", "code"})
# Old pages lay out whole diaries in these, so the wording decides.
_SELDOM_PROSE = frozenset({"td", "dt", "pre", "a", "figcaption", "cite", "summary"})
_INLINE = frozenset({"b", "big", "em", "font", "i", "small", "span", "strong", "u"})


def is_prose(text: str) -> bool:
    """Judges one sentence by its characters alone."""
    words = _ADDRESS.sub("", text) if "/" in text else text
    if len(_JAPANESE.findall(words)) < max(2, len(_LATIN_WORD.findall(words))):
        return False
    return bool(_WORDED.search(words)) and not _MARKUP.match(words)


def prose_flags(document: Document, sentences: Iterable[Sentence] | None = None) -> list[bool]:
    """For each of the document's sentences, or of those given, whether it is prose in the page's body."""
    layout = document.layout or Layout()
    starts = [stretch.start for stretch in layout.stretches]
    flags = []
    for _position, start, end, body in document.sentences or () if sentences is None else sentences:
        text = document.text[start:end]
        # What holds both ends holds the sentence; a link or a piece of code at one end is part of it.
        tags = _tags_at(start, layout, starts) & _tags_at(end - 1, layout, starts) if starts else set()
        set_apart = tags & _NEVER_PROSE or (tags & _SELDOM_PROSE and not _ENDS_AS_SENTENCE.search(text[-20:]))
        flags.append(body and not set_apart and is_prose(text))
    return flags


def _tags_at(offset: int, layout: Layout, starts: list[int]) -> set[str]:
    """The tags around a character, out to its block."""
    element = layout.elements[layout.stretches[max(bisect_right(starts, offset) - 1, 0)].element]
    tags = {element.tag}
    while element.parent >= 0 and (element.tag in _INLINE or element.tag in ("a", "code")):
        element = layout.elements[element.parent]
        tags.add(element.tag)
    return tags
