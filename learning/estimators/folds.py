"""Folds for cross-validation that split no entry, writer or site."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Rows = NDArray[np.intp]


def group_folds(groups: ArrayLike, k: int) -> list[tuple[Rows, Rows]]:
    """(train, test) indexes of folds of similar size that split no group.

    There are fewer than `k` folds when there are fewer groups, and none with a single group.
    """
    from sklearn.model_selection import GroupKFold

    groups = np.asarray(groups)
    k = min(k, len(np.unique(groups)))
    return list(GroupKFold(k).split(groups, groups=groups)) if k > 1 else []


def fold_numbers(groups: ArrayLike, k: int) -> Rows:
    """The fold of `group_folds` that tests each row. A single group is fold 0."""
    numbers = np.zeros(np.size(groups), np.intp)
    for number, (_, test) in enumerate(group_folds(groups, k)):
        numbers[test] = number
    return numbers
