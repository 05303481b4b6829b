import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning import metrics
from learning.estimators.folds import group_folds

# Table 8 of Noro et al.: labels in rows, method A's answers in columns.
TABLE_8 = [
    [332, 14, 1, 37, 327],
    [30, 212, 1, 44, 312],
    [4, 5, 70, 18, 110],
    [21, 19, 4, 382, 609],
    [85, 66, 13, 203, 11301],
]


def test_the_papers_confusion_matrix_gives_its_accuracy():
    gold, got = np.divmod(np.repeat(np.arange(25), np.ravel(TABLE_8)), 5)
    assert metrics.accuracy(gold, got) == pytest.approx(0.864, abs=0.001)


def test_binary_scores_follow_their_definitions():
    scores = metrics.binary_scores([True, True, True, False, False], [True, False, False, True, False])
    assert scores == pytest.approx((2 / 5, 1 / 2, 1 / 3, 2 / 5))


def test_a_wrong_slot_counts_against_slot_f1_but_not_event_f1():
    gold, got = [0, 1, 3, 4, 5], [0, 2, 4, 4, 5]
    assert metrics.slot_f1(gold, got) == pytest.approx(2 / 5)
    assert metrics.event_f1(gold, got) == 1


def test_nothing_to_score_gives_zero():
    assert metrics.accuracy([], []) == metrics.slot_f1([5], [5]) == metrics.event_f1([5], [5]) == 0


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    probabilities = np.tile([0.75, 0.25], (4, 1))
    assert metrics.calibration_error([0, 0, 0, 1], probabilities) == pytest.approx(0)
    assert metrics.calibration_error([0, 1, 1, 1], probabilities) == pytest.approx(0.5)


@given(st.lists(st.integers(0, 8), max_size=40), st.integers(2, 5))
def test_folds_test_each_row_once_and_split_no_group(groups, k):
    folds, groups = group_folds(groups, k), np.array(groups)
    distinct = len(set(groups))
    assert len(folds) == (min(k, distinct) if distinct > 1 else 0)
    if folds:
        assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(groups)))
    for train, test in folds:
        assert len(train) + len(test) == len(groups)
        assert not set(groups[train]) & set(groups[test])
