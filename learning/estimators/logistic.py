"""scikit-learn's logistic regression, drawn towards given weights instead of towards zero."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_STEP = 0.2  # the length of a made-up example: short, so that its loss is nearly a parabola


def sigmoid(log_odds: NDArray[Any]) -> NDArray[Any]:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def fit_logistic(
    x: NDArray[np.floating],
    positive: NDArray[np.bool_],
    prior: ArrayLike,
    precision: ArrayLike,
    weights: ArrayLike = 1.0,
) -> NDArray[np.float64]:
    """A coefficient for each column of `x`, with a prior of that mean and precision. There is no intercept.

    The prior is given as made-up examples (data augmentation): for each column, one that has only that input,
    and is positive as often as the prior says. So labels of one class, or none, train too.
    """
    from sklearn.linear_model import LogisticRegression

    made_up = _STEP * np.eye(x.shape[1])
    share = sigmoid(made_up @ np.asarray(prior, np.float64))
    count = np.asarray(precision) / (_STEP**2 * share * (1 - share))
    regression = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cholesky", tol=1e-7).fit(
        np.vstack([x, made_up, made_up]),
        np.concatenate([positive, np.repeat([True, False], len(made_up))]),
        sample_weight=np.concatenate([np.broadcast_to(weights, len(x)), count * share, count * (1 - share)]),
    )
    return regression.coef_[0]
