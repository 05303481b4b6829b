"""Trains `best`, from scratch or as a correction of the starter."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.labels import UNKNOWN
from learning.slots.best import BestModel
from learning.slots.context import Context
from learning.slots.features import sentence_features
from learning.slots.hashing import Floats
from learning.slots.network import Network
from learning.slots.reading import Reading
from learning.slots.sentence_model import SentenceModel
from learning.text.parsed import Parsed


class _Recipe(NamedTuple):
    """`prior` is what a network believes before any label: weights on its first inputs."""

    prior: tuple[tuple[float, ...], ...]
    units: int
    stiffness: float
    most_steps: int

    def fit(self, earlier: Network | None, inputs: Floats, answers: NDArray[np.int8]) -> Network:
        direct = np.pad(np.array(self.prior, np.float32), ((0, inputs.shape[-1] - len(self.prior)), (0, 0)))
        network = earlier or Network.linear(direct, self.units)
        stiffness = self.stiffness * (_LOYALTY + _HANDFUL / max(len(inputs), 1) if earlier else 1)
        return network.fit(inputs, answers, stiffness, min(self.most_steps, 100 + len(inputs) // 6))


# The sentence's own cue, the timeline, the cue just before, and the SVMs' margins in the sentence and scene.
_SLOT = _Recipe(((2,), (2,), (1,), (0.5,), (0.5,)), units=16, stiffness=8, most_steps=500)
# Timed, unknown or no event, by: a constant, the event and timed margins, a cue, one before, a past verb.
_GATE = _Recipe(
    ((-1.5, 0, 1), (0, 0, -2.5), (1, 0, 0), (3, 0, 0), (1.5, 0, 0), (0, 0, -1.5)),
    units=48,
    stiffness=30,
    most_steps=700,
)
_LOYALTY = 4  # how much more firmly the starter's networks are held than the untrained ones
_HANDFUL = 100  # and more firmly still against fewer labels than this


def fit_best(
    parsed: Parsed,
    labels: NDArray[np.int8],
    starter: BestModel | None,
    word_labels: Mapping[str, int],
    progress: Callable[[float], None],
) -> BestModel:
    rows = np.flatnonzero(labels >= 0)
    if starter and not len(rows):
        return replace(starter, word_labels=word_labels)
    reading = Reading(parsed, word_labels)
    features = sentence_features(reading)
    progress(0.2)
    earlier = starter.sentences if starter else SentenceModel.empty()
    sentences, scores = earlier.adapted(reading, features, labels)
    progress(0.7)
    context, answers = Context(reading, features, scores), labels[rows]
    inputs, timed = context.slot_inputs(rows), answers < UNKNOWN
    slot_network = _SLOT.fit(starter.slot_network if starter else None, inputs[timed], answers[timed])
    inputs, gates = context.gate_inputs(rows, slot_network.predict(inputs)), (answers - UNKNOWN + 1).clip(0)
    gate_network = _GATE.fit(starter.gate_network if starter else None, inputs, gates)
    return BestModel(sentences, slot_network, gate_network, word_labels)
