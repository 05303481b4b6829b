"""Finding token types by how they are written, or by their headword."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learning.text.search import headword
from learning.text.tokens import Token

Numbers = NDArray[np.int64]


class WordList:
    """A word for each token type, kept as one text: that is small, and quick to search for part of a word."""

    def __init__(self, type_ids: Sequence[int], words: Sequence[str]) -> None:
        self._ids = np.array(type_ids, np.int64)
        self._text = "\n".join(["", *words, ""])
        self._starts = np.cumsum([0, *(len(word) + 1 for word in words)])

    def find(self, text: str, open_start: bool = False, open_end: bool = False) -> Numbers:
        """The types whose word is the text, or goes on beyond an open end of it."""
        pattern = ("" if open_start else "\n") + re.escape(text) + ("" if open_end else "(?=\n)")
        ends = [match.end() for match in re.finditer(pattern, self._text)]
        return np.unique(self._ids[np.searchsorted(self._starts, ends) - 1])

    def has_start(self, text: str, open_start: bool) -> bool:
        return (text if open_start else "\n" + text) in self._text

    def word(self, type_id: int) -> str:
        at = int(np.searchsorted(self._ids, type_id))
        return self._text[self._starts[at] + 1 : self._starts[at + 1]]


class Vocabulary:
    """`lines` are by ascending id."""

    def __init__(self, lines: dict[int, str]) -> None:
        surfaces, headwords = [], []
        for token in map(Token.from_line, lines.values()):
            surfaces.append(token.surface.casefold())
            headwords.append(headword(token))
        self.surfaces = WordList(list(lines), surfaces)
        self.headwords = WordList(list(lines), headwords)
