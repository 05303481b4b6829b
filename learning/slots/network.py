"""A small neural network that chooses among a few answers, as plain arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.slots.hashing import Floats
from learning.slots.naive_bayes import softmax

_BATCH = 256
_RATE = 0.01


class Network(NamedTuple):
    """One hidden layer beside a linear path.

    Inputs are (rows, features), or (rows, answers, features) to score each answer with the same weights.
    """

    hidden: Floats
    output: Floats
    direct: Floats

    @classmethod
    def linear(cls, direct: Floats, units: int) -> "Network":
        """A network that starts as the linear model `direct`."""
        hidden = np.random.default_rng(0).normal(0, 0.05, (len(direct), units)).astype(np.float32)
        return cls(hidden, np.zeros((units, direct.shape[1]), np.float32), direct)

    def _forward(self, x: Floats) -> tuple[Floats, Floats, Floats]:
        flat = x.reshape(-1, x.shape[-1])
        active = flat @ self.hidden
        np.maximum(active, 0, out=active)
        scores = active @ self.output + flat @ self.direct
        return flat, active, softmax(scores.reshape(x.shape[:2]) if x.ndim == 3 else scores)

    def predict(self, x: Floats) -> Floats:
        return self._forward(x)[2]

    def gradients(self, x: Floats, answers: NDArray[np.integer]) -> tuple[Floats, Floats, Floats]:
        """Of the mean cross-entropy, for each of the three arrays."""
        flat, active, error = self._forward(x)
        error[np.arange(len(x)), answers] -= 1
        error = error.reshape(len(flat), -1) / np.float32(len(x))
        return flat.T @ (error @ self.output.T * (active > 0)), active.T @ error, flat.T @ error

    def fit(self, x: Floats, answers: NDArray[np.integer], stiffness: float, steps: int) -> "Network":
        """Adam, starting from these weights and drawn back to them as by a Gaussian of that precision."""
        if not len(x):
            return self
        x, rng = np.ascontiguousarray(x), np.random.default_rng(0)
        fitted = Network(*(array.copy() for array in self))
        means, squares = ([np.zeros_like(array) for array in self] for _ in range(2))
        for step in range(1, steps + 1):
            rows = rng.integers(len(x), size=_BATCH) if len(x) > _BATCH else np.arange(len(x))
            rate = _RATE * (1 - (step - 1) / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            for i, gradient in enumerate(fitted.gradients(x[rows], answers[rows])):
                gradient += stiffness / len(x) * (fitted[i] - self[i])
                means[i] += 0.1 * (gradient - means[i])
                squares[i] += 0.01 * (gradient**2 - squares[i])
                fitted[i][...] -= rate * means[i] / (np.sqrt(squares[i]) + 1e-6)
        return fitted
