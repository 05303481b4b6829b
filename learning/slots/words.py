"""Time-associated words: the words that go with each slot."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.labels import UNKNOWN
from learning.predictions import Predictions
from learning.slots.cues import SLOT_OF_HOUR, spread
from learning.slots.hashing import hash_strings
from learning.slots.lexicon import ROW_OF_WORD, Kind
from learning.slots.model import SlotModel, usable_labels, usable_words
from learning.slots.paper import PaperModel
from learning.slots.phrases import Spellings, phrase_keys
from learning.slots.word_uses import Uses, best_uses, paper_uses
from learning.text.parsed import Parsed

_NAMES_A_TIME = re.compile("[朝昼夕夜晩]")
_PRIOR = 5  # entries' worth of belief that a word goes with no slot, or partly with the lexicon's
_LEXICON_SHARE = 0.3
_WRITER_DAMPING = 0.3
_UNTIMED_WEIGHT = 0.1  # of an event at an unknown time, against one in another slot
_STANDARD_ERRORS = 2
_WEAKEST_CUE, _WEAKEST_WORD = 0.35, 0.48
_EXAMPLES = 3
_SEVERAL_WRITERS = 4
Shares = NDArray[np.float64]


class TimeWord(NamedTuple):
    """`p` is P(slot | word). A `plain` word names its time of day, as 朝 and 夕食 do. `examples` are rows."""

    slot: int
    word: str
    p: float
    entries: int
    writers: int
    plain: bool
    examples: tuple[int, ...]


class _Groups(NamedTuple):
    """A word's uses by entry or writer: each member's group, and each group's first member and word."""

    of: NDArray[np.intp]
    first: NDArray[np.intp]
    words: NDArray[np.intp]

    @classmethod
    def by(cls, words: NDArray[np.intp], others: NDArray[np.integer]) -> "_Groups":
        _, first, of = np.unique(
            words * (others.max(initial=0) + 1) + others, return_index=True, return_inverse=True
        )
        return cls(of, first, words[first])


def _sums(groups: NDArray[np.intp], values: NDArray[np.generic], count: int = 0) -> Shares:
    return np.column_stack([np.bincount(groups, column, count) for column in values.T]).astype(float)


def _damped(shares: Shares, power: float) -> Shares:
    return shares / np.maximum(shares[:, :UNKNOWN].sum(axis=1, keepdims=True), 1) ** power


def _sentence_shares(labels: NDArray[np.int8], predictions: Predictions) -> Shares:
    """How much each sentence counts for each slot and for unknown: by its label, else by its prediction."""
    shares = predictions.probabilities[:, : UNKNOWN + 1].astype(float)
    shares[predictions.predicted >= UNKNOWN, :UNKNOWN] = 0
    shares[labels >= 0] = np.eye(UNKNOWN + 2)[labels[labels >= 0], : UNKNOWN + 1]
    return shares


def _expected(names: list[str]) -> Shares:
    """What the lexicon expects of each word: its slots times its trust."""
    expected = np.zeros((len(names), UNKNOWN))
    for i, name in enumerate(names):
        if (row := ROW_OF_WORD.get(name)) and row.trust:
            expected[i] = row.trust * spread(row.first, row.end) @ SLOT_OF_HOUR
    return expected


def _strengths(
    uses: Uses, shares: Shares, entries: _Groups, writers: _Groups, fewest_writers: int
) -> tuple[Shares, Shares]:
    """P(slot | word), and its lower bound to rank by, which is 0 where the support is too thin.

    An entry counts once at most, and a writer's entries less and less, so no habit makes a word.
    """
    count, expected = len(uses.names), _expected(uses.names)
    by_entry = _damped(_sums(entries.of, shares[uses.rows]), 1)
    by_writer = _damped(_sums(writers.of, by_entry), _WRITER_DAMPING)
    counts = _sums(writers.words, by_writer, count)
    total = counts[:, :UNKNOWN].sum(axis=1, keepdims=True) + _UNTIMED_WEIGHT * counts[:, UNKNOWN:] + _PRIOR
    prior = _LEXICON_SHARE * expected
    prior += (1 - prior.sum(axis=1, keepdims=True)) / UNKNOWN
    p = (counts[:, :UNKNOWN] + _PRIOR * prior) / total
    in_entries = _sums(entries.words, by_entry[:, :UNKNOWN] > 0.3, count)
    by_writers = _sums(writers.words, by_writer[:, :UNKNOWN] > 0.3, count)
    cue = (expected > 0.1) & (in_entries > 0) & (p >= _WEAKEST_CUE)
    learned = (in_entries > 1) & (by_writers >= fewest_writers) & (p >= _WEAKEST_WORD)
    return p, (cue | learned) * np.maximum(p - _STANDARD_ERRORS * np.sqrt(p * (1 - p) / total), p / 100)


def _is_plain(word: str) -> bool:
    return bool(_NAMES_A_TIME.search(word)) or (word in ROW_OF_WORD and ROW_OF_WORD[word].kind == Kind.PLAIN)


def time_words(
    model: SlotModel,
    parsed: Parsed,
    labels: NDArray[np.integer],
    predictions: Predictions,
    word_labels: Mapping[str, int] = {},
    limit: int = 100,
) -> list[TimeWord]:
    """Up to `limit` words for each slot, best first. A person's words lead; rejected ones are left out."""
    taught, shares = usable_words(word_labels), _sentence_shares(usable_labels(parsed, labels), predictions)
    find = paper_uses if isinstance(model, PaperModel) else best_uses
    uses = find(Spellings(parsed.tokens), parsed.body, list(taught))
    authors, author_of = np.unique([document.author for document in parsed.documents], return_inverse=True)
    entries = _Groups.by(uses.words, parsed.entry[uses.rows])
    writers = _Groups.by(entries.words, author_of[parsed.entry[uses.rows[entries.first]]])
    entry_counts, writer_counts = (
        np.bincount(g.words, minlength=len(uses.names)) for g in (entries, writers)
    )
    if isinstance(model, PaperModel):
        keys = phrase_keys(hash_strings(uses.names))
        p = model.word_probabilities(keys).astype(float)
        rank = p * ((model.slots.vocabulary.columns(keys) > 0) & (entry_counts > 0))[:, None]
    else:
        p, rank = _strengths(uses, shares, entries, writers, 2 if len(authors) >= _SEVERAL_WRITERS else 1)
    slots = p.argmax(axis=1)
    scores = rank[np.arange(len(slots)), slots]
    slots[: len(taught)] = list(taught.values())  # a person's words are the first names
    scores[: len(taught)] += 2
    found = []
    for slot in range(UNKNOWN):
        listed = np.flatnonzero((slots == slot) & (scores > 0))
        for i in listed[np.argsort(-scores[listed], kind="stable")][:limit].tolist():
            name, rows = uses.names[i], uses.rows[slice(*np.searchsorted(uses.words, [i, i + 1]))]
            examples = tuple(rows[np.argsort(-shares[rows, slot], kind="stable")[:_EXAMPLES]].tolist())
            support = int(entry_counts[i]), int(writer_counts[i])
            found.append(TimeWord(slot, name, float(p[i, slot]), *support, _is_plain(name), examples))
    return found
