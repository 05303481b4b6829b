import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from learning.evidence import Score

SLOT_F1, EVENT_F1 = Score("slot", (0, 1, 2, 3)), Score("event", (0, 1, 2, 3, 4), exact=False)
ACCURACY = Score("accuracy", tuple(range(6)))
SHARES = [0.04, 0.03, 0.02, 0.05, 0.16, 0.7]


def labels(count, rng):
    return rng.choice(6, count, p=SHARES)


def guesses(gold, right, rng):
    return np.where(rng.random(len(gold)) < right, gold, labels(len(gold), rng))


def test_the_scores_are_those_of_scikit_learn():
    rng = np.random.default_rng(0)
    got = guesses(gold := labels(500, rng), 0.6, rng)
    assert SLOT_F1.of(gold, got) == pytest.approx(f1_score(gold, got, labels=range(4), average="micro"))
    assert EVENT_F1.of(gold, got) == pytest.approx(f1_score(gold != 5, got != 5))
    assert ACCURACY.of(gold, got) == pytest.approx(accuracy_score(gold, got))


def test_a_few_items_all_wrong_or_all_right_leave_much_open():
    gold = np.array([0] * 7 + [5] * 60)
    none, every = SLOT_F1.estimate(gold, np.full(67, 5)), SLOT_F1.estimate(gold, gold)
    assert (none.value, none.support, every.value) == (0, 7, 1)
    assert none.high > 0.4
    assert every.low < 0.7
    assert SLOT_F1.estimate(gold[7:], gold[7:]) == (None, 0, 1, 0)


@pytest.mark.parametrize("score", [SLOT_F1, EVENT_F1, ACCURACY])
@pytest.mark.parametrize("count", [10, 60, 400])
def test_intervals_hold_the_true_score_about_as_often_as_they_claim(score, count):
    rng = np.random.default_rng(0)
    got = guesses(gold := labels(400 * count, rng), 0.6, rng)
    true = score.of(gold, got)
    found = map(score.estimate, gold.reshape(400, -1), got.reshape(400, -1))
    assert np.mean([estimate.low <= true <= estimate.high for estimate in found]) > 0.91


def test_an_equal_model_is_seldom_called_worse_and_a_poor_one_is():
    rng = np.random.default_rng(0)

    def called_worse(right):
        gold = labels(100, rng)
        return ACCURACY.gain(gold, guesses(gold, 0.7, rng), guesses(gold, right, rng)).clearly_worse

    assert np.mean([called_worse(0.7) for _ in range(150)]) < 0.05
    assert np.mean([called_worse(0.0) for _ in range(30)]) > 0.9


@pytest.mark.parametrize(("slips", "clear"), [(0, False), (4, False), (7, True)])
def test_a_handful_of_slips_is_no_proof(slips, clear):
    gold = np.zeros(50, int)
    assert ACCURACY.gain(gold, gold, (np.arange(50) < slips).astype(int)).clearly_worse is clear
