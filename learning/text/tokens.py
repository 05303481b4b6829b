"""UniDic tokens for many sentences at once, held as arrays."""

import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

import fugashi
import numpy as np
import unidic_lite
from numpy.typing import NDArray

# MeCab's time grows with the square of a run of one kind of character.
_LONGEST_PIECE = 500
# NUL would cut the text short; the other separators are those of MeCab's output.
_UNSAFE = dict.fromkeys([*range(32), *range(0xD800, 0xE000)], " ")
_END = "EOS"
_local = threading.local()


class Token(NamedTuple):
    """`surface` is NFKC text. `base` is the dictionary form as the writer spelled it."""

    surface: str
    pos1: str
    pos2: str
    pos3: str
    inflection_type: str
    inflection: str
    lemma: str
    base: str

    @classmethod
    def from_line(cls, line: str) -> "Token":
        surface, pos1, pos2, pos3, inflection_type, inflection, lemma, base = line.split("\t")
        lemma = lemma.partition("-")[0] or surface  # UniDic adds a gloss: トースト-toast
        fields = surface, pos1, pos2, pos3, inflection_type, inflection, lemma, base or surface
        return tuple.__new__(cls, fields)  # twice as quick as the constructor


@dataclass(frozen=True)
class Tokens:
    """Each distinct token stands once in `lines`; sentence i is `ids[offsets[i]:offsets[i + 1]]`.

    So a feature is worked out once for each of `types`, and spread over the text by indexing with `ids`.
    """

    lines: Sequence[str]
    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]

    @cached_property
    def types(self) -> list[Token]:
        return [Token.from_line(line) for line in self.lines]

    @cached_property
    def classes(self) -> tuple[list[Token], NDArray[np.intp]]:
        """The few distinct parts of speech, as tokens with no spelling, and which of them each type has."""
        numbers: defaultdict[tuple[str, ...], int] = defaultdict(count().__next__)
        of_type = np.array([numbers[token[1:4]] for token in self.types], dtype=np.intp)
        return [Token("", a, b, c, "", "", "", "") for a, b, c in numbers], of_type

    @cached_property
    def rows(self) -> NDArray[np.int32]:
        """The sentence that each of `ids` belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.offsets))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def sentence(self, row: int) -> list[Token]:
        types = self.types
        return [types[i] for i in self.ids[self.offsets[row] : self.offsets[row + 1]].tolist()]

    def take(self, rows: NDArray[np.integer]) -> "Tokens":
        """The given sentences, with only the types that they use."""
        lengths = np.diff(self.offsets)[rows]
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        ids = self.ids[np.repeat(self.offsets[rows] - offsets[:-1], lengths) + np.arange(offsets[-1])]
        used, ids = renumber(ids)
        return Tokens([self.lines[i] for i in used.tolist()], ids, offsets)

    @classmethod
    def from_stream(cls, lines: Sequence[str], stream: NDArray[np.int32]) -> "Tokens":
        """In `stream`, n stands for `lines[n - 1]` and 0 ends a sentence."""
        ends = np.flatnonzero(stream == 0)
        return cls(lines, stream[stream != 0] - 1, np.concatenate([[0], ends - np.arange(len(ends))]))


def renumber(ids: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """`np.unique(ids, return_inverse=True)` for small non-negative numbers, without the sort."""
    present = np.bincount(ids) > 0
    return np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[ids]


def _tagger() -> fugashi.GenericTagger:
    """Taggers are never freed and are not thread-safe, so each thread keeps one."""
    if not hasattr(_local, "tagger"):
        folder = Path(unidic_lite.DICDIR).as_posix()
        known = r"%m\t%f[0]\t%f[1]\t%f[2]\t%f[4]\t%f[5]\t%f[7]\t%f[10]\n"
        unknown = r"%m\t%f[0]\t%f[1]\t%f[2]\t\t\t\t\n"
        _local.tagger = fugashi.GenericTagger(
            f'-r "{folder}/mecabrc" -d "{folder}" -O "" -F "{known}" -U "{unknown}" -E "{_END}"'
        )
    return _local.tagger


def tokenize(texts: Iterable[str]) -> Tokens:
    parse = _tagger().parse
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {_END: 0})
    number = numbers.__getitem__
    stream: list[int] = []
    for text in texts:
        text = unicodedata.normalize("NFKC", text)
        if not text.isprintable():
            text = text.translate(_UNSAFE)
        for start in range(0, len(text) or 1, _LONGEST_PIECE):
            if start:
                stream.pop()
            stream.extend(map(number, parse(text[start : start + _LONGEST_PIECE]).split("\n")))
    return Tokens.from_stream(list(numbers)[1:], np.array(stream, dtype=np.int32))


def tokens_of(words: str) -> list[Token]:
    """For a few words, without the cost of arrays."""
    lines = _tagger().parse(unicodedata.normalize("NFKC", words).translate(_UNSAFE)).split("\n")
    return [Token.from_line(line) for line in lines if line != _END]
