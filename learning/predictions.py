"""What the sentence models and the date models both return."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.calibration import above_zero
from learning.labels import SLOT_COLUMNS, UNKNOWN


@dataclass(frozen=True)
class Predictions:
    """One row an item and one column an answer, in the order of `learning.labels`.

    Each row of `probabilities` is positive and sums to 1. `predicted` is the model's decision, which
    need not be the likeliest answer.
    """

    probabilities: NDArray[np.float32]
    predicted: NDArray[np.int8]


class Reason(NamedTuple):
    """Why a model suggests what it does: telling words, or the sentence that lent its slot."""

    words: tuple[str, ...] = ()
    neighbour: int | None = None  # a position in the same entry


def joint(
    event: NDArray[np.floating], timed: NDArray[np.floating], slots: NDArray[np.floating]
) -> NDArray[np.float32]:
    """From p(event), p(timed | event) and the four p(slot | timed) to the six sentence answers.

    Each is kept off zero by itself, so that `conditional` gives it back.
    """
    event, non_event = above_zero(np.column_stack([event, 1 - event])).T
    timed, unknown = above_zero(np.column_stack([timed, 1 - timed])).T
    columns = [above_zero(slots) * (event * timed)[:, None], event * unknown, non_event]
    return np.column_stack(columns).astype(np.float32)


def conditional(probabilities: NDArray[np.floating]) -> NDArray[np.float64]:
    """From the six sentence answers to p(event), p(timed | event) and the four p(slot | timed)."""
    slots = probabilities[:, SLOT_COLUMNS].astype(np.float64)
    timed = slots.sum(axis=1)
    event = timed + probabilities[:, UNKNOWN]
    return np.column_stack([event, timed / event, slots / timed[:, None]]).clip(0, 1)


CONDITIONAL_COLUMNS = ("p_event", "p_timed", "p_morning", "p_daytime", "p_evening", "p_night")
