"""How strongly the sentences that use a word tie it to each slot."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.labels import (
    NON_EVENT,
    SLOT_ANSWERS,
    SLOT_COLUMNS,
    UNKNOWN,
    Labels,
    SentenceAnswer,
    is_labelled,
    is_timed,
)
from learning.predictions import Predictions
from learning.slots.word_uses import Uses
from learning.text.parsed import Parsed

Shares = NDArray[np.float64]  # a column for each answer, or for each slot

_PRIOR_ENTRIES = 4  # so many entries' worth of belief that a word goes with no slot
_LEXICON_SHARE = 0.3  # of that belief, which follows the lexicon instead
_WRITER_DAMPING = 0.5
_UNTIMED_WEIGHT = 0.02  # of an event at an unknown time, against one in another slot
_STANDARD_ERRORS = 3
_WITNESS = 0.3  # the share from which an entry or a writer counts as having used a word in a slot
_SEVERAL_WRITERS = 4
_FEWEST_ENTRIES = 3
_WEAKEST_CUE, _WEAKEST_WORD = 0.35, 0.45
# Evening has two hours, so that hardly any word has most of its uses there. It is enough to have three times its share.
_ENOUGH_LIFT = 3
# Of a word that is mostly said of no event, the few timed uses are chance.
_FEWEST_EVENTS = 0.35


class Groups(NamedTuple):
    """A word's uses by entry or writer: each member's group, and each group's first member and word."""

    of: NDArray[np.intp]
    first: NDArray[np.intp]
    words: NDArray[np.intp]

    @classmethod
    def by(cls, words: NDArray[np.intp], others: NDArray[np.integer]) -> "Groups":
        pairs = words * (others.max(initial=0) + 1) + others
        _, first, of = np.unique(pairs, return_index=True, return_inverse=True)
        return cls(of, first, words[first])


def _sums(groups: NDArray[np.intp], values: NDArray[np.generic], count: int = 0) -> Shares:
    return np.column_stack([np.bincount(groups, column, count) for column in values.T]).astype(float)


def _damped(shares: Shares, power: float) -> Shares:
    return shares / np.maximum(shares[:, SLOT_COLUMNS].sum(axis=1, keepdims=True), 1) ** power


def sentence_shares(labels: Labels, predictions: Predictions) -> Shares:
    """How much each sentence counts for each answer: by its label, else by its prediction."""
    shares = predictions.probabilities.astype(float)
    shares[~is_timed(predictions.predicted), SLOT_COLUMNS] = 0
    shares[is_labelled(labels)] = np.eye(len(SentenceAnswer))[labels[is_labelled(labels)]]
    return shares


class WordEvidence:
    """An entry counts once at most, and a writer's entries less and less, so that no habit makes a word."""

    def __init__(self, parsed: Parsed, uses: Uses, shares: Shares) -> None:
        authors, author_of = np.unique(
            [document.author for document in parsed.documents], return_inverse=True
        )
        self._uses, self._shares, self._count = uses, shares, len(uses.names)
        self._fewest_writers = 2 if len(authors) >= _SEVERAL_WRITERS else 1
        self._entries = Groups.by(uses.words, parsed.entry[uses.rows])
        self._writers = Groups.by(
            self._entries.words, author_of[parsed.entry[uses.rows[self._entries.first]]]
        )
        self.entries = np.bincount(self._entries.words, minlength=self._count)
        self.writers = np.bincount(self._writers.words, minlength=self._count)

    def strengths(self, expected: Shares) -> tuple[Shares, Shares]:
        """P(slot | word), and its lower bound to rank by, which is 0 where the support is too thin.

        `expected` is what the lexicon says of each word.
        """
        of_uses = self._shares[self._uses.rows]
        by_entry = _damped(_sums(self._entries.of, of_uses), 1)
        by_writer = _damped(_sums(self._writers.of, by_entry), _WRITER_DAMPING)
        counts = _sums(self._writers.words, by_writer, self._count)
        total = counts[:, SLOT_COLUMNS].sum(axis=1) + _UNTIMED_WEIGHT * counts[:, UNKNOWN] + _PRIOR_ENTRIES
        prior = _LEXICON_SHARE * expected
        prior += (1 - prior.sum(axis=1, keepdims=True)) / len(SLOT_ANSWERS)
        p = (counts[:, SLOT_COLUMNS] + _PRIOR_ENTRIES * prior) / total[:, None]

        in_entries = _sums(self._entries.words, by_entry[:, SLOT_COLUMNS] > _WITNESS, self._count)
        by_writers = _sums(self._writers.words, by_writer[:, SLOT_COLUMNS] > _WITNESS, self._count)
        events = np.bincount(self._uses.words, 1 - of_uses[:, NON_EVENT], self._count)
        tells_events = events >= _FEWEST_EVENTS * np.bincount(self._uses.words, minlength=self._count)
        timed = self._shares[:, SLOT_COLUMNS].sum(axis=0) + 1
        enough = np.maximum(_ENOUGH_LIFT * timed / timed.sum(), 1 / len(SLOT_ANSWERS))
        is_cue = (expected > 0.1) & (in_entries > 0) & (p >= np.minimum(_WEAKEST_CUE, enough))
        is_learned = (in_entries >= _FEWEST_ENTRIES) & (by_writers >= self._fewest_writers)
        is_learned &= tells_events[:, None] & (p >= np.minimum(_WEAKEST_WORD, enough))
        bound = p - _STANDARD_ERRORS * np.sqrt(p * (1 - p) / total[:, None])
        return p, (is_cue | is_learned) * np.maximum(bound, p / 100)

    def examples(self, word: int, slot: int, most: int) -> tuple[int, ...]:
        """The rows that tie the word to the slot most surely."""
        rows = self._uses.rows[slice(*np.searchsorted(self._uses.words, [word, word + 1]))]
        return tuple(rows[np.argsort(-self._shares[rows, slot], kind="stable")[:most]].tolist())
