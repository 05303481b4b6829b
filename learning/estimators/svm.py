"""scikit-learn's linear SVM, able to correct an earlier model's margins instead of starting from nothing."""

import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learning.estimators.features import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_OFFSET_SCALE = 1e-3
_ANCHOR_WEIGHT = 1e12
_TOLERANCE = 0.05  # the margins settle long before the weights do


def fit_svm(
    x: "csr_array",
    positive: NDArray[np.bool_],
    c: float,
    *,
    weights: ArrayLike = 1.0,
    offsets: ArrayLike = 0.0,
) -> Floats:
    """The w that minimises |w|² / 2 + Σ c * weight * max(0, 1 - sign * (offset + x·w))².

    `LinearSVC` takes no offsets, so they become one more column, whose coefficient is held at 1: two heavy anchor
    rows keep it from falling, and the column's small scale makes any rise cost far more than it could gain. The
    anchors are one of each class, so labels of one class, or none, train too. There is no intercept: add `bias`.
    """
    from scipy.sparse import block_array, csr_array
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    count = x.shape[0]
    column = csr_array(_OFFSET_SCALE * np.broadcast_to(offsets, count).astype(np.float64)[:, None])
    anchors = csr_array([[_OFFSET_SCALE], [-_OFFSET_SCALE]])
    rows = block_array([[x, column], [csr_array((2, x.shape[1])), anchors]], format="csr", dtype=np.float64)
    rows.sum_duplicates()
    rows.indices, rows.indptr = rows.indices.astype(np.int32, copy=False), rows.indptr.astype(np.int32)
    costs = np.append(c * np.broadcast_to(weights, count), [_ANCHOR_WEIGHT, _ANCHOR_WEIGHT])
    svm = LinearSVC(dual=True, fit_intercept=False, tol=_TOLERANCE, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm.fit(rows, np.append(positive, [True, False]), sample_weight=costs)
    return svm.coef_[0, :-1].astype(np.float32)
