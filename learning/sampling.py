"""Which items to ask about next, which labels to doubt, and when to stop asking."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

AUDIT_EVERY = 10
# Each item already taken from an entry adds this to the margin of the entry's next one.
_CROWDING = 0.04
# Noise on the margins keeps a batch from filling with one kind of doubt.
_JITTER = 0.3
_FEWEST_TO_STOP = 300
_WORTHWHILE_GAIN = 0.01


class Choice(NamedTuple):
    """`rows` index the candidates, in the order to ask. `audit` marks those drawn at random."""

    rows: NDArray[np.intp]
    audit: NDArray[np.bool_]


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


def choose(
    probabilities: NDArray[np.floating] | None,
    entries: NDArray[np.integer],
    size: int,
    rng: np.random.Generator,
) -> Choice:
    """The `size` most uncertain candidates, spread over entries. With no model, all are equally uncertain.

    Every tenth place goes to a candidate drawn uniformly from all of them, to measure quality on.
    """
    count = len(entries)
    audit = (np.arange(min(size, count)) + rng.integers(AUDIT_EVERY)) % AUDIT_EVERY == 0
    drawn = rng.choice(count, int(audit.sum()), replace=False)
    if probabilities is None or not count:
        keys = _CROWDING * rng.random(count)
    else:
        keys = margin(probabilities) + _JITTER * rng.random(count)
    keys[drawn] = np.inf
    order = np.argsort(keys + _CROWDING * _rank_in_entry(entries, keys))
    rows = np.empty(len(audit), dtype=np.intp)
    rows[audit], rows[~audit] = drawn, order[: len(audit) - len(drawn)]
    return Choice(rows, audit)


def suspicion(probabilities: NDArray[np.floating], labels: NDArray[np.integer]) -> NDArray[np.float64]:
    """From 0 to 1, how strongly out-of-fold predictions dispute each label; 0 where there is none."""
    given = probabilities[np.arange(len(labels)), labels].astype(np.float64)
    return np.where(labels >= 0, 1 - given / probabilities.max(axis=1), 0.0)


def has_levelled_off(labels_spent: Sequence[int], scores: Sequence[float]) -> bool:
    """Whether the last doubling of the labels gained under a point, by a line through its scores."""
    spent, quality = np.asarray(labels_spent, dtype=float), np.asarray(scores, dtype=float)
    if not len(spent) or spent.max() < _FEWEST_TO_STOP or not quality.any():
        return False
    halfway = spent[(spent > 0) & (spent <= spent.max() / 2)]
    recent = spent >= halfway.max(initial=0)
    if not len(halfway) or len(np.unique(spent[recent])) < 4:
        return False
    return bool(np.polyfit(np.log2(spent[recent]), quality[recent], 1)[0] < _WORTHWHILE_GAIN)
