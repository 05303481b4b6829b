"""Finds the clock times and the lexicon's words in a text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Floats, token_mask
from learning.labels import UNKNOWN, Mask
from learning.slots.cues.clock import ClockTime, find_clock_times
from learning.slots.cues.hours import SLOT_HOURS, spread
from learning.slots.cues.lexicon import ROW_OF_WORD, Kind, Row
from learning.slots.phrases import Phrases, Spellings

# How often a bare hour means a.m. in diaries. One written with a colon is nearly always by the 24-hour clock.
_BEFORE_NOON = {
    0: 0.3,
    1: 0.45,
    2: 0.5,
    3: 0.5,
    4: 0.35,
    5: 0.4,
    6: 0.55,
    7: 0.65,
    8: 0.65,
    9: 0.7,
    10: 0.75,
    11: 0.7,
}
_AS_WRITTEN = 0.93
_CLOCK_TRUST = 0.97
_TAUGHT_TRUST = 0.98
_CLOCK_SIGN = re.compile(r"時|:|^[ap]m?$", re.IGNORECASE)


@dataclass(frozen=True)
class Cues:
    """In reading order. Cue i is the tokens from `starts[i]` up to `ends[i]`, in sentence `rows[i]`.

    `hours[i]` shares 1 among the 24 hours. `trust[i]` is 0 for a word that tells no time. `minutes[i]` is
    that of a clock time. A `mentioned` cue belongs to a thing or an inner clause, and an `overruled` one yields to
    another in its sentence.
    """

    rows: NDArray[np.int32]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    kinds: NDArray[np.intp]
    hours: Floats
    trust: Floats
    minutes: NDArray[np.intp]
    mentioned: Mask
    overruled: Mask

    @classmethod
    def of(cls, **found: NDArray[Any]) -> "Cues":
        """Cues that have no roles yet."""
        nowhere = np.zeros(len(found["rows"]), bool)
        return cls(**found, mentioned=nowhere, overruled=nowhere)

    def __len__(self) -> int:
        return len(self.rows)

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
        return known._replace(kind=Kind.PLAIN if known.kind == Kind.PLAIN else Kind.MEAL, trust=_TAUGHT_TRUST)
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


def _clock_hours(time: ClockTime, written: str) -> Floats:
    hours, hour = np.zeros(24, np.float32), time.hours[0] % 12
    share = _AS_WRITTEN if hour and ":" in written else _BEFORE_NOON[hour]
    hours[time.hours[0]] += share
    hours[time.hours[-1]] += 1 - share
    return hours


def _clock_cues(spellings: Spellings, texts: list[str]) -> Cues:
    tokens = spellings.tokens
    signs = token_mask(tokens, lambda token: bool(_CLOCK_SIGN.search(token.surface)))
    places, hours, minutes = [], [], []
    for row in np.unique(tokens.rows[signs]).tolist():
        text = unicodedata.normalize("NFKC", texts[row])
        start = done = 0  # tokens hold no white space, so offsets count the other characters
        for time in find_clock_times(text):
            start, done = start + len("".join(text[done : time.start].split())), time.start
            places.append((row, start, start + len(text[done : time.end].replace(" ", ""))))
            hours.append(_clock_hours(time, text[time.start : time.end]))
            minutes.append(time.minute)
    rows, first, last = np.array(places, dtype=np.intp).reshape(-1, 3).T
    reach = np.concatenate([[0], np.cumsum(spellings.lengths[tokens.ids])])
    origin, limit = reach[tokens.offsets[rows]], tokens.offsets[rows + 1]
    return Cues.of(
        rows=rows.astype(np.int32),
        starts=np.minimum(np.searchsorted(reach, origin + first, "right") - 1, limit - 1),
        ends=np.minimum(np.searchsorted(reach, origin + last), limit),
        kinds=np.full(len(rows), Kind.CLOCK),
        hours=np.array(hours, np.float32).reshape(-1, 24),
        trust=np.full(len(rows), _CLOCK_TRUST, np.float32),
        minutes=np.array(minutes, np.intp),
    )


def find_cues(spellings: Spellings, texts: list[str], word_labels: Mapping[str, int]) -> Cues:
    """`word_labels` overrule the lexicon."""
    lexicon = _lexicon(tuple(word_labels.items()))
    starts, ends, phrases = lexicon.phrases.find(spellings)
    words = Cues.of(
        rows=spellings.tokens.rows[starts],
        starts=starts,
        ends=ends,
        kinds=lexicon.kinds[phrases],
        hours=lexicon.hours[phrases],
        trust=lexicon.trust[phrases],
        minutes=np.zeros_like(starts),
    )
    clocks = _clock_cues(spellings, texts)
    in_a_clock = starts < np.concatenate([[0], clocks.ends])[np.searchsorted(clocks.starts, starts, "right")]
    words = words.take(~(in_a_clock & (words.trust > 0)) & (words.kinds != Kind.NOTHING))
    both = Cues(*(np.concatenate([getattr(words, f.name), getattr(clocks, f.name)]) for f in fields(Cues)))
    return both.take(np.argsort(both.starts, kind="stable"))
