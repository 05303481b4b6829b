"""Agreement between annotators, for nominal answers numbered from 0. NumPy only, since pages call it.

Both coefficients are 1 - observed disagreement / disagreement expected by chance. Their 95% intervals put
Wilson's interval for the observed share into that formula. Unlike a bootstrap, it stays wide when a few items
all agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.evidence import wilson as wilson

Integers = NDArray[np.int64]
Interval = tuple[float, float]
Groups = Sequence[Sequence[int]]  # answers that count as one; those in no group are left out


class Coefficient(NamedTuple):
    """`same` is the plain share of agreement. `value` is None where chance alone would give full agreement."""

    items: int
    same: float | None
    value: float | None
    interval: Interval | None


def _beyond_chance(items: int, observed: float, expected: float, trials: float) -> Coefficient:
    if not expected:
        return Coefficient(items, 1 - observed, None, None)
    fewest, most = wilson(observed * trials, trials)
    value = 1 - observed / expected
    return Coefficient(items, 1 - observed, value, (max(1 - most / expected, -1.0), 1 - fewest / expected))


def cohen_kappa(confusion: Integers) -> Coefficient:
    """`confusion` counts items, with a row for one person's answer and a column for the other's."""
    n = int(confusion.sum())
    if not n:
        return Coefficient(0, None, None, None)
    same, by_chance = int(confusion.trace()), int(confusion.sum(axis=0) @ confusion.sum(axis=1))
    return _beyond_chance(n, (n - same) / n, (n * n - by_chance) / (n * n), n)


def krippendorff_alpha(tallies: Integers, repeats: Integers) -> Coefficient:
    """A row of `tallies` counts how many people gave each answer to an item, and stands for `repeats` items."""
    pairable = tallies.sum(axis=1) > 1
    tallies, repeats = tallies[pairable], repeats[pairable]
    items, voters, totals = int(repeats.sum()), tallies.sum(axis=1), repeats @ tallies
    if not items:
        return Coefficient(0, None, None, None)
    n = int(totals.sum())
    differing = (voters**2 - (tallies**2).sum(axis=1)) / (voters - 1)
    observed = float(repeats @ differing) / n
    expected = (n * n - int(totals @ totals)) / (n * (n - 1))
    # The pairs within an item are not independent, so the trials are as many as the variance by item implies.
    variance = float(repeats @ (differing - observed * voters) ** 2) / n**2
    trials = min(observed * (1 - observed) / variance, n / 2) if variance > 1e-18 else items
    return _beyond_chance(items, observed, expected, trials)


def grouping(groups: Groups, choices: int) -> Integers:
    """A matrix that adds up the counts of answers by group."""
    return np.array([[answer in group for group in groups] for answer in range(choices)], dtype=np.int64)


class Pairs(NamedTuple):
    """Every two people who answered the same item, once each way round."""

    item: Integers
    first: Integers
    second: Integers
    first_answer: Integers
    second_answer: Integers


@dataclass(frozen=True)
class Votes:
    """Who gave which of `choices` answers to which item: at most one each, and in the order of the items."""

    item: Integers
    person: Integers
    answer: Integers
    choices: int

    @cached_property
    def pairs(self) -> Pairs:
        earlier, later = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        gap = 1
        while (same_item := np.flatnonzero(self.item[gap:] == self.item[:-gap])).size:
            earlier.append(same_item)
            later.append(same_item + gap)
            gap += 1
        one, other = np.concatenate(earlier + later), np.concatenate(later + earlier)
        return Pairs(
            self.item[one], self.person[one], self.person[other], self.answer[one], self.answer[other]
        )

    def tallies(self) -> tuple[Integers, Integers]:
        """The distinct tallies of the items' answers, and how many items have each."""
        if not self.item.size:
            return np.empty((0, self.choices), np.int64), np.empty(0, np.int64)
        row = np.cumsum(np.diff(self.item, prepend=self.item[0]) != 0)
        cells = np.bincount(row * self.choices + self.answer, minlength=(row[-1] + 1) * self.choices)
        by_item = cells.reshape(-1, self.choices)
        # Each row becomes one number, since `np.unique` is many times slower on rows.
        codes = np.ravel_multi_index(tuple(by_item.T), by_item.max(axis=0) + 1)
        _, examples, repeats = np.unique(codes, return_index=True, return_counts=True)
        return by_item[examples], repeats

    @cached_property
    def confusions(self) -> dict[tuple[int, int], Integers]:
        """For each two people who share an item, the lower number first and in the rows."""
        _, first, second, first_answer, second_answer = self.pairs
        once, people = first < second, int(self.person.max(initial=0)) + 1
        couples, couple = np.unique((first * people + second)[once], return_inverse=True)
        shape = (len(couples), self.choices, self.choices)
        cells = (couple * self.choices + first_answer[once]) * self.choices + second_answer[once]
        tables = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
        return {divmod(code, people): table for code, table in zip(couples.tolist(), tables, strict=True)}

    def cells(self, first: int | None, second: int | None) -> tuple[Integers, Integers]:
        """The items to which `first` gave one answer and `second` another or the same; None is anyone else.

        Returns their ids in order, and beside each its place in a flattened confusion matrix.
        """
        pairs, size = self.pairs, self.choices**2
        chosen = np.ones(len(pairs.item), dtype=bool)
        if first is not None:
            chosen &= pairs.first == first
        if second is not None:
            chosen &= pairs.second == second
        codes = np.sort((pairs.item * size + pairs.first_answer * self.choices + pairs.second_answer)[chosen])
        return np.divmod(codes[np.diff(codes, prepend=-1) != 0], size)
