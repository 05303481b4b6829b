"""Which answers people mix up, and on which items."""

from typing import NamedTuple

import numpy as np

from annotator.study.diagnosis.votes import NamedVotes


class Mix(NamedTuple):
    """Two different answers, and how many items got both."""

    answers: tuple[int, int]
    items: int


class Confusion:
    """Rows are the blind answers of `first`, and columns those of `second`. None stands for anyone else.

    A cell counts items, so it is exactly as large as the list that it opens.
    """

    def __init__(self, blind: NamedVotes, first: str | None = None, second: str | None = None) -> None:
        self._choices = blind.votes.choices
        self._items, self._cells = blind.votes.cells(blind.number(first), blind.number(second))

    def counts(self) -> list[list[int]]:
        cells = np.bincount(self._cells, minlength=self._choices**2)
        return [row.tolist() for row in cells.reshape(self._choices, self._choices)]

    def item_ids(self, row: int, column: int) -> list[int]:
        found: list[int] = self._items[self._cells == row * self._choices + column].tolist()
        return found


def commonest_mix(counts: list[list[int]]) -> Mix | None:
    """Of the counts between anyone and anyone else."""
    mixes = [Mix((column, row), counts[row][column]) for row in range(len(counts)) for column in range(row)]
    worst = max(mixes, key=lambda mix: mix.items)
    return worst if worst.items else None
