"""The pipeline of Noro et al.: an event SVM, the time-unknown filter, then naive Bayes with EM."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from learning import modelfile
from learning.labels import NON_EVENT, UNKNOWN
from learning.metrics import binary_scores, group_folds
from learning.predictions import Predictions, Reason
from learning.slots.hashing import Bag, Floats, Keys, Vocabulary, keys, token_mask
from learning.slots.linear import Linear
from learning.slots.naive_bayes import EMNaiveBayes, above_zero, softmax
from learning.slots.paper_features import bias, event_features, filter_features, is_word, word_features
from learning.slots.phrases import Phrases, Spellings, phrase_keys
from learning.slots.reasons import entries_of, weightiest_words
from learning.slots.svm import fit_svms
from learning.text.parsed import Parsed

# The first value of each wins a tie, and stands when there are too few entries to cross-validate.
_COSTS = (0.1, 0.03, 0.3, 1.0)
_EM_SETTINGS = ((0.01, 1.0), *product((0.01, 0.1, 1.0), (0.1, 0.5)), (0.1, 1.0))
_TUNED = (("event_c", "event_slope"), ("filter_c", "filter_slope"), ("lambda", "beta"))
_TUNING_FOLDS = 3
_SLOPES = np.linspace(0.5, 6, 23, dtype=np.float32)
# A person's label on a word, as log odds for its slot and as a margin of the filter.
_TAUGHT_ODDS, _TAUGHT_MARGIN = 6.0, 2.0


def fit_svm(
    bags: Sequence[Bag],
    used: NDArray[np.bool_],
    positive: NDArray[np.bool_],
    entry: NDArray[np.integer],
    tuned: tuple[float, float] | None = None,
) -> tuple[Linear, tuple[float, float]]:
    """An SVM on the `used` rows, its C and the slope that turns its margins into log odds.

    Unless `tuned` gives those two, C is the one with the best cross-validated F1.
    """
    vocabulary = Vocabulary.of([bag.where(used) for bag in bags])
    x, signs = vocabulary.matrix(bags)[used], np.where(positive[used, None], 1, -1).astype(np.float32)
    if not tuned:
        margins = np.zeros((len(signs), len(_COSTS)), np.float32)
        for train, test in group_folds(entry[used], _TUNING_FOLDS):
            ones = np.ones_like(margins[train])
            margins[test] = x[test] @ fit_svms(x[train], signs[train] * ones, ones * _COSTS)
        best = int(np.argmax([binary_scores(positive[used], column > 0).f1 for column in margins.T]))
        losses = np.logaddexp(0, -signs * margins[:, best, None] * _SLOPES).sum(axis=0) + (_SLOPES - 2) ** 2
        tuned = _COSTS[best], float(_SLOPES[losses.argmin()])
    weights = fit_svms(x, signs, np.full_like(signs, tuned[0]))
    return Linear.of(vocabulary.keys, tuned[1] * weights[1:]), tuned


def _tune_em(
    x: csr_array, y: NDArray[np.int8], rest: csr_array, entry: NDArray[np.integer], classes: int
) -> tuple[float, float]:
    right = np.zeros(len(_EM_SETTINGS))
    for train, test in group_folds(entry, _TUNING_FOLDS):
        for i, (weight, beta) in enumerate(_EM_SETTINGS):
            bayes = EMNaiveBayes(classes, beta=beta, unlabelled_weight=weight)
            bayes.fit_shares(x[train], np.eye(classes)[y[train]], rest)
            right[i] += np.sum(bayes.predict(x[test]) == y[test])
    return _EM_SETTINGS[int(right.argmax())]


def fit_bayes(
    bags: Sequence[Bag],
    labels: NDArray[np.int8],
    parsed: Parsed,
    classes: int = 4,
    tuned: tuple[float, float] | None = None,
) -> tuple[Linear, tuple[float, float]]:
    """Naive Bayes for the first `classes` answers, and its λ and β: cross-validated unless given.

    Scored on `bags` and `bias`, it gives log P(c) + Σ log P(w|c), less a constant for each sentence.
    """
    used, unlabelled = (labels >= 0) & (labels < classes), (labels < 0) & parsed.body
    if tuned and not tuned[0]:
        unlabelled[:] = False  # without EM, their words would only dilute the smoothing
    vocabulary = Vocabulary.of([bag.where(used | unlabelled) for bag in bags])
    every = vocabulary.matrix(bags)[:, 1:]  # column 0 is no word
    x, rest = every[used], every[unlabelled]
    tuned = tuned or _tune_em(x, labels[used], rest, parsed.entry[used], classes)
    bayes = EMNaiveBayes(classes, beta=tuned[1], unlabelled_weight=tuned[0])
    bayes.fit_shares(x, np.eye(classes)[labels[used]], rest)
    words = bayes.word_log_odds()
    prior = np.vstack([np.zeros(classes), bayes.class_log_prior_])
    return Linear.of(vocabulary.keys, words).plus(Vocabulary(bias(1).keys[0]), prior), tuned


def _either(odds: Floats) -> Floats:
    return softmax(np.column_stack([odds, np.zeros_like(odds)]))


@dataclass(frozen=True)
class PaperModel:
    method: ClassVar[str] = "paper"
    event: Linear
    timed: Linear
    slots: Linear
    word_labels: Mapping[str, int]
    tuned: Mapping[str, float]

    def word_probabilities(self, words: Keys) -> Floats:
        """Equation 9."""
        return softmax(self.slots.lookup(words) + self.slots.scores([bias(1)]))

    def _taught(self, spellings: Spellings) -> tuple[Floats, NDArray[np.bool_]]:
        """For each token, the slot that a person gave the word it begins, and whether they rejected it."""
        count = len(spellings.tokens.ids)
        slots = np.zeros((count, UNKNOWN + 1), np.float32)
        if self.word_labels:
            starts, _, words = Phrases(list(self.word_labels)).find(spellings)
            slots[starts, np.array(list(self.word_labels.values()))[words]] = 1
        return slots[:, :UNKNOWN], slots[:, UNKNOWN] > 0

    def _token_odds(self, spellings: Spellings) -> Floats:
        """Each token's share in the log odds of each slot."""
        taught, rejected = self._taught(spellings)
        counted = token_mask(spellings.tokens, is_word) & ~rejected & ~taught.any(axis=1)
        learned = self.slots.lookup(phrase_keys(spellings.base))[spellings.tokens.ids]
        return learned * counted[:, None] + _TAUGHT_ODDS * taught

    def predict(self, parsed: Parsed) -> Predictions:
        spellings, count = Spellings(parsed.tokens), len(parsed)
        tokens = parsed.tokens
        by_sentence = csr_array(
            (np.ones(len(tokens.ids), np.float32), np.arange(len(tokens.ids)), tokens.offsets),
            shape=(count, len(tokens.ids)),
        )
        taught = by_sentence @ self._taught(spellings)[0].sum(axis=1)
        event = _either(self.event.scores(event_features(spellings, parsed.texts)))
        timed = _either(
            self.timed.scores(filter_features(spellings))
            + _TAUGHT_MARGIN * self.tuned["filter_slope"] * taught[:, None]
        )
        slots = softmax(by_sentence @ self._token_odds(spellings) + self.slots.scores([bias(count)]))
        # Each stage is kept off zero by itself, so that the conditional probabilities keep its decision.
        event, timed, slots = (above_zero(p) for p in (event, timed, slots))
        joint = np.column_stack([event[:, :1] * timed[:, :1] * slots, event[:, 0] * timed[:, 1], event[:, 1]])
        predicted = np.where(
            event[:, 0] > 0.5, np.where(timed[:, 0] > 0.5, slots.argmax(axis=1), UNKNOWN), NON_EVENT
        )
        return Predictions(joint.astype(np.float32), predicted.astype(np.int8))

    def explain(self, parsed: Parsed, rows: Sequence[int] | NDArray[np.integer]) -> list[Reason]:
        if not len(rows):
            return []
        parsed, asked = entries_of(parsed, rows)
        spellings, tokens = Spellings(parsed.tokens), parsed.tokens
        event = self.event.lookup(keys("word", spellings.base))[tokens.ids]
        weights = np.column_stack([self._token_odds(spellings), event, -event])
        predicted = self.predict(parsed).predicted
        spans = ((row, slice(*tokens.offsets[row : row + 2])) for row in asked.tolist())
        return [Reason(weightiest_words(parsed, row, weights[span, predicted[row]])) for row, span in spans]

    def to_bytes(self) -> bytes:
        settings = {"method": self.method, "word_labels": dict(self.word_labels), "tuned": dict(self.tuned)}
        arrays = self.event.arrays("event") | self.timed.arrays("timed") | self.slots.arrays("slots")
        return modelfile.pack("slots", settings, arrays)

    @classmethod
    def restore(cls, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> "PaperModel":
        event, timed, slots = (Linear.from_arrays(name, arrays) for name in ("event", "timed", "slots"))
        return cls(event, timed, slots, settings["word_labels"], settings["tuned"])


def fit_paper(
    parsed: Parsed,
    labels: NDArray[np.int8],
    word_labels: Mapping[str, int],
    tuned: Mapping[str, float] | None,
    progress: Callable[[float], None],
) -> PaperModel:
    known = [(tuned[a], tuned[b]) if tuned else None for a, b in _TUNED]
    spellings, is_event = Spellings(parsed.tokens), (labels >= 0) & (labels != NON_EVENT)
    event, first = fit_svm(
        event_features(spellings, parsed.texts), labels >= 0, is_event, parsed.entry, known[0]
    )
    progress(0.4)
    timed, second = fit_svm(filter_features(spellings), is_event, labels < UNKNOWN, parsed.entry, known[1])
    progress(0.6)
    slots, third = fit_bayes([word_features(spellings)], labels, parsed, tuned=known[2])
    chosen = dict(zip(sum(_TUNED, ()), (*first, *second, *third), strict=True))
    return PaperModel(event, timed, slots, word_labels, chosen)
