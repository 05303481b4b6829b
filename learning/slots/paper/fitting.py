"""Trains the paper's three steps, and chooses their settings by cross-validation."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.calibration import platt_slope
from learning.estimators.features import Bag, Vocabulary, bias
from learning.estimators.folds import group_folds
from learning.estimators.linear import Linear
from learning.estimators.svm import fit_svm
from learning.labels import SLOT_ANSWERS, Labels, Mask, SentenceAnswer, is_event, is_labelled, is_timed
from learning.method import Training
from learning.metrics import binary_scores
from learning.slots.bag_of_words import word_features
from learning.slots.labels import require_both_classes, usable_labels, usable_words
from learning.slots.paper.features import event_features, filter_features
from learning.slots.paper.model import PaperModel
from learning.slots.phrases import Spellings
from learning.text.parsed import Parsed

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class SvmSettings(NamedTuple):
    """`slope` turns margins into log odds."""

    c: float
    slope: float


class EmSettings(NamedTuple):
    """The paper's λ and β."""

    unlabelled_weight: float
    beta: float


# The first of each wins a tie, and stands when there are too few entries to cross-validate.
_CS = (0.1, 0.03, 0.3, 1.0)
_EM_SETTINGS = [
    EmSettings(*pair) for pair in ((0.01, 1.0), *product((0.01, 0.1, 1.0), (0.1, 0.5)), (0.1, 1.0))
]
_TUNING_FOLDS = 3
_USUAL_SLOPE = 2.0


def _tune_svm(x: "csr_array", positive: Mask, entry: NDArray[np.integer]) -> SvmSettings:
    """The C with the best cross-validated F1."""
    margins = np.zeros((len(_CS), len(positive)), np.float32)
    for train, test in group_folds(entry, _TUNING_FOLDS):
        margins[:, test] = [x[test] @ fit_svm(x[train], positive[train], c) for c in _CS]
    best = int(np.argmax([binary_scores(positive, row > 0).f1 for row in margins]))
    return SvmSettings(_CS[best], platt_slope(margins[best], positive, _USUAL_SLOPE))


def fit_classifier(
    bags: Sequence[Bag], used: Mask, positive: Mask, parsed: Parsed, settings: SvmSettings | None = None
) -> tuple[Linear, SvmSettings]:
    """An SVM on the `used` rows that gives log odds, and its settings: cross-validated unless given."""
    vocabulary = Vocabulary.of([bag.where(used) for bag in bags])
    x = vocabulary.matrix(bags)[used]
    settings = settings or _tune_svm(x, positive[used], parsed.entry[used])
    weights = settings.slope * fit_svm(x, positive[used], settings.c)
    return Linear.empty(1).plus(vocabulary, weights[:, None]), settings


def fit_bayes(
    bags: Sequence[Bag],
    labels: Labels,
    parsed: Parsed,
    answers: Sequence[SentenceAnswer] = SLOT_ANSWERS,
    settings: EmSettings | None = None,
) -> tuple[Linear, EmSettings]:
    """Naive Bayes for these answers, and its settings: cross-validated unless given.

    Scored on `bags` and `bias`, it gives log P(c) + Σ log P(w|c), less a constant for each sentence.
    """
    from learning.estimators.naive_bayes import EMNaiveBayes

    used, unlabelled = np.isin(labels, answers), ~is_labelled(labels) & parsed.body
    if settings and not settings.unlabelled_weight:
        unlabelled[:] = False  # without EM, their words would only dilute the smoothing
    vocabulary = Vocabulary.of([bag.where(used | unlabelled) for bag in bags])
    every = vocabulary.matrix(bags)[:, 1:]  # column 0 is no word
    x, rest, shares = every[used], every[unlabelled], (labels[used, None] == np.array(answers)).astype(float)
    if not settings:
        right = dict.fromkeys(_EM_SETTINGS, 0)
        for (train, test), tried in product(group_folds(parsed.entry[used], _TUNING_FOLDS), _EM_SETTINGS):
            bayes = EMNaiveBayes(**tried._asdict()).fit_soft_labels(x[train], shares[train], rest)
            right[tried] += shares[test, bayes.predict_joint_log_proba(x[test]).argmax(axis=1)].sum()
        settings = max(right, key=right.__getitem__)
    bayes = EMNaiveBayes(**settings._asdict()).fit_soft_labels(x, shares, rest)
    prior = np.vstack([np.zeros(len(answers)), bayes.class_log_prior_])
    words = Linear.of(vocabulary.keys, bayes.word_log_odds())
    return words.plus(Vocabulary.of([bias(1)]), prior), settings


def fit(parsed: Parsed, labels: Labels, training: Training) -> PaperModel:
    labels, spellings, known = usable_labels(parsed, labels), Spellings(parsed.tokens), training.tuned
    require_both_classes(labels)
    event_settings = SvmSettings(known["event_c"], known["event_slope"]) if known else None
    event, event_settings = fit_classifier(
        event_features(spellings), is_labelled(labels), is_event(labels), parsed, event_settings
    )
    training.progress(0.4)
    filter_settings = SvmSettings(known["filter_c"], known["filter_slope"]) if known else None
    timed, filter_settings = fit_classifier(
        filter_features(spellings), is_event(labels), is_timed(labels), parsed, filter_settings
    )
    training.progress(0.6)
    em_settings = EmSettings(known["lambda"], known["beta"]) if known else None
    slots, em_settings = fit_bayes([word_features(spellings)], labels, parsed, settings=em_settings)
    tuned = {
        "event_c": event_settings.c,
        "event_slope": event_settings.slope,
        "filter_c": filter_settings.c,
        "filter_slope": filter_settings.slope,
        "lambda": em_settings.unlabelled_weight,
        "beta": em_settings.beta,
    }
    return PaperModel(event, timed, slots, usable_words(training.word_labels), tuned)
