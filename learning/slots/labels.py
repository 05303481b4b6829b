"""What either method can learn from."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from learning.labels import NON_EVENT, UNLABELLED, Labels, TooFewLabelsError, is_event
from learning.slots.phrases import normal_form
from learning.text.parsed import Parsed


def usable_labels(parsed: Parsed, labels: NDArray[np.integer]) -> Labels:
    """A label in a page's menus or footer teaches nothing."""
    return np.where(parsed.body, labels, UNLABELLED).astype(np.int8)


def usable_words(word_labels: Mapping[str, int]) -> dict[str, int]:
    return {normal_form(word): int(slot) for word, slot in word_labels.items() if normal_form(word)}


def require_both_classes(labels: Labels) -> None:
    """Training with no starter needs an event and a non-event."""
    present = {"event": is_event(labels).any(), "non_event": np.any(labels == NON_EVENT)}
    if missing := [answer for answer, found in present.items() if not found]:
        raise TooFewLabelsError(*missing)
