import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.sampling import choose, has_levelled_off, margin, suspicion


def rng(seed=0):
    return np.random.default_rng(seed)


def half_doubtful(count):
    return np.tile([[0.5, 0.5], [0.99, 0.01], [0.5, 0.5], [0.01, 0.99]], (count // 4, 1))


def test_uncertain_items_are_asked_first():
    rows, audit = choose(half_doubtful(400), np.arange(400), 100, rng())
    assert (rows[~audit] % 2 == 0).all()


def test_one_in_ten_is_drawn_whatever_the_model_thinks():
    rows, audit = choose(half_doubtful(8000), np.arange(8000), 2000, rng())
    assert audit.sum() == 200
    assert np.mean(rows[audit] % 2) == pytest.approx(0.5, abs=0.1)


def test_single_picks_are_audits_a_tenth_of_the_time():
    audits = [choose(None, np.arange(5), 1, rng(seed)).audit[0] for seed in range(500)]
    assert np.mean(audits) == pytest.approx(0.1, abs=0.04)


@pytest.mark.parametrize("probabilities", [None, np.full((2000, 3), 1 / 3)])
def test_the_queue_spreads_over_entries(probabilities):
    entries = np.maximum(np.arange(2000) // 20, 50)  # the first entry has half the items
    rows, audit = choose(probabilities, entries, 30, rng())
    assert np.bincount(entries[rows[~audit]]).max() <= 2


def test_a_rare_answer_in_the_running_is_more_doubtful_than_a_common_one():
    common = [[0.9, 0.09, 0.01], [0.09, 0.9, 0.01]] * 20
    *_, with_common, with_rare = margin(np.array([*common, [0.7, 0.29, 0.01], [0.7, 0.01, 0.29]]))
    assert with_rare < with_common


@given(st.integers(0, 30), st.integers(0, 40), st.booleans())
def test_no_item_is_chosen_twice(count, size, with_model):
    probabilities = rng().dirichlet(np.ones(6), count) if with_model else None
    rows, audit = choose(probabilities, np.arange(count) // 3, size, rng())
    assert len(set(rows)) == len(rows) == len(audit) == min(count, size)


def test_suspicion_grows_as_the_label_gets_less_likely():
    scores = suspicion(np.tile([0.7, 0.25, 0.05], (4, 1)), np.array([-1, 0, 1, 2]))
    assert 0 == scores[0] == scores[1] < scores[2] < scores[3] < 1


@pytest.mark.parametrize(
    ("spent", "scores", "levelled"),
    [
        ([], [], False),
        ([20, 40, 60, 80], [0.5] * 4, False),
        ([500, 1000], [0.5] * 2, False),
        ([400, 600, 800, 1000], [0] * 4, False),
        ([100, 400, 600, 800, 1000], [0.2, 0.40, 0.44, 0.46, 0.49], False),
        ([100, 400, 600, 800, 1000], [0.2, 0.50, 0.51, 0.49, 0.50], True),
    ],
)
def test_quality_has_levelled_off_only_after_a_flat_doubling(spent, scores, levelled):
    assert has_levelled_off(spent, scores) is levelled
