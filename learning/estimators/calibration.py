"""From scores to probabilities."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_FLOOR = 1e-5
_PRIOR_EXAMPLES = 20


def softmax(scores: NDArray[Any]) -> NDArray[Any]:
    """Of each row. SciPy's reduces short rows several times more slowly than this does columns."""
    columns = np.ascontiguousarray(scores.T)
    columns = np.exp(columns - columns.max(axis=0))
    return (columns / columns.sum(axis=0)).T


def sigmoid(log_odds: NDArray[Any]) -> NDArray[Any]:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def above_zero(probabilities: NDArray[Any]) -> NDArray[Any]:
    """So that products and ratios of probabilities survive rounding."""
    return probabilities * (1 - probabilities.shape[1] * _FLOOR) + _FLOOR


def platt_slope(
    margins: NDArray[np.floating], positive: NDArray[np.bool_], prior: float, weights: ArrayLike = 1.0
) -> float:
    """Platt scaling of out-of-fold margins: `sigmoid(slope * margin)` is the probability of `positive`.

    It has no intercept, so the SVM's decision stands. A few made-up examples that follow the slope `prior` keep
    the result near it while real ones are few.
    """
    from sklearn.linear_model import LogisticRegression

    unit = 1 / prior  # the margin at which the prior gives log odds of 1
    right = float(sigmoid(np.ones(1))[0])
    made_up = [_PRIOR_EXAMPLES * right, _PRIOR_EXAMPLES * (1 - right)]
    regression = LogisticRegression(C=np.inf, fit_intercept=False).fit(
        np.append(margins, [unit, unit])[:, None],
        np.append(positive, [True, False]),
        sample_weight=np.append(np.broadcast_to(weights, len(margins)), made_up),
    )
    return max(float(regression.coef_[0, 0]), prior / 10)
