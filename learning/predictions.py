"""What the sentence models and the date models both return."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Predictions:
    """One row an item and one column an answer, in the order of `learning.labels`.

    Each row of `probabilities` is positive and sums to 1. `predicted` is the model's decision, which
    need not be the likeliest answer.
    """

    probabilities: NDArray[np.float32]
    predicted: NDArray[np.int8]


class Reason(NamedTuple):
    """Why a model suggests what it does: the weightiest words, or the sentence that lent its slot."""

    words: tuple[str, ...] = ()
    neighbour: int | None = None  # a position in the same entry


def conditional(probabilities: NDArray[np.floating]) -> NDArray[np.float64]:
    """From the six sentence answers to p(event), p(timed | event) and the four p(slot | timed)."""
    joint = probabilities.astype(np.float64)
    timed = joint[:, :4].sum(axis=1)
    event = timed + joint[:, 4]
    return np.column_stack([event, timed / event, joint[:, :4] / timed[:, None]]).clip(0, 1)


CONDITIONAL_COLUMNS = ("p_event", "p_timed", "p_morning", "p_daytime", "p_evening", "p_night")
