"""A time of day as shares of the 24 hours."""

import numpy as np

from learning.estimators.features import Floats
from learning.labels import DAYTIME, EVENING, MORNING, NIGHT

# From the first hour up to the second; 28 is 4 a.m.
SLOT_HOURS: dict[int, tuple[int, int]] = {
    MORNING: (4, 11),
    DAYTIME: (11, 16),
    EVENING: (16, 18),
    NIGHT: (18, 28),
}


def spread(first: int, end: int) -> Floats:
    """Equal shares for the hours from `first` up to `end`."""
    shares = np.zeros(24, np.float32)
    shares[np.arange(first, end) % 24] = 1 / (end - first)
    return shares


SLOT_OF_HOUR = np.column_stack([spread(*hours) > 0 for hours in SLOT_HOURS.values()]).astype(np.float32)
