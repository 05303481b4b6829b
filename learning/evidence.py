"""What a few labelled items do and do not show about a model. NumPy only, since pages call it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Answers = NDArray[np.integer]
_Z = 1.96  # for 95%
_PERMUTATIONS = _DRAWS = 2000


class Estimate(NamedTuple):
    """`value` is None while no item is labelled or predicted as sought. `support` counts those labelled so."""

    value: float | None
    low: float
    high: float
    support: int


class Gain(NamedTuple):
    """A difference between two models' scores. Chance alone stays within `margin` 95% of the time."""

    value: float
    margin: float

    @property
    def clearly_worse(self) -> bool:
        return self.value < -self.margin

    @property
    def clearly_better(self) -> bool:
        return self.value > self.margin


def wilson(successes: float, trials: float) -> tuple[float, float]:
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(centre - spread, 0) / (trials + _Z**2), min((centre + spread) / (trials + _Z**2), 1)


def _f1(hits: NDArray[np.number], mentions: NDArray[np.number]) -> NDArray[np.float64]:
    return 2 * hits / np.maximum(mentions, 1)


@dataclass(frozen=True)
class Score:
    """Micro-averaged F1 over the `sought` answers; over all answers, that is accuracy.

    Unless `exact`, any sought answer is right for any other.
    """

    name: str
    sought: tuple[int, ...]
    exact: bool = True

    def _tally(self, gold: Answers, got: Answers) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each item: whether it is a hit, and how many of its label and its prediction are sought."""
        wanted, called = np.isin(gold, self.sought), np.isin(got, self.sought)
        hits = wanted & np.equal(gold, got) if self.exact else wanted & called
        return hits.astype(np.int64), wanted.astype(np.int64) + called

    def of(self, gold: Answers, got: Answers) -> float:
        hits, mentions = self._tally(gold, got)
        return float(_f1(hits.sum(), mentions.sum()))

    def estimate(self, gold: Answers, got: Answers) -> Estimate:
        """With Wilson's 95% interval for the share of hits, turned into F1.

        A bootstrap would claim certainty whenever a few items are all right or all wrong.
        """
        hits, mentions = self._tally(gold, got)
        involved, support = np.count_nonzero(mentions), int(np.isin(gold, self.sought).sum())
        if not involved:
            return Estimate(None, 0.0, 1.0, support)
        misses = mentions[(mentions > 0) & (hits == 0)]
        miss_weight = float(misses.mean()) if len(misses) else 2.0
        low, high = (
            2 * share / (2 * share + miss_weight * (1 - share))
            for share in wilson(int(hits.sum()), int(involved))
        )
        return Estimate(self.of(gold, got), low, high, support)

    def gain(self, gold: Answers, before: Answers, after: Answers) -> Gain:
        """A paired permutation test: each item's two predictions are swapped at random."""
        old, new = np.array(self._tally(gold, before)), np.array(self._tally(gold, after))
        changes = (new - old)[:, (new != old).any(axis=0)]
        swaps = np.random.default_rng(0).random((_PERMUTATIONS, changes.shape[1])) < 0.5
        moved = swaps @ changes.T
        by_chance = _f1(*(new.sum(axis=1) - moved).T) - _f1(*(old.sum(axis=1) + moved).T)
        margin = np.quantile(np.abs(by_chance), 0.95, method="higher")
        return Gain(self.of(gold, after) - self.of(gold, before), float(margin))

    def difference(self, gold: Answers, before: Answers, after: Answers) -> tuple[float, float, float]:
        """The score of `after` less that of `before`, and the ends of its 95% interval.

        A paired Bayesian bootstrap: each draw weighs the items at random, the same for both models. Half an item
        that only one gets right is added for each, or a few items on which they agree would look like certainty.
        """
        tallies = np.column_stack([*self._tally(gold, before), *self._tally(gold, after)])
        kinds, counts = np.unique(tallies, axis=0, return_counts=True)
        kinds, counts = np.vstack([kinds, (1, 2, 0, 2), (0, 2, 1, 2)]), np.append(counts, [0.5, 0.5])
        old_hits, old_mentions, new_hits, new_mentions = (
            np.random.default_rng(0).gamma(counts, size=(_DRAWS, len(counts))) @ kinds
        ).T
        low, high = np.quantile(2 * new_hits / new_mentions - 2 * old_hits / old_mentions, [0.025, 0.975])
        value = self.of(gold, after) - self.of(gold, before)
        return value, min(float(low), value), max(float(high), value)
