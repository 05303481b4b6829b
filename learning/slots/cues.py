"""Finds the clock times and the lexicon's words in a text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.labels import UNKNOWN
from learning.slots.clock import find_clock_times
from learning.slots.hashing import Floats, token_mask
from learning.slots.lexicon import ROW_OF_WORD, Kind, Row
from learning.slots.phrases import Phrases, Spellings

SLOT_HOURS = ((4, 11), (11, 16), (16, 18), (18, 28))
# From 12 o'clock on, how a bare hour leans to a.m., beyond what the timeline knows of waking hours.
_BEFORE_NOON = (0.55, 0.5, 0.45, 0.4, 0.3, 0.4, 0.6, 0.5, 0.6, 0.65, 0.7, 0.75)
_CLOCK_TRUST = 0.97
_TAUGHT_TRUST = 0.98
_CLOCK_SIGN = re.compile(r"時|:|^[ap]m?$", re.IGNORECASE)


def spread(first: int, end: int) -> Floats:
    """Equal shares for the hours from `first` up to `end`."""
    shares = np.zeros(24, np.float32)
    shares[np.arange(first, end) % 24] = 1 / (end - first)
    return shares


SLOT_OF_HOUR = np.column_stack([spread(*hours) > 0 for hours in SLOT_HOURS]).astype(np.float32)


@dataclass(frozen=True)
class Cues:
    """In reading order. Cue i is the tokens from `starts[i]` up to `ends[i]`, in sentence `rows[i]`.

    `hours[i]` shares 1 among the 24 hours. `trust[i]` is 0 for a word that tells no time.
    """

    rows: NDArray[np.int32]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    kinds: NDArray[np.intp]
    hours: Floats
    trust: Floats

    def __len__(self) -> int:
        return len(self.rows)

    def tied(self) -> NDArray[np.bool_]:
        """Where a cue and the one just before it tell one time, as in 「11時に起きた」 or 「起きたら昼」."""
        states = self.kinds <= Kind.PLAIN
        tied = np.zeros(len(self), bool)
        tied[1:] = (
            (self.rows[1:] == self.rows[:-1])
            & (self.starts[1:] - self.ends[:-1] <= 3)
            & (states[1:] != states[:-1])
        )
        return tied

    def take(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Cues":
        return Cues(*(getattr(self, field.name)[chosen] for field in fields(self)))


class _Lexicon(NamedTuple):
    phrases: Phrases
    kinds: NDArray[np.intp]
    hours: Floats
    trust: Floats


def _taught_row(word: str, slot: int) -> Row:
    if slot == UNKNOWN:
        return Row(Kind.NOTHING, 4, 28, 0, word)
    known, (first, end) = ROW_OF_WORD.get(word), SLOT_HOURS[slot]
    if known and known.trust and first <= known.first < known.end <= end:
        return known._replace(kind=min(known.kind, Kind.MEAL), trust=_TAUGHT_TRUST)
    return Row(Kind.MEAL, first, end, _TAUGHT_TRUST, word)


@lru_cache(maxsize=4)
def _lexicon(word_labels: tuple[tuple[str, int], ...]) -> _Lexicon:
    table = ROW_OF_WORD | {word: _taught_row(word, slot) for word, slot in word_labels}
    hours = {span: spread(*span) for span in {(row.first, row.end) for row in table.values()}}
    return _Lexicon(
        Phrases(list(table)),
        np.array([row.kind for row in table.values()], np.intp),
        np.array([hours[row.first, row.end] for row in table.values()]),
        np.array([row.trust for row in table.values()], np.float32),
    )


def _clock_cues(spellings: Spellings, texts: list[str]) -> Cues:
    tokens = spellings.tokens
    signs = token_mask(tokens, lambda token: bool(_CLOCK_SIGN.search(token.surface)))
    found = []
    for row in np.unique(tokens.rows[signs]).tolist():
        text = unicodedata.normalize("NFKC", texts[row])
        start = done = 0  # tokens hold no white space, so offsets count the other characters
        for time in find_clock_times(text):
            start, done = start + len("".join(text[done : time.start].split())), time.start
            found.append(
                (
                    row,
                    start,
                    start + len(text[done : time.end].replace(" ", "")),
                    *time.hours[:1],
                    time.hours[-1],
                )
            )
    rows, first, last, early, late = np.array(found, dtype=np.intp).reshape(-1, 5).T
    reach = np.concatenate([[0], np.cumsum(spellings.lengths[tokens.ids])])
    origin, limit = reach[tokens.offsets[rows]], tokens.offsets[rows + 1]
    starts = np.minimum(np.searchsorted(reach, origin + first, "right") - 1, limit - 1)
    ends = np.minimum(np.searchsorted(reach, origin + last), limit)
    share = np.array(_BEFORE_NOON, np.float32)[early % 12, None]
    one_hot = np.eye(24, dtype=np.float32)
    hours = share * one_hot[early] + (1 - share) * one_hot[late]
    kinds, trust = np.full(len(rows), Kind.CLOCK), np.full(len(rows), _CLOCK_TRUST, np.float32)
    return Cues(rows.astype(np.int32), starts, ends, kinds, hours, trust)


def find_cues(spellings: Spellings, texts: list[str], word_labels: Mapping[str, int]) -> Cues:
    """`word_labels` overrule the lexicon."""
    lexicon = _lexicon(tuple(word_labels.items()))
    starts, ends, phrases = lexicon.phrases.find(spellings)
    meanings = lexicon.kinds[phrases], lexicon.hours[phrases], lexicon.trust[phrases]
    words = Cues(spellings.tokens.rows[starts], starts, ends, *meanings)
    clocks = _clock_cues(spellings, texts)
    in_a_clock = starts < np.concatenate([[0], clocks.ends])[np.searchsorted(clocks.starts, starts, "right")]
    words = words.take(~in_a_clock & (words.kinds != Kind.NOTHING))
    both = Cues(*(np.concatenate([getattr(words, f.name), getattr(clocks, f.name)]) for f in fields(Cues)))
    return both.take(np.argsort(both.starts, kind="stable"))
