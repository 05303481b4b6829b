"""Linear SVMs that tell content from metadata, and a date from what only looks like one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.dates.features import Features
from learning.estimators.calibration import above_zero, sigmoid
from learning.estimators.features import Floats
from learning.estimators.linear import Linear
from learning.estimators.modelfile import Arrays
from learning.labels import CONTENT, METADATA, NOT_A_DATE, DateAnswer
from learning.predictions import Predictions

USUAL_SLOPE = 3.0
_NOT_A_DATE_SLOPE = 4.0
_RUN_SHARE = 0.7  # of a date's margin that is its run's mean


class Svm(IntEnum):
    """The columns of the weights."""

    CONTENT = 0  # against metadata
    CONTENT_WITHOUT_MARKUP = 1
    NOT_A_DATE = 2  # against both


def pooled(margins: Floats, run: NDArray[np.intp]) -> Floats:
    """Like dates nearly always share an answer, so each leans towards its run's."""
    mean = np.bincount(run, margins)[run] / np.bincount(run)[run]
    return (margins + _RUN_SHARE * (mean - margins)).astype(np.float32)


@dataclass(frozen=True)
class LogOdds:
    """Of being content rather than metadata, and of not being a date at all."""

    content: Floats
    not_a_date: Floats

    def predictions(self) -> Predictions:
        content, not_a_date = sigmoid(self.content), sigmoid(self.not_a_date)
        columns = {
            CONTENT: (1 - not_a_date) * content,
            METADATA: (1 - not_a_date) * (1 - content),
            NOT_A_DATE: not_a_date,
        }
        probabilities = above_zero(np.column_stack([columns[answer] for answer in sorted(columns)]))
        predicted = np.where(not_a_date > 0.5, NOT_A_DATE, np.where(content >= 0.5, CONTENT, METADATA))
        return Predictions(probabilities.astype(np.float32), predicted.astype(np.int8))

    def towards(self, answer: DateAnswer) -> Floats:
        return {CONTENT: self.content, METADATA: -self.content, NOT_A_DATE: self.not_a_date}[answer]


@dataclass(frozen=True)
class Classifier:
    """`slope` turns a content margin into log odds."""

    svms: Linear
    slope: float = USUAL_SLOPE

    @classmethod
    def untrained(cls) -> "Classifier":
        return cls(Linear.empty(len(Svm)))

    def margins(self, features: Features) -> Floats:
        """A column for each `Svm`."""
        margins = self.svms.scores(features.bags)
        margins[:, Svm.NOT_A_DATE] -= 1  # with no evidence, a candidate is a date
        return margins

    def log_odds(self, features: Features) -> LogOdds:
        margins = self.margins(features)
        content = np.where(
            features.lacks_markup, margins[:, Svm.CONTENT_WITHOUT_MARKUP], margins[:, Svm.CONTENT]
        )
        return LogOdds(
            self.slope * pooled(content, features.run), _NOT_A_DATE_SLOPE * margins[:, Svm.NOT_A_DATE]
        )

    @classmethod
    def restore(cls, settings: Mapping[str, Any], arrays: Arrays) -> "Classifier":
        return cls(Linear.from_arrays("svms", arrays), settings["slope"])
