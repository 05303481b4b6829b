"""The inputs of the context model: each sentence's scores, and what its entry says around it."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.slots.cues import SLOT_OF_HOUR
from learning.slots.hashing import Floats
from learning.slots.lexicon import Kind
from learning.slots.naive_bayes import softmax
from learning.slots.reading import Reading

EVENT, TIMED, SLOT_SCORES = 0, 1, slice(2, 6)
_TRUSTED = 0.6
_REACH = 32


class Scores(NamedTuple):
    """From the sentence alone: the SVMs' margins (event, timed, each slot), and naive Bayes' log odds."""

    margins: Floats
    words: Floats


class Neighbour(NamedTuple):
    """The nearest other sentence with a cue on one side. Where there is none, `slots` are 0."""

    rows: NDArray[np.intp]
    slots: Floats
    distance: Floats
    breaks: Floats


def _sigmoid(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(scores / 2)


def _total(slots: Floats) -> Floats:
    return slots @ np.ones(4, np.float32)


def _decayed(values: Floats, carry: Floats) -> Floats:
    """Along the last axis, the sum of the earlier values, each multiplied by `carry` at every step since."""
    total, carry, width = np.zeros_like(values), carry.copy(), 1
    total[..., 1:] = values[..., :-1] * carry[1:]
    while width < _REACH:
        total[..., width:] += total[..., :-width] * carry[width:]
        carry[width:] = carry[width:] * carry[:-width]
        width *= 2
    return total


class Context:
    def __init__(self, reading: Reading, scores: Scores) -> None:
        self.reading, self.scores = reading, scores
        self.rows = np.arange(len(reading))
        self.event = _sigmoid(3 * scores.margins[:, EVENT])
        self.timed = _sigmoid(3 * scores.margins[:, TIMED])

    def _around(self, values: Floats, decay: float) -> tuple[Floats, Floats]:
        """Decayed sums of each column over the sentences before and after. A break weakens them."""
        reading, columns = self.reading, np.ascontiguousarray(values.T)
        carry = (decay * (self.rows > reading.scene_starts) * (1 - 0.5 * reading.breaks)).astype(np.float32)
        after = _decayed(columns[..., ::-1].copy(), np.roll(carry, -1)[::-1])[..., ::-1]
        return _decayed(columns, carry).T, after.T

    def _scene_sum(self, values: Floats) -> Floats:
        scene = self.reading.scene
        return np.add.reduceat(values, np.flatnonzero(np.diff(scene, prepend=-1)))[scene]

    def neighbour(self, step: int, trust: float = _TRUSTED) -> Neighbour:
        reading = self.reading
        cued = np.flatnonzero(_total(reading.own_slots) > trust)
        rows = np.append(cued, -1)[
            np.searchsorted(cued, self.rows, "right" if step > 0 else "left") - (step < 0)
        ]
        found = (rows >= reading.scene_starts) & (rows < reading.scene_ends)
        rows = np.where(found, rows, self.rows)
        slots = reading.own_slots if step < 0 else self._opening_slots
        breaks = np.cumsum(reading.breaks, dtype=np.float32)
        return Neighbour(
            rows,
            slots[rows] * found[:, None],
            np.abs(rows - self.rows).astype(np.float32),
            np.abs(breaks[rows] - breaks),
        )

    @cached_property
    def _opening_slots(self) -> Floats:
        """The time at which each sentence begins: that of its first trusted cue."""
        reading = self.reading
        trusted = np.flatnonzero(reading.cues.trust > _TRUSTED)
        rows, first = np.unique(reading.cues.rows[trusted], return_index=True)
        slots = reading.own_slots.copy()
        slots[rows] = reading.cue_slots[trusted[first]]
        return slots

    @cached_property
    def _posted(self) -> Floats:
        documents = self.reading.parsed.documents
        hours = [d.published.hour if isinstance(d.published, datetime) else 24 for d in documents]
        return np.vstack([SLOT_OF_HOUR, np.zeros((1, 4), np.float32)])[hours][self.reading.parsed.entry]

    @cached_property
    def evidence(self) -> dict[str, Floats]:
        """Each source's support for each slot."""
        reading, timeline, own = self.reading, self.reading.timeline, self.reading.own_slots
        every = np.zeros_like(own)
        np.maximum.at(every, reading.cues.rows, reading.cue_slots)
        before, after = self.neighbour(-1), self.neighbour(1)
        guess = softmax(3 * self.scores.margins[:, SLOT_SCORES]) * (self.timed * self.event)[:, None]
        near, far = self._around(own, 0.6), self._around(guess, 0.85)
        return {
            "own": own,
            "own, sure": own**3,
            "any own": every,
            "margins": self.scores.margins[:, SLOT_SCORES],
            "words": np.tanh(self.scores.words / 3),
            "so far": timeline.so_far,
            "ahead": timeline.ahead,
            "overall": timeline.overall,
            "log overall": np.log(timeline.overall + 0.01) / 3,
            "before": before.slots * (0.7**before.breaks)[:, None],
            "just before": before.slots * (0.8**before.distance * 0.5**before.breaks)[:, None],
            "after": after.slots * (0.7**after.breaks)[:, None],
            "just after": after.slots * (0.8**after.distance * 0.5**after.breaks)[:, None],
            "between": before.slots * after.slots,
            "cues before": near[0],
            "cues after": near[1],
            "guesses before": np.log1p(far[0]),
            "guesses after": np.log1p(far[1]),
            "scene": np.log1p(self._scene_sum(own)) / 2,
            "posted": self._posted,
        }

    @cached_property
    def _evidence(self) -> Floats:
        return np.stack(list(self.evidence.values()))

    def slot_inputs(self, rows: NDArray[np.intp] | slice) -> Floats:
        """(rows, 4 slots, features). The slots share their weights, so a few labels teach all four."""
        evidence = self._evidence[:, rows]
        shape = evidence.shape[1:]
        identity = [np.broadcast_to(slot, shape) for slot in np.eye(4, dtype=np.float32)]
        own = np.broadcast_to(_total(self.reading.own_slots[rows])[:, None], shape)
        return np.concatenate([evidence, np.stack([*identity, own])]).transpose(1, 2, 0)

    def gate_inputs(self, rows: NDArray[np.intp] | slice, slots: Floats) -> Floats:
        """(rows, features) for choosing among timed, unknown and no event, given the rows' `slots`."""
        reading, margins = self.reading, self.scores.margins
        size = (reading.scene_ends - reading.scene_starts).astype(np.float32)
        place = (self.rows - reading.scene_starts).astype(np.float32)
        own = _total(reading.own_slots)
        clock = reading.kinds[:, Kind.CLOCK]
        signs = np.column_stack(
            [np.ones_like(own), self.event, self.timed * self.event, own, clock, reading.kinds[:, Kind.SCENE]]
        )
        before, after = self._around(signs, 0.75)
        opens, closes = place == 0, place == size - 1
        columns = [
            np.ones_like(own),
            margins[:, EVENT],
            margins[:, TIMED],
            self.event,
            self.timed,
            own,
            own * self.event,
            *reading.kinds.T,
            *(before.T / 3),
            *(after.T / 3),
            *(self._scene_sum(signs[:, 1:]).T / (size + 3)),
            np.roll(self.event, 1) * ~opens,
            np.roll(self.event, -1) * ~closes,
            np.roll(own * self.event, 1) * ~opens,
            opens,
            closes,
            place / size,
            np.log(size) / 4,
            np.log1p(np.diff(reading.parsed.tokens.offsets)) / 3,
        ]
        likeliest = slots.argmax(axis=1)
        support = self._evidence.reshape(len(self._evidence), -1).take(
            self.rows[rows] * 4 + likeliest, axis=1
        )
        certainty = _total(slots**2)
        return np.vstack([np.array(columns, np.float32)[:, rows], support, certainty]).T
