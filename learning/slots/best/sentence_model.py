"""The first stage of `best`: SVMs and naive Bayes that score a sentence by itself."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learning.estimators.archive import Arrays
from learning.estimators.features import Floats
from learning.estimators.linear import Linear
from learning.labels import SLOT_ANSWERS
from learning.slots.best.features import Features
from learning.slots.best.vectors import DIMENSIONS

EVENT, TIMED = SVMS = range(2)


class Scores(NamedTuple):
    """The SVMs' margins for EVENT and TIMED, and naive Bayes' log odds of each slot."""

    margins: Floats
    slot_odds: Floats


@dataclass(frozen=True)
class SentenceModel:
    """`vector_weights` are the SVMs' weights on the sentence vector."""

    svms: Linear
    vector_weights: Floats
    bayes: Linear

    @classmethod
    def empty(cls) -> "SentenceModel":
        no_weights = np.zeros((DIMENSIONS, len(SVMS)), np.float32)
        return cls(Linear.empty(len(SVMS)), no_weights, Linear.empty(len(SLOT_ANSWERS)))

    def scores(self, features: Features) -> Scores:
        margins = self.svms.scores(features.bags) + features.vectors @ self.vector_weights
        return Scores(margins, self.bayes.scores([features.words]))

    def arrays(self) -> Arrays:
        return self.svms.arrays("svms") | self.bayes.arrays("bayes") | {"vector_weights": self.vector_weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "SentenceModel":
        svms, bayes = (Linear.from_arrays(name, arrays) for name in ("svms", "bayes"))
        return cls(svms, arrays["vector_weights"], bayes)
