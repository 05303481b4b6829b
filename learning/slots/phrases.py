"""Words and phrases as runs of whole tokens, so that ブランチ does not hold ランチ."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Hashes, Keys, Vocabulary, hash_strings, hash_types, keys, powers
from learning.text.parsed import Parsed
from learning.text.tokens import Tokens


def normal_form(word: str) -> str:
    """A word as the tokens spell it."""
    return "".join(unicodedata.normalize("NFKC", word).split())


def _letters(text: str) -> str:
    """What tokens keep of a text. Decomposed, since half-width ｶﾞ is two characters that compose to one."""
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if letter.isprintable() and letter != " "
    )


def written_spans(parsed: Parsed, row: int, runs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """From runs of a sentence's tokens, as places in the whole text, to offsets in the sentence as it is written."""
    text, first = parsed.texts[row], parsed.tokens.offsets[row]
    letters_to_character = list(accumulate(len(_letters(character)) for character in text))
    letters_to_token = [0, *accumulate(len(_letters(token.surface)) for token in parsed.tokens.sentence(row))]
    return [
        (
            bisect_right(letters_to_character, letters_to_token[start - first]),
            bisect_left(letters_to_character, letters_to_token[end - first]) + 1,
        )
        for start, end in runs
    ]


def covered(tokens: Tokens, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.bool_]:
    """True for each token in one of these runs."""
    count = len(tokens.ids) + 1
    return np.cumsum(np.bincount(starts, minlength=count) - np.bincount(ends, minlength=count))[:-1] > 0


@dataclass(frozen=True)
class Spellings:
    """Tokens with the hashes of each type's spellings."""

    tokens: Tokens

    @cached_property
    def surface(self) -> Hashes:
        return hash_types(self.tokens, attrgetter("surface"))

    @cached_property
    def base(self) -> Hashes:
        return hash_types(self.tokens, attrgetter("base"))

    @cached_property
    def lemma(self) -> Hashes:
        return hash_types(self.tokens, attrgetter("lemma"))

    @cached_property
    def inflection(self) -> Hashes:
        return hash_types(self.tokens, lambda token: token.inflection.partition("-")[0])

    @cached_property
    def edges(self) -> tuple[NDArray[np.str_], NDArray[np.str_]]:
        """Each type's first character and its last. MeCab joins a run of symbols into one token."""
        surfaces = [token.surface for token in self.tokens.types]
        return np.array(surfaces, "U1"), np.array([surface[-1:] for surface in surfaces], "U1")

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.array([len(token.surface) for token in self.tokens.types], dtype=np.intp)

    @cached_property
    def base_lengths(self) -> NDArray[np.intp]:
        return np.array([len(token.base) for token in self.tokens.types], dtype=np.intp)

    def text(self, start: int, end: int) -> str:
        types = self.tokens.types
        return "".join(types[i].surface for i in self.tokens.ids[start:end].tolist())


class Matches(NamedTuple):
    """Phrase `phrases[i]` is the tokens from `starts[i]` up to `ends[i]`. In reading order."""

    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    phrases: NDArray[np.intp]

    def cover(self, tokens: Tokens) -> NDArray[np.bool_]:
        """True for each token that is part of a match."""
        return covered(tokens, self.starts, self.ends)


def phrase_keys(hashes: Hashes) -> Keys:
    return keys("phrase", hashes)


class Phrases:
    """A list of distinct phrases to look for. The last token of one may be inflected."""

    def __init__(self, phrases: Sequence[str]) -> None:
        whole = phrase_keys(hash_strings(phrases))
        self._order = np.argsort(whole)
        self._whole = Vocabulary(whole[self._order])
        beginnings = [phrase[:end] for phrase in phrases for end in range(1, len(phrase))]
        self._beginnings = Vocabulary(np.unique(phrase_keys(hash_strings(beginnings))))

    def _column(self, *spellings: Hashes) -> NDArray[np.int32]:
        """Of the first spelling that is a phrase."""
        columns = [self._whole.columns(phrase_keys(hashes)) for hashes in spellings]
        return np.select([column > 0 for column in columns], columns)

    def find(self, spellings: Spellings) -> Matches:
        """Where matches overlap, the one that starts first wins, and then the longest."""
        tokens = spellings.tokens
        column = self._column(spellings.surface, spellings.base, spellings.lemma)[tokens.ids]
        length = np.ones(len(column), np.int8)
        starts = np.flatnonzero((self._beginnings.columns(phrase_keys(spellings.surface)) > 0)[tokens.ids])
        so_far, width = spellings.surface[tokens.ids[starts]], 1
        surface_shift, base_shift = powers(spellings.lengths), powers(spellings.base_lengths)
        while len(starts):
            inside = starts + width < tokens.offsets[tokens.rows[starts] + 1]
            starts, so_far = starts[inside], so_far[inside]
            following, width = tokens.ids[starts + width], width + 1
            inflected = so_far * base_shift[following] + spellings.base[following]
            so_far = so_far * surface_shift[following] + spellings.surface[following]
            found = self._column(so_far, inflected)
            column[starts[found > 0]], length[starts[found > 0]] = found[found > 0], width
            goes_on = self._beginnings.columns(phrase_keys(so_far)) > 0
            starts, so_far = starts[goes_on], so_far[goes_on]
        starts = np.flatnonzero(column)
        ends = starts + length[starts]
        free = starts >= np.concatenate([[0], np.maximum.accumulate(ends)[:-1]])
        return Matches(starts[free], ends[free], self._order[column[starts[free]] - 1])
