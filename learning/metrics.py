"""Scores for predicted answers, and folds to measure them on. Answers are indexes into `learning.labels`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learning.labels import NON_EVENT, UNKNOWN

Score = Callable[[ArrayLike, ArrayLike], float]  # of the true answers and the predicted ones
_RESAMPLES = 200


class BinaryScores(NamedTuple):
    accuracy: float
    precision: float
    recall: float
    f1: float


def _share(part: float | np.number, whole: float | np.number) -> float:
    return float(part / whole) if whole else 0.0


def accuracy(gold: ArrayLike, got: ArrayLike) -> float:
    return _share(np.sum(np.equal(gold, got)), np.size(gold))


def binary_scores(gold: ArrayLike, got: ArrayLike) -> BinaryScores:
    """A score whose denominator is empty is 0."""
    hits, wanted, called = np.sum(np.logical_and(gold, got)), np.count_nonzero(gold), np.count_nonzero(got)
    return BinaryScores(
        accuracy(gold, got), _share(hits, called), _share(hits, wanted), _share(2 * hits, wanted + called)
    )


def confusion(gold: ArrayLike, got: ArrayLike, n: int) -> NDArray[np.int64]:
    """Counts with a row for each true answer and a column for each predicted one."""
    cells = np.asarray(gold, dtype=np.int64) * n + np.asarray(got, dtype=np.int64)
    return np.bincount(cells, minlength=n * n).reshape(n, n)


def slot_f1(gold: ArrayLike, got: ArrayLike) -> float:
    """F1 of giving the right one of the four slots, over all sentences."""
    wanted, called = np.less(gold, UNKNOWN), np.less(got, UNKNOWN)
    return _share(2 * np.sum(wanted & np.equal(gold, got)), wanted.sum() + called.sum())


def event_f1(gold: ArrayLike, got: ArrayLike) -> float:
    return binary_scores(np.not_equal(gold, NON_EVENT), np.not_equal(got, NON_EVENT)).f1


def calibration_error(gold: ArrayLike, probabilities: NDArray[np.floating], bins: int = 10) -> float:
    """Expected calibration error: the gap between the likeliest answer's probability and its accuracy."""
    confidence = probabilities.max(axis=1)
    gap = np.equal(gold, probabilities.argmax(axis=1)) - confidence
    bin_of = np.minimum((confidence * bins).astype(np.intp), bins - 1)
    return _share(np.abs(np.bincount(bin_of, gap)).sum(), len(gap))


def interval(
    score: Callable[[NDArray[Any], NDArray[Any]], float], gold: ArrayLike, got: ArrayLike
) -> tuple[float, float]:
    """A 95% bootstrap interval of `score(gold, got)`, the same on every call."""
    wanted, given = np.asarray(gold), np.asarray(got)
    if not len(wanted):
        return 0.0, 1.0
    rng = np.random.default_rng(0)
    samples = (rng.integers(len(wanted), size=len(wanted)) for _ in range(_RESAMPLES))
    low, high = np.quantile([score(wanted[rows], given[rows]) for rows in samples], [0.025, 0.975])
    return float(low), float(high)


def group_folds(groups: ArrayLike, k: int, seed: int = 0) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """(train, test) indexes of folds of similar size that split no group.

    There are fewer than `k` folds when there are fewer groups, and none with a single group.
    """
    _, group, sizes = np.unique(np.asarray(groups), return_inverse=True, return_counts=True)
    k = min(k, len(sizes))
    if k < 2:
        return []
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    fold_of, filled = np.empty(len(sizes), dtype=np.intp), [0] * k
    for index in shuffled[np.argsort(-sizes[shuffled], kind="stable")].tolist():
        fold_of[index] = emptiest = filled.index(min(filled))
        filled[emptiest] += int(sizes[index])
    fold = fold_of[group]
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]
