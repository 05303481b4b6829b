"""The first stage of `best`: SVMs and naive Bayes that score a sentence by itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from learning.labels import NON_EVENT, UNKNOWN
from learning.metrics import group_folds
from learning.slots.features import Features
from learning.slots.hashing import Floats, Vocabulary
from learning.slots.linear import Linear
from learning.slots.meaning import DIMENSIONS
from learning.slots.naive_bayes import EMNaiveBayes
from learning.slots.reading import Reading
from learning.slots.svm import fit_svms
from learning.text.tokens import renumber

EVENT, TIMED, SLOT_MARGINS = 0, 1, slice(2, 6)
_FOLDS = 4
_EVENT_COST, _TIME_COST = 0.15, 0.075
_SVM_STEPS = 22  # the margins settle long before the weights do
# The first labels correct an earlier model gently: this many count half as much as they would afresh.
_CAUTION = 500
_CUE_WEIGHT = 0.5  # of an unlabelled sentence that a cue times, against a labelled one


class Scores(NamedTuple):
    """The SVMs' margins (event, timed, each slot), and naive Bayes' log odds of each slot."""

    margins: Floats
    odds: Floats


@dataclass(frozen=True)
class SentenceModel:
    """`vector_weights` are the SVMs' weights on the sentence vector."""

    svms: Linear
    vector_weights: Floats
    bayes: Linear

    @classmethod
    def empty(cls) -> "SentenceModel":
        return cls(Linear.empty(6), np.zeros((DIMENSIONS, 6), np.float32), Linear.empty(4))

    def scores(self, features: Features) -> Scores:
        margins = self.svms.scores(features.bags) + features.vectors @ self.vector_weights
        return Scores(margins, self.bayes.scores([features.words]))

    def adapted(
        self, reading: Reading, features: Features, labels: NDArray[np.int8]
    ) -> tuple["SentenceModel", Scores]:
        """This model corrected by the labels, and each row's scores by one that saw no label of its entry."""
        fold = _folds(reading, labels)
        count = np.sum(labels >= 0)
        boldness = count / (count + _CAUTION) if self.vector_weights.any() else 1.0
        earlier = self.scores(features)
        vocabulary, weights, margins = _fit_svms(features, labels, fold, earlier.margins, boldness)
        words, word_weights, odds = _fit_bayes(reading, features, labels, fold)
        model = SentenceModel(
            self.svms.plus(vocabulary, weights[:-DIMENSIONS]),
            self.vector_weights + weights[-DIMENSIONS:],
            self.bayes.plus(words, word_weights),
        )
        return model, Scores(earlier.margins + margins, earlier.odds + odds)

    def arrays(self) -> dict[str, NDArray[Any]]:
        return self.svms.arrays("svms") | self.bayes.arrays("bayes") | {"vector_weights": self.vector_weights}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "SentenceModel":
        return cls(
            Linear.from_arrays("svms", arrays), arrays["vector_weights"], Linear.from_arrays("bayes", arrays)
        )


def _folds(reading: Reading, labels: NDArray[np.int8]) -> NDArray[np.intp]:
    """Each row's fold. Entries with no labels get `_FOLDS`, the number of the model that has all labels."""
    parsed = reading.parsed
    entries = parsed.entry[labels >= 0]
    fold = np.full(len(parsed.documents), _FOLDS)
    fold[entries] = 0
    for number, (_, test) in enumerate(group_folds(entries, _FOLDS)):
        fold[entries[test]] = number
    return fold[parsed.entry]


def _fit_svms(
    features: Features, labels: NDArray[np.int8], fold: NDArray[np.intp], offsets: Floats, boldness: float
) -> tuple[Vocabulary, Floats, Floats]:
    rows = np.flatnonzero(labels >= 0)
    vocabulary = Vocabulary.of([bag.where(labels >= 0) for bag in features.bags], fewest=2)
    blocks = [vocabulary.block(bag.where(fold < _FOLDS)) for bag in features.bags]
    sparse = sum((block[rows] for block in blocks[1:]), blocks[0][rows])
    x, answers = hstack([sparse, csr_array(features.vectors[rows])], format="csr"), labels[rows]
    trains = fold[rows, None] != np.arange(_FOLDS + 1)
    problems = [
        (answers >= 0, answers != NON_EVENT, _EVENT_COST),
        (answers != NON_EVENT, answers < UNKNOWN, _TIME_COST),
    ]
    problems += [(answers < UNKNOWN, answers == slot, _TIME_COST) for slot in range(UNKNOWN)]
    weights = np.zeros((_FOLDS + 1, x.shape[1], len(problems)), np.float32)
    for i, (used, positive, cost) in enumerate(problems):
        part = x[used]
        columns, indices = renumber(part.indices)
        part = csr_array((part.data, indices, part.indptr), shape=(part.shape[0], len(columns)))
        signs = np.where(positive[used, None], 1, -1) * np.ones_like(trains[used])
        weights[:, columns, i] = fit_svms(
            part, signs, boldness * cost * trains[used], offsets[rows[used], i, None], _SVM_STEPS
        ).T
    margins = np.zeros_like(offsets)
    for number in range(_FOLDS):
        held = np.flatnonzero(fold == number)
        by_words = sum(block[held] @ weights[number, :-DIMENSIONS] for block in blocks)
        margins[held] = by_words + features.vectors[held] @ weights[number, -DIMENSIONS:]
    return vocabulary, weights[_FOLDS], margins


def _fit_bayes(
    reading: Reading, features: Features, labels: NDArray[np.int8], fold: NDArray[np.intp]
) -> tuple[Vocabulary, Floats, Floats]:
    """From timed labels, from unlabelled sentences that a cue times, and by EM from the other sentences."""
    unlabelled, timed = (labels < 0) & reading.parsed.body, (labels >= 0) & (labels < UNKNOWN)
    shares = _CUE_WEIGHT * reading.own_slots * unlabelled[:, None]
    shares[timed] = np.eye(UNKNOWN)[labels[timed]]
    taught = shares.sum(axis=1) > 0
    vocabulary = Vocabulary.of([features.words.where(taught)], fewest=2)
    x = vocabulary.block(features.words)
    rest, odds = x[unlabelled & ~taught], np.zeros_like(shares)
    for number in range(_FOLDS + 1):
        used = taught & ((fold != number) | (number == _FOLDS))
        bayes = EMNaiveBayes(UNKNOWN, alpha=1.5, beta=0.5, unlabelled_weight=0.01, max_iter=2)
        bayes.fit_shares(x[used], shares[used], rest)
        # A word that no timed sentence holds says nothing, rather than favouring the rarest slot.
        weights = (bayes.word_log_odds() * (x[used].sum(axis=0) > 0)[:, None]).astype(np.float32)
        odds[fold == number] = x[fold == number] @ weights
    return vocabulary, weights, odds
