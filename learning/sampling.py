"""Which items to ask about next, which labels to doubt, and when to stop asking."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learning.evidence import Estimate, Gain

HELD_OUT_EVERY = 10
# An item's lot is `id * LOT_FACTOR % LOTS`. The factor is LOTS over the golden ratio, so the items with the
# lowest lots lie evenly over any range of ids, however many are taken.
LOTS, LOT_FACTOR = 2**32, 2654435761

# Each item already taken from an entry adds this to the margin of the entry's next one.
_CROWDING = 0.04
# Noise on the margins keeps a batch from filling with one kind of doubt.
_JITTER = 0.3
# This share of the places goes to the items that most likely have a sought answer. Past `_LIKELY`, all are
# as good, or only the plainest cases would be asked.
_SOUGHT_SHARE = 0.45
_LIKELY = 0.8
# And this share to any item. A model that sees only hard cases learns that plain ones do not exist.
_ORDINARY_SHARE = 0.15

_FEWEST_TO_STOP = 50  # held-out items that the score is about
_WORTHWHILE_GAIN = 0.01
_GAIN_RULED_OUT = 0.05


def margin(probabilities: NDArray[np.floating]) -> NDArray[np.floating]:
    """How far the likeliest answer leads the next one, once rare answers are partly made up for.

    Otherwise nearly every question would be about the border between the two commonest answers.
    """
    balanced = probabilities / np.sqrt(probabilities.mean(axis=0) + 1e-3)
    second, first = np.sort(balanced, axis=1)[:, -2:].T
    return (first - second) / balanced.sum(axis=1)


def _rank_in_entry(entries: NDArray[np.integer], keys: NDArray[np.floating]) -> NDArray[np.intp]:
    order = np.lexsort((keys, entries))
    ordered = entries[order]
    ranks = np.empty(len(order), dtype=np.intp)
    ranks[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return ranks


def _places(keys: NDArray[np.floating], entries: NDArray[np.integer]) -> NDArray[np.intp]:
    """Each item's place, from 1, when the lowest keys go first and entries take turns."""
    return np.argsort(np.argsort(keys + _CROWDING * _rank_in_entry(entries, keys))) + 1


def asking_order(
    probabilities: NDArray[np.floating] | None,
    entries: NDArray[np.integer],
    sought: Sequence[int],
    rng: np.random.Generator,
) -> NDArray[np.intp]:
    """The candidates' indexes. The most uncertain go first, spread over entries; with no model, any do.

    Where answers are `sought`, the items likeliest to have one take turns with them, and so do ordinary items.
    """
    count = len(entries)
    by_chance = _places(_CROWDING * rng.random(count), entries)
    if probabilities is None or not count:
        return np.argsort(by_chance)
    by_doubt = _places(margin(probabilities) + _JITTER * rng.random(count), entries)
    if not sought:
        return np.argsort(by_doubt)
    promise = np.minimum(probabilities[:, list(sought)].sum(axis=1), _LIKELY)
    by_promise = _places(_JITTER / 2 * rng.random(count) - promise, entries)
    turns = [
        by_promise / _SOUGHT_SHARE,
        by_chance / _ORDINARY_SHARE,
        by_doubt / (1 - _SOUGHT_SHARE - _ORDINARY_SHARE),
    ]
    return np.argsort(np.min(turns, axis=0))


def suspicion(probabilities: NDArray[np.floating], labels: NDArray[np.integer]) -> NDArray[np.float64]:
    """From 0 to 1, how strongly out-of-fold predictions dispute each label; 0 where there is none."""
    given = probabilities[np.arange(len(labels)), labels].astype(np.float64)
    return np.where(labels >= 0, 1 - given / probabilities.max(axis=1), 0.0)


def has_levelled_off(score: Estimate, since_half: Gain) -> bool:
    """Whether doubling the labels gained under a point, on enough items to rule out a gain of five."""
    return (
        bool(score.value)
        and score.support >= _FEWEST_TO_STOP
        and since_half.value < _WORTHWHILE_GAIN
        and since_half.value + since_half.margin < _GAIN_RULED_OUT
    )
