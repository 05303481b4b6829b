"""The paired interval for the difference between two models' scores."""

import numpy as np

from learning.task import SENTENCES

SLOT_F1, _, ACCURACY = SENTENCES.scores


def test_the_interval_holds_the_true_difference_about_19_times_in_20():
    rng = np.random.default_rng(0)
    gold, noise, difficulty = rng.integers(6, size=50_000), rng.integers(6, size=50_000), rng.random(50_000)
    before = np.where(difficulty < 0.4, noise, gold)
    after = np.where(difficulty + rng.normal(0, 0.2, 50_000) < 0.25, noise, gold)
    truth = SLOT_F1.of(gold, after) - SLOT_F1.of(gold, before)
    ends = [
        SLOT_F1.difference(gold[s], before[s], after[s])[1:] for s in rng.integers(50_000, size=(200, 100))
    ]
    assert 0.9 < np.mean([low <= truth <= high for low, high in ends]) < 0.995


def test_a_few_items_settle_nothing():
    gold = np.arange(5)
    for after in (gold, np.array([0, 1, 2, 3, 5])):
        _difference, low, high = ACCURACY.difference(gold, gold, after)
        assert low < 0 < high
