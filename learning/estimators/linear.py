"""Weights over hashed features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Bag, Floats, Keys, Vocabulary

_MOST_FEATURES = 100_000


@dataclass(frozen=True)
class Linear:
    """`weights` has a row for each column of `vocabulary`, and a column for each score."""

    vocabulary: Vocabulary
    weights: Floats

    @classmethod
    def of(cls, keys: Keys, weights: NDArray[np.floating]) -> "Linear":
        """From a row for each key. Keeps the weightiest, at the precision at which they are stored."""
        if len(keys) > _MOST_FEATURES:
            kept = np.sort(
                np.argpartition(-np.einsum("ij,ij->i", weights, weights), _MOST_FEATURES)[:_MOST_FEATURES]
            )
            keys, weights = keys[kept], weights[kept]
        padded = np.vstack([np.zeros((1, weights.shape[1]), np.float16), weights.astype(np.float16)])
        return cls(Vocabulary(keys), padded.astype(np.float32))

    @classmethod
    def empty(cls, scores: int) -> "Linear":
        return cls.of(np.zeros(0, np.uint32), np.zeros((0, scores)))

    def plus(self, vocabulary: Vocabulary, weights: NDArray[np.floating]) -> "Linear":
        new = vocabulary.keys[self.vocabulary.columns(vocabulary.keys) == 0]
        merged = Vocabulary(np.sort(np.concatenate([self.vocabulary.keys, new])))
        total = self.lookup(merged.keys)
        total[np.searchsorted(merged.keys, vocabulary.keys)] += weights[1:]
        return Linear.of(merged.keys, total)

    def lookup(self, keys: Keys) -> Floats:
        return self.weights.take(self.vocabulary.columns(keys), axis=0)

    def scores(self, bags: Sequence[Bag]) -> Floats:
        first, *others = (self.vocabulary.block(bag) @ self.weights for bag in bags)
        return sum(others, first)

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return {f"{name}_keys": self.vocabulary.keys, f"{name}_weights": self.weights[1:].astype(np.float16)}

    @classmethod
    def from_arrays(cls, name: str, arrays: Mapping[str, NDArray[Any]]) -> "Linear":
        return cls.of(arrays[f"{name}_keys"], arrays[f"{name}_weights"])
