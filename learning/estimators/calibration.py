"""From scores to probabilities."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learning.estimators.logistic import fit_logistic, sigmoid

__all__ = ["above_zero", "platt_slope", "sigmoid", "softmax"]

_FLOOR = 1e-5
_PRIOR_PRECISION = 4  # so the prior's standard deviation is half its mean


def softmax(scores: NDArray[Any]) -> NDArray[Any]:
    """Of each row. SciPy's reduces short rows several times more slowly than this does columns."""
    columns = np.ascontiguousarray(scores.T)
    columns = np.exp(columns - columns.max(axis=0))
    return (columns / columns.sum(axis=0)).T


def above_zero(probabilities: NDArray[Any]) -> NDArray[Any]:
    """So that products and ratios of probabilities survive rounding."""
    return probabilities * (1 - probabilities.shape[1] * _FLOOR) + _FLOOR


def platt_slope(
    margins: NDArray[np.floating], positive: NDArray[np.bool_], prior: float, weights: ArrayLike = 1.0
) -> float:
    """Platt scaling of out-of-fold margins: `sigmoid(slope * margin)` is the probability of `positive`.

    It has no intercept, so the SVM's decision stands. While examples are few, the slope stays near `prior`.
    """
    (slope,) = fit_logistic(margins[:, None], positive, [prior], _PRIOR_PRECISION / prior**2, weights)
    return max(float(slope), prior / 10)
