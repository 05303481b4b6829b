"""A diary's time runs forward: a hidden Markov model over the hours of the day.

It has a step for each cue and for each sentence. It settles whether 「3時」 is day or night, and gives the
hours between two cues to the sentences between them.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Floats
from learning.slots.cues.find import Cues
from learning.slots.cues.hours import SLOT_OF_HOUR, spread

_WAKING_HOURS = 0.4 * spread(0, 24) + 0.6 * spread(6, 24)
_GAPS = (np.arange(24) - np.arange(24)[:, None]) % 24
_LATER = (0.65**_GAPS / np.sum(0.65 ** np.arange(24))).astype(np.float32)
# The chances that time moves on, and that the text jumps to an unrelated time.
_AT_SENTENCE = (0.07, 0.005)
_AT_CUE = (0.9, 0.03)
_AT_BREAK = (0.1, 0.08)
# Scenes run side by side, one step at a time. Cutting very long ones keeps the steps few.
_LONGEST_CHAIN = 400


class Timeline(NamedTuple):
    """Slot probabilities of each sentence, and probabilities of the 24 hours for each cue."""

    sentences: Floats
    cue_hours: Floats


def _normalised(shares: Floats) -> Floats:
    return shares / (shares @ np.ones(shares.shape[1], np.float32))[:, None]


def _smooth(place: NDArray[np.intp], evidence: Floats, moves: Floats) -> tuple[Floats, Floats]:
    """The forward and backward passes over chains laid end to end; `place` restarts at 0 with each."""
    chain = np.cumsum(place == 0) - 1
    longest_first = np.argsort(np.argsort(-np.bincount(chain), kind="stable"))
    bounds = np.concatenate([[0], np.cumsum(np.bincount(place))])
    packed = bounds[place] + longest_first[chain]
    order = np.empty_like(packed)
    order[packed] = np.arange(len(packed))
    evidence, later, jump = evidence[order], moves[order, :1], moves[order, 1:]
    stay = 1 - later - jump
    steps = [slice(*pair) for pair in pairwise(bounds.tolist())]
    forward, backward = evidence * _WAKING_HOURS, np.ones_like(evidence)
    for before, now in pairwise(steps):
        last = _normalised(forward[before][: now.stop - now.start])
        forward[now] = evidence[now] * (
            stay[now] * last + later[now] * (last @ _LATER) + jump[now] * _WAKING_HOURS
        )
    for now, before in pairwise(reversed(steps)):
        rest = evidence[now] * backward[now]
        rest /= (rest @ _WAKING_HOURS)[:, None]
        backward[before][: len(rest)] = stay[now] * rest + later[now] * (rest @ _LATER.T) + jump[now]
    return forward[packed], backward[packed]


def follow_time(cues: Cues, scene_starts: NDArray[np.intp], breaks: NDArray[np.bool_]) -> Timeline:
    """`scene_starts` has the first row of each sentence's scene; `breaks` marks changes of day or topic."""
    rows = np.arange(len(breaks))
    first_step = rows + np.searchsorted(cues.rows, rows)
    last_step = rows + np.searchsorted(cues.rows, rows, "right")
    cue_step = cues.rows + 1 + np.arange(len(cues))
    count, trust = len(rows) + len(cues), cues.trust[:, None]
    evidence, moves = np.ones((count, 24), np.float32), np.empty((count, 2), np.float32)
    # An overruled cue tells the same time as the one before it, as in 7時に夕食.
    evidence[cue_step] = 1 - trust + trust * cues.hours / (cues.hours @ _WAKING_HOURS)[:, None]
    moves[first_step], moves[cue_step] = _AT_SENTENCE, trust * _AT_CUE * ~cues.overruled[:, None]
    moves[first_step[breaks]] = _AT_BREAK
    place = np.arange(count) - np.repeat(first_step[scene_starts], last_step - first_step + 1)
    forward, backward = _smooth(place % _LONGEST_CHAIN, evidence, moves)
    both = forward * backward
    return Timeline(
        _normalised(both[last_step] @ SLOT_OF_HOUR), _normalised(both[cue_step] * (cues.hours > 0))
    )
