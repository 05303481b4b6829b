"""Trains `best`, from scratch or as a correction of the starter."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Floats, Vocabulary
from learning.estimators.folds import fold_numbers
from learning.estimators.svm import fit_svm
from learning.labels import SLOT_ANSWERS, Labels, Mask, is_labelled, is_timed
from learning.method import Training
from learning.slots.best.context import Context
from learning.slots.best.context_model import UNTRAINED, Precisions
from learning.slots.best.examples import Problem, event_problem, timed_problem, with_pseudo_labels
from learning.slots.best.features import Features, sentence_features
from learning.slots.best.model import BestModel
from learning.slots.best.sentence_model import EVENT, SVMS, TIMED, Scores, SentenceModel
from learning.slots.best.vectors import DIMENSIONS
from learning.slots.cues import Reading
from learning.slots.labels import require_both_classes, usable_labels, usable_words
from learning.text.parsed import Parsed

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FOLDS = 4
_NO_FOLD = -1
_EVENT_C, _TIMED_C = 0.12, 0.07
_MOST_ROWS = 30_000  # for one SVM, to bound its memory; each fold draws its own
_LABELS_AT_ONCE = 2 * _MOST_ROWS  # parts of under 15,000 labels would cost accuracy
# The first labels correct the starter gently: this many count half as much as they would afresh.
_LABELS_FOR_HALF_WEIGHT = 500
_CUE_WEIGHT = 0.5  # of an unlabelled sentence that a cue times, against a labelled one
_UNTRAINED_PRECISION = Precisions(event=3, timed=3, slot=3)
# The queue's choice of sentences skews the share of events most, and the slots least.
_STARTER_PRECISION = Precisions(event=100, timed=20, slot=6)


class _Strength(NamedTuple):
    """How far labels move a model: factors on the SVMs' C and on naive Bayes' odds, and the second stage's prior."""

    svms: float
    bayes: float
    precision: Precisions


class _SvmInputs(NamedTuple):
    """The sparse features are the sum of `blocks`, which is never made whole, to save memory."""

    vocabulary: Vocabulary
    blocks: "list[csr_array]"
    vectors: Floats

    @classmethod
    def of(cls, features: Features, used: Mask) -> "_SvmInputs":
        vocabulary = Vocabulary.of([bag.where(used) for bag in features.bags], fewest=2)
        return cls(vocabulary, [vocabulary.block(bag) for bag in features.bags], features.vectors)

    def of_rows(self, rows: NDArray[np.intp]) -> "csr_array":
        from scipy.sparse import csr_array, hstack

        first, *others = (block[rows] for block in self.blocks)
        return hstack([sum(others, first), csr_array(self.vectors[rows])], format="csr")

    def times(self, weights: Floats) -> Floats:
        sparse, dense = weights[:-DIMENSIONS], weights[-DIMENSIONS:]
        return sum((block @ sparse for block in self.blocks), self.vectors @ dense)


def _folds(parsed: Parsed, labels: Labels) -> NDArray[np.intp]:
    """Each row's fold. An entry with no label is in none."""
    entries = parsed.entry[is_labelled(labels)]
    fold = np.full(len(parsed.documents), _NO_FOLD)
    fold[entries] = fold_numbers(entries, _FOLDS)
    return fold[parsed.entry]


def _fit_svms(
    inputs: _SvmInputs, labels: Labels, event: Problem, fold: NDArray[np.intp], offsets: Floats, scale: float
) -> tuple[Floats, Floats]:
    """The mean of the folds' weights, which end in those of the vectors, and the out-of-fold margins."""
    rng = np.random.default_rng(0)
    problems = {EVENT: (event, _EVENT_C), TIMED: (timed_problem(labels), _TIMED_C)}
    weights = np.zeros((_FOLDS, len(inputs.vocabulary) + DIMENSIONS, len(SVMS)), np.float32)
    for number in range(_FOLDS):
        for svm, ((used, positive, row_weights), c) in problems.items():
            rows = rng.permutation(np.flatnonzero(used & (fold != number)))[:_MOST_ROWS]
            weights[number, :, svm] = fit_svm(
                inputs.of_rows(rows),
                positive[rows],
                scale * c,
                weights=row_weights[rows],
                offsets=offsets[rows, svm],
            )
    mean, margins = weights.mean(axis=0), np.zeros_like(offsets)
    for number, fitted in (*enumerate(weights), (_NO_FOLD, mean)):
        held = fold == number
        margins[held] = inputs.times(fitted)[held]
    return mean, margins


def _fit_bayes(
    reading: Reading, features: Features, labels: Labels, fold: NDArray[np.intp]
) -> tuple[Vocabulary, Floats, Floats]:
    """Each word's log odds, and the sentences' out of fold.

    It learns from timed labels, from unlabelled sentences that a cue times, and by EM from the other sentences.
    """
    from learning.estimators.naive_bayes import EMNaiveBayes

    unlabelled, timed = ~is_labelled(labels) & reading.parsed.body, is_timed(labels)
    shares = _CUE_WEIGHT * reading.own_slots * unlabelled[:, None]
    shares[timed] = np.eye(len(SLOT_ANSWERS))[labels[timed]]
    has_slot = shares.sum(axis=1) > 0
    vocabulary = Vocabulary.of([features.words.where(has_slot)], fewest=2)
    x = vocabulary.block(features.words)
    rest, odds = x[unlabelled & ~has_slot], np.zeros_like(shares)
    for number in (*range(_FOLDS), _NO_FOLD):
        used = has_slot & ((fold != number) | (number == _NO_FOLD))
        bayes = EMNaiveBayes(alpha=1.5, beta=0.5, unlabelled_weight=0.01, max_iter=2)
        bayes.fit_soft_labels(x[used], shares[used], rest)
        # A word that no timed sentence holds says nothing, rather than favouring the rarest slot.
        weights = (bayes.word_log_odds() * (x[used].sum(axis=0) > 0)[:, None]).astype(np.float32)
        odds[fold == number] = x[fold == number] @ weights
    return vocabulary, weights, odds


def _corrected(
    earlier: BestModel, reading: Reading, labels: Labels, event: Problem, strength: _Strength
) -> BestModel:
    """The second stage learns from scores by weights that saw no label of the sentence's entry."""
    parsed, sentences = reading.parsed, earlier.sentences
    features, fold = sentence_features(reading), _folds(parsed, labels)
    before = sentences.scores(features)
    words, word_weights, odds = _fit_bayes(reading, features, labels, fold)
    inputs = _SvmInputs.of(features, event.used)
    del features  # memory peaks in the next step
    weights, margins = _fit_svms(inputs, labels, event, fold, before.margins, strength.svms)
    sentences = SentenceModel(
        svms=sentences.svms.plus(inputs.vocabulary, weights[:-DIMENSIONS]),
        vector_weights=sentences.vector_weights + weights[-DIMENSIONS:],
        bayes=sentences.bayes.plus(words, strength.bayes * word_weights),
    )
    context = Context(reading, Scores(before.margins + margins, before.slot_odds + strength.bayes * odds))
    return BestModel(
        sentences, earlier.context.adapted(context, labels, event, strength.precision), reading.word_labels
    )


def fit(parsed: Parsed, labels: Labels, training: Training) -> BestModel:
    """Very many labels are learned in parts, each of which corrects the model of those before it."""
    labels, word_labels = usable_labels(parsed, labels), usable_words(training.word_labels)
    if isinstance(training.starter, BestModel):
        model, trained = replace(training.starter, word_labels=word_labels), True
    else:
        require_both_classes(labels)
        model, trained = BestModel(SentenceModel.empty(), UNTRAINED, word_labels), False
    parts = math.ceil(is_labelled(labels).sum() / _LABELS_AT_ONCE)
    for part, rows in parsed.parts(parts):
        own = labels[rows]
        reading, event, count = Reading(part, word_labels), event_problem(own), int(is_labelled(own).sum())
        if not count:
            continue
        if trained:
            strength = _Strength(count / (count + _LABELS_FOR_HALF_WEIGHT), 1 / parts, _STARTER_PRECISION)
        else:
            event, strength = (
                with_pseudo_labels(event, reading),
                _Strength(1, 1 / parts, _UNTRAINED_PRECISION),
            )
        model, trained = _corrected(model, reading, own, event, strength), True
    return model
