"""The inputs of the context model: each sentence's scores, and what its entry says around it."""

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.slots.features import Features
from learning.slots.hashing import Floats
from learning.slots.lexicon import Kind
from learning.slots.naive_bayes import softmax
from learning.slots.reading import Reading
from learning.slots.sentence_model import EVENT, SLOT_MARGINS, TIMED, Scores

TRUSTED = 0.6
_REACH = 32  # sentences
Rows = NDArray[np.intp] | slice


class Neighbour(NamedTuple):
    """The nearest other sentence with a trusted cue on one side. Where there is none, `slots` are 0.

    `slots` fade with each change of day or topic in between, and `near` with each sentence too.
    """

    rows: NDArray[np.intp]
    slots: Floats
    near: Floats


def _chance(margins: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(1.5 * margins)


def _total(slots: Floats) -> Floats:
    return slots @ np.ones(4, np.float32)


def _decayed(values: Floats, carry: Floats) -> Floats:
    """For each row, the sum of the earlier rows, each multiplied by `carry` at every step since."""
    columns = values.T.copy()
    total, carry, width = np.zeros_like(columns), carry.copy(), 1
    total[:, 1:] = columns[:, :-1] * carry[1:]
    while width < _REACH:
        total[:, width:] += total[:, :-width] * carry[width:]
        carry[width:] = carry[width:] * carry[:-width]
        width *= 2
    return total.T


class Context:
    """The untrained networks rely on the order of the first few inputs: see `fitting`."""

    def __init__(self, reading: Reading, features: Features, scores: Scores) -> None:
        self.reading, self.features, self.scores = reading, features, scores
        self.rows = np.arange(len(reading))
        self.event, self.timed = _chance(scores.margins[:, EVENT]), _chance(scores.margins[:, TIMED])
        self.before = self._neighbour(reading.own_slots, "left")
        self.after = self._neighbour(self._opening_slots(), "right")

    def _around(self, values: Floats, decay: float) -> tuple[Floats, Floats]:
        """Decayed sums over the scene's sentences before and after. A change of day or topic halves them."""
        reading = self.reading
        carry = (decay * (self.rows > reading.scene_starts) * (1 - 0.5 * reading.breaks)).astype(np.float32)
        return _decayed(values, carry), _decayed(values[::-1], np.roll(carry, -1)[::-1])[::-1]

    def _scene_sum(self, values: Floats) -> Floats:
        scene = self.reading.scene
        return np.add.reduceat(values, np.flatnonzero(np.diff(scene, prepend=-1))).take(scene, axis=0)

    def _neighbour(self, slots: Floats, side: Literal["left", "right"]) -> Neighbour:
        reading = self.reading
        cued = np.flatnonzero(_total(reading.own_slots) > TRUSTED)
        rows = np.append(cued, -1)[np.searchsorted(cued, self.rows, side) - (side == "left")]
        found = (rows >= reading.scene_starts) & (rows < reading.scene_ends)
        rows = np.where(found, rows, self.rows)
        breaks = np.cumsum(reading.breaks)
        fade = (found * 0.7 ** np.abs(breaks[rows] - breaks)).astype(np.float32)[:, None]
        lent = slots.take(rows, axis=0) * fade
        return Neighbour(
            rows, lent, lent * fade * 0.8 ** np.abs(rows - self.rows).astype(np.float32)[:, None]
        )

    def _opening_slots(self) -> Floats:
        """The time at which each sentence begins: that of its first trusted cue."""
        reading = self.reading
        trusted = np.flatnonzero(reading.cues.trust > TRUSTED)
        rows, first = np.unique(reading.cues.rows[trusted], return_index=True)
        slots = reading.own_slots.copy()
        slots[rows] = reading.cue_slots[trusted[first]]
        return slots

    @cached_property
    def _directions(self) -> Floats:
        vectors = self.features.vectors
        return vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + 0.1)[:, None]

    def _likeness(self, others: NDArray[np.intp]) -> Floats:
        """How near each sentence's topic is to that of the given row."""
        return np.einsum("ij,ij->i", self._directions, self._directions.take(others, axis=0))

    @cached_property
    def _evidence(self) -> Floats:
        """(sources, rows, 4): each source's support for each slot."""
        reading, before, after = self.reading, self.before, self.after
        timeline, own = reading.timeline, reading.own_slots
        any_own = np.zeros_like(own)
        np.maximum.at(any_own, reading.cues.rows, reading.cue_slots)
        margins, odds = self.scores.margins[:, SLOT_MARGINS], np.tanh(self.scores.odds / 3)
        telling = (self.timed * self.event)[:, None]
        scene_share = 3 / (self._scene_sum(telling) + 1)
        sources = [
            own,
            np.log(timeline.overall + 0.01) / 3,
            before.near,
            margins,
            self._scene_sum((margins - _total(margins)[:, None] / 4) * telling) * scene_share,
            self._scene_sum(odds * telling) * scene_share,
            odds,
            own * own * own,
            any_own,
            timeline.so_far,
            timeline.ahead,
            timeline.overall,
            before.slots,
            before.slots * 2 * self._likeness(before.rows)[:, None],
            before.slots * after.slots,
            after.slots,
            after.near,
            *self._around(own, 0.6),
            *np.log1p(self._around(softmax(3 * margins) * telling, 0.85)),
            np.log1p(self._scene_sum(own)) / 2,
            reading.title_slots,
        ]
        return np.array(sources, np.float32)

    def slot_inputs(self, rows: Rows) -> Floats:
        """(rows, 4 slots, inputs). The slots share their weights, so a few labels teach all four."""
        evidence = self._evidence[:, rows]
        inputs = np.empty((len(evidence) + 5, *evidence.shape[1:]), np.float32)
        inputs[:-5] = evidence
        inputs[-5:-1] = np.eye(4)[:, None, :]
        inputs[-1] = _total(evidence[0])[:, None]
        return inputs.transpose(1, 2, 0)

    @cached_property
    def _signs(self) -> Floats:
        """(signs, rows): whatever bears on there being an event, and on its having a time."""
        reading, margins, grammar = self.reading, self.scores.margins, self.features.grammar
        size, place = reading.scene_ends - reading.scene_starts, self.rows - reading.scene_starts
        own, opens, closes = _total(reading.own_slots), place == 0, place == size - 1
        ones, told = np.ones_like(own), own * self.event
        shared = np.column_stack(
            [ones, self.event, self.timed * self.event, own, reading.kinds[:, [Kind.CLOCK, Kind.SCENE]]]
        )
        before, after = self._around(shared, 0.75)
        signs = [
            ones,
            margins[:, EVENT],
            margins[:, TIMED],
            own,
            _total(self.before.near),
            grammar[0],
            told,
            self.event,
            self.timed,
            *reading.kinds.T,
            *grammar[1:],
            *(before.T / 3),
            *(after.T / 3),
            *(self._scene_sum(np.column_stack([shared[:, 1:], grammar[[0, 5, 6]].T])).T / (size + 3)),
            np.roll(self.event, 1) * ~opens,
            np.roll(self.event, -1) * ~closes,
            np.roll(told, 1) * ~opens,
            self._likeness(self.rows - 1) * ~opens,
            opens,
            closes,
            place / size,
            np.log(np.minimum(size, 200)) / 4,
            np.log1p(np.diff(reading.parsed.tokens.offsets)) / 3,
        ]
        return np.array(signs, np.float32)

    def gate_inputs(self, rows: Rows, slots: Floats) -> Floats:
        """(rows, inputs) for choosing among timed, unknown and no event, given the rows' `slots`."""
        likeliest = self.rows[rows] * 4 + slots.argmax(axis=1)
        support = self._evidence.reshape(len(self._evidence), -1).take(likeliest, axis=1)
        return np.vstack([self._signs[:, rows], support, _total(slots**2)]).T
