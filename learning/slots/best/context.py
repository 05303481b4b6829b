"""The inputs of the second stage, by name: each sentence's scores, and what its scene says around it."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.calibration import sigmoid
from learning.estimators.features import Floats
from learning.labels import SLOT_ANSWERS
from learning.slots.best.sentence_model import EVENT, TIMED, Scores
from learning.slots.cues import Reading
from learning.slots.cues.lexicon import Kind
from learning.slots.cues.roles import TRUSTED
from learning.slots.grammar import NOWHERE, at

NamedInputs = dict[str, NDArray[Any]]

_MARGIN_SLOPE = 3
_FADE_AT_BREAK, _FADE_AT_SENTENCE = 0.7, 0.8
_NEARBY = 6  # sentences on each side
_LONG_SCENE = 200


class Neighbour(NamedTuple):
    """The nearest other sentence with a trusted cue on one side. Where there is none, `slots` are 0.

    `slots` fade with each change of day or topic in between, and `closeness` with each sentence too.
    """

    rows: NDArray[np.intp]
    slots: Floats
    closeness: Floats


class Context:
    def __init__(self, reading: Reading, scores: Scores) -> None:
        self.reading, self.scores = reading, scores
        self.rows = np.arange(len(reading))
        self.size = np.bincount(reading.scene)[reading.scene]
        self.place = self.rows - reading.scene_starts
        self.cue = reading.own_slots.sum(axis=1)
        self.event = sigmoid(_MARGIN_SLOPE * scores.margins[:, EVENT])
        self.timed_event = self.event * sigmoid(_MARGIN_SLOPE * scores.margins[:, TIMED])
        self.before, self.after = self._neighbour("left"), self._neighbour("right")

    def _neighbour(self, side: Literal["left", "right"]) -> Neighbour:
        reading, cued = self.reading, np.flatnonzero(self.cue > TRUSTED)
        rows = np.append(cued, NOWHERE)[np.searchsorted(cued, self.rows, side) - (side == "left")]
        found = (rows != NOWHERE) & (reading.scene[rows] == reading.scene)
        rows = np.where(found, rows, self.rows)
        breaks = np.cumsum(reading.breaks)
        fade = found * _FADE_AT_BREAK ** np.abs(breaks[rows] - breaks)
        closeness = self.cue[rows] * fade**2 * _FADE_AT_SENTENCE ** np.abs(rows - self.rows)
        return Neighbour(rows, reading.own_slots[rows] * fade[:, None], closeness)

    def _scene_share(self, values: NDArray[Any]) -> Floats:
        """The root of the scene's mean, which is drawn towards 0 in a short scene."""
        return np.sqrt(np.bincount(self.reading.scene, values)[self.reading.scene] / (self.size + 3))

    def _nearby(self, values: NDArray[Any]) -> Floats:
        """The mean over the other sentences of the scene, weighted by how near they are."""
        total, weight = np.zeros(len(values)), np.full(len(values), 0.5)
        for distance in range(1, _NEARBY + 1):
            share = (self.place[distance:] >= distance) * _FADE_AT_SENTENCE**distance
            total[distance:] += share * values[:-distance]
            total[:-distance] += share * values[distance:]
            weight[distance:] += share
            weight[:-distance] += share
        return (total / weight).astype(np.float32)

    def _scene_length(self) -> NDArray[np.floating]:
        return np.log(np.minimum(self.size, _LONG_SCENE), dtype=np.float32) / 4

    def event_inputs(self) -> NamedInputs:
        """A value a sentence."""
        margins, mood, nearby = self.scores.margins, self.reading.mood, self._nearby(self.event)
        return {
            "constant": np.ones(len(self.rows)),
            "event margin": margins[:, EVENT],
            "timed margin": margins[:, TIMED],
            "own cue": self.cue,
            "cue before": self.before.slots.sum(axis=1),
            "past": mood.past,
            "habit": mood.habit,
            "intention": mood.intention,
            "events nearby": nearby,
            "events nearby, not past": nearby * ~mood.past,
            "timed events in scene": self._scene_share(self.timed_event),
            "scene length": self._scene_length(),
        }

    def slot_inputs(self) -> NamedInputs:
        """A value a sentence and slot. The slots share their weights, so a few labels teach all four."""
        timeline = self.reading.timeline.sentences
        inputs: NamedInputs = {
            "own cue": self.reading.own_slots,
            "cue before": self.before.slots * (1 - self.cue[:, None]),
            "timeline": timeline,
            "log timeline": np.log(timeline + 0.01) / 3,
            "naive Bayes": np.tanh(self.scores.slot_odds / 3),
        }
        # These let labels move a border between slots, for a study in which dinner is evening.
        next_slot, previous_slot = np.roll(timeline, -1, axis=1), np.roll(timeline, 1, axis=1)
        for slot in SLOT_ANSWERS:
            is_slot = np.equal(SLOT_ANSWERS, slot)
            inputs[slot.key] = np.broadcast_to(is_slot, timeline.shape)
            inputs[f"{slot.key}, for the next slot"] = is_slot * next_slot
            inputs[f"{slot.key}, for the previous slot"] = is_slot * previous_slot
        return inputs

    def timed_inputs(self, slots: Floats) -> NamedInputs:
        """A value a sentence, given the probabilities of its `slots`."""
        reading, no_cue, likeliest = self.reading, 1 - self.cue, slots.argmax(axis=1)
        return {
            "constant": np.ones(len(self.rows)),
            "timed margin": self.scores.margins[:, TIMED],
            "own cue": self.cue,
            "sure own cue": self.cue**3,
            "mentioned cue": self.cue * at(reading.cues.mentioned, reading.deciding_cue),
            "cue before": no_cue * self.before.slots.sum(axis=1),
            "cue just before": no_cue * self.before.closeness,
            "cue just after": no_cue * self.after.closeness,
            "timeline": reading.timeline.sentences[self.rows, likeliest],
            "timed events nearby": self._nearby(self.timed_event),
            "cues in scene": self._scene_share(self.cue),
            "outings in scene": self._scene_share(reading.holds(Kind.SCENE)),
            "place in scene": self.place / self.size,
            "scene length": self._scene_length(),
            **{slot.key: likeliest == slot for slot in SLOT_ANSWERS},
        }
