"""Scores of predicted answers for `evaluate` and the benchmarks. A score with an empty denominator is 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learning.labels import NON_EVENT, SLOT_ANSWERS


class BinaryScores(NamedTuple):
    accuracy: float
    precision: float
    recall: float
    f1: float


def accuracy(gold: ArrayLike, got: ArrayLike) -> float:
    from sklearn.metrics import accuracy_score

    return float(accuracy_score(gold, got)) if np.size(gold) else 0.0


def binary_scores(gold: ArrayLike, got: ArrayLike) -> BinaryScores:
    from sklearn.metrics import precision_recall_fscore_support

    if not np.size(gold):
        return BinaryScores(0.0, 0.0, 0.0, 0.0)
    precision, recall, f1, _ = precision_recall_fscore_support(gold, got, average="binary", zero_division=0)
    return BinaryScores(accuracy(gold, got), float(precision), float(recall), float(f1))


def slot_f1(gold: ArrayLike, got: ArrayLike) -> float:
    """F1 of giving the right one of the four slots, over all sentences."""
    from sklearn.metrics import f1_score

    return float(f1_score(gold, got, labels=SLOT_ANSWERS, average="micro", zero_division=0))


def event_f1(gold: ArrayLike, got: ArrayLike) -> float:
    return binary_scores(np.not_equal(gold, NON_EVENT), np.not_equal(got, NON_EVENT)).f1


def calibration_error(gold: ArrayLike, probabilities: NDArray[np.floating], bins: int = 10) -> float:
    """Expected calibration error: the gap between the likeliest answer's probability and its accuracy.

    scikit-learn's `calibration_curve` does not give the bins' sizes, by which the gaps are weighted.
    """
    confidence = probabilities.max(axis=1)
    gap = np.equal(gold, probabilities.argmax(axis=1)) - confidence
    bin_of = np.minimum((confidence * bins).astype(np.intp), bins - 1)
    return float(np.abs(np.bincount(bin_of, gap)).sum() / max(len(gap), 1))
