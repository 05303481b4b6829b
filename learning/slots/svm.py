"""Linear support vector machines with the squared hinge loss.

This minimises what scikit-learn's `LinearSVC` does, with two additions. It can correct an earlier model's
scores instead of starting from zero, which is how labels adapt the starter. And many problems over one
matrix (folds, values of C) are solved together, with one sparse product each way a step.
"""

import numpy as np
from scipy.sparse import csr_array

from learning.slots.hashing import Floats

_TINY = np.float32(1e-20)


def _dots(a: Floats, b: Floats) -> Floats:
    return np.einsum("ij,ij->j", a, b)


def fit_svms(
    x: csr_array, signs: Floats, costs: Floats, offsets: Floats | float = 0.0, steps: int = 60
) -> Floats:
    """For each column, the w that minimises |w|² / 2 + Σ cost * max(0, 1 - sign * (offset + x·w))².

    `signs` and `costs` have a row an example; a cost of 0 leaves the example out of that problem.
    The method is conjugate gradients with a diagonal preconditioner and Newton steps along each line.
    """
    costs, signs = 2 * costs.astype(np.float32), signs.astype(np.float32)
    squares = csr_array((x.data**2, x.indices, x.indptr), shape=x.shape)
    scale = (1 + squares.T @ costs) ** np.float32(-0.5)
    weights, direction, last = (np.zeros(scale.shape, np.float32) for _ in range(3))
    slack = 1 - signs * offsets
    size = np.ones(signs.shape[1], np.float32)
    for _ in range(steps):
        gradient = weights - x.T @ (costs * signs * np.maximum(slack, 0))
        scaled = gradient * scale
        previous, size = size, _dots(gradient, scaled)
        direction *= np.maximum(size - _dots(gradient, last), 0) / (previous + _TINY)  # Polak-Ribière
        direction -= scaled
        last = scaled
        shift = signs * (x @ direction)
        length, pull, step = _dots(direction, direction), _dots(weights, direction), np.zeros_like(size)
        for _ in range(2):
            left = slack - step * shift
            active = costs * shift * (left > 0)
            step -= (pull + step * length - _dots(active, left)) / (length + _dots(active, shift) + _TINY)
        weights += step * direction
        slack -= step * shift
    return weights
