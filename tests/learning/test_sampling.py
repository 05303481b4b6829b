import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.evidence import Estimate, Gain
from learning.sampling import LOT_FACTOR, LOTS, asking_order, has_levelled_off, margin, suspicion


def rng(seed=0):
    return np.random.default_rng(seed)


def half_doubtful(count):
    return np.tile([[0.5, 0.5], [0.99, 0.01], [0.5, 0.5], [0.01, 0.99]], (count // 4, 1))


def test_uncertain_items_are_asked_first():
    assert (asking_order(half_doubtful(400), np.arange(400), (), rng())[:100] % 2 == 0).all()


def test_likely_sought_items_and_a_few_plain_ones_take_turns_with_the_uncertain():
    sought, doubtful, plain = [0.9, 0.05, 0.05], [0.02, 0.49, 0.49], [0.01, 0.01, 0.98]
    order = asking_order(np.tile([sought, doubtful, plain], (200, 1)), np.arange(600), [0], rng())
    assert np.bincount(order[:100] % 3, minlength=3).tolist() == pytest.approx([50, 45, 5], abs=4)


@pytest.mark.parametrize("count", [300, 80_000])
def test_the_lowest_lots_lie_evenly_over_the_ids(count):
    lowest = np.argsort(np.arange(1000, 1000 + count) * LOT_FACTOR % LOTS)[:100]
    assert np.bincount(lowest * 5 // count).tolist() == pytest.approx([20] * 5, abs=3)


@pytest.mark.parametrize("probabilities", [None, np.full((2000, 3), 1 / 3)])
def test_the_queue_spreads_over_entries(probabilities):
    entries = np.maximum(np.arange(2000) // 20, 50)  # the first entry has half the items
    order = asking_order(probabilities, entries, (), rng())
    assert np.bincount(entries[order[:27]]).max() <= 2


def test_a_rare_answer_in_the_running_is_more_doubtful_than_a_common_one():
    common = [[0.9, 0.09, 0.01], [0.09, 0.9, 0.01]] * 20
    *_, with_common, with_rare = margin(np.array([*common, [0.7, 0.29, 0.01], [0.7, 0.01, 0.29]]))
    assert with_rare < with_common


@given(st.integers(0, 30), st.booleans())
def test_every_item_has_one_place(count, with_model):
    probabilities = rng().dirichlet(np.ones(6), count) if with_model else None
    assert sorted(asking_order(probabilities, np.arange(count) // 3, [0, 1], rng())) == list(range(count))


def test_suspicion_grows_as_the_label_gets_less_likely():
    scores = suspicion(np.tile([0.7, 0.25, 0.05], (4, 1)), np.array([-1, 0, 1, 2]))
    assert 0 == scores[0] == scores[1] < scores[2] < scores[3] < 1


@pytest.mark.parametrize(
    ("value", "support", "gain", "levelled"),
    [
        (0.6, 80, Gain(0.0, 0.03), True),
        (0.6, 7, Gain(0.0, 0.0), False),
        (0.0, 80, Gain(0.0, 0.0), False),
        (0.6, 80, Gain(0.0, 0.08), False),
        (0.6, 80, Gain(0.02, 0.01), False),
    ],
)
def test_stopping_is_advised_only_where_a_gain_is_ruled_out(value, support, gain, levelled):
    assert has_levelled_off(Estimate(value, 0, 1, support), gain) is levelled
