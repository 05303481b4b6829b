"""How values are spelled in a table's cells, for export and import alike."""

import re
from collections.abc import Iterable

from learning.document import Sentence

_FORMULA_STARTS = frozenset("=+@\t\r-")
_BOUNDARY = re.compile(r"(\d{1,9}):(\d{1,9})-(\d{1,9})(x?)")


def escape_cell(text: str) -> str:
    """Keep a spreadsheet from running the text as a formula."""
    return "'" + text if text.lstrip("'")[:1] in _FORMULA_STARTS else text


def unescape_cell(text: str) -> str:
    return text[1:] if text[:1] == "'" and text.lstrip("'")[:1] in _FORMULA_STARTS else text


def write_boundaries(sentences: Iterable[Sentence]) -> str:
    """`position:start-end` for each sentence, with `x` after one outside the page's body."""
    return " ".join(f"{s.position}:{s.start}-{s.end}{'' if s.body else 'x'}" for s in sentences)


def read_boundaries(cell: str, text: str) -> tuple[Sentence, ...] | None:
    """None unless the sentences are in order and cover all of `text` but its white space."""
    sentences = []
    last = Sentence(-1, 0, 0)
    for word in cell.split():
        match = _BOUNDARY.fullmatch(word)
        if not match:
            return None
        sentence = Sentence(int(match[1]), int(match[2]), int(match[3]), not match[4])
        in_order = sentence.position > last.position and last.end <= sentence.start < sentence.end
        if not in_order or sentence.end > len(text) or text[last.end : sentence.start].strip():
            return None
        sentences.append(last := sentence)
    return tuple(sentences) if sentences and not text[last.end :].strip() else None
