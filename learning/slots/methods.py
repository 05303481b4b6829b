"""The table of methods, and the short ways to train and load by it."""

from collections.abc import Mapping
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from learning.inputs import Inputs
from learning.labels import SentenceAnswer
from learning.method import Methods, Model, Progress, Rows, Training, no_progress
from learning.predictions import Predictions, Reason
from learning.slots import best, paper
from learning.text.parsed import Parsed

METHODS = Methods("sentences", SentenceAnswer, lambda inputs: inputs.entry, (best.METHOD, paper.METHOD))


class SlotModel(Model, Protocol):
    """A model of sentences, which needs no dates."""

    def predict(self, parsed: Parsed, /) -> Predictions: ...

    def explain(self, parsed: Parsed, rows: Rows, /) -> list[Reason]: ...


def load(data: bytes) -> SlotModel:
    return cast(SlotModel, METHODS.load(data))


def train(
    parsed: Parsed,
    labels: NDArray[np.integer],
    *,
    method: str = best.METHOD.name,
    starter: Model | None = None,
    word_labels: Mapping[str, int] = {},
    tuned: Mapping[str, float] | None = None,
    progress: Progress = no_progress,
) -> SlotModel:
    """`labels` has one for each sentence, or -1. The other options are those of `Training`."""
    training = Training(starter=starter, word_labels=word_labels, tuned=tuned, progress=progress)
    return cast(SlotModel, METHODS.fit(method, Inputs.of(parsed), labels, training))
