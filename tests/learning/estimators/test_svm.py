import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array

from learning.estimators.calibration import platt_slope, sigmoid
from learning.estimators.svm import fit_svm


@pytest.fixture
def problem():
    rng = np.random.default_rng(0)
    x = (rng.random((300, 40)) < 0.2).astype(np.float32)
    return csr_array(x), x @ rng.normal(size=40) + rng.normal(size=300) > 0


@pytest.mark.parametrize("usefulness", [-1, 0, 1])
def test_it_minimises_the_stated_loss_with_weights_and_offsets(problem, usefulness):
    x, positive = problem
    rng, signs = np.random.default_rng(1), np.where(positive, 1, -1)
    weights, offsets = rng.random(300), rng.normal(size=300) + usefulness * signs

    def loss(w):
        return w @ w / 2 + 0.3 * weights @ np.maximum(1 - signs * (offsets + x @ w), 0) ** 2

    fitted = fit_svm(x, positive, 0.3, weights=weights, offsets=offsets)
    np.testing.assert_allclose(fitted, minimize(loss, np.zeros(40)).x, atol=0.02)


def test_margins_that_are_already_right_need_no_correction(problem):
    x, positive = problem
    np.testing.assert_allclose(fit_svm(x, positive, 1, offsets=np.where(positive, 2, -2)), 0, atol=0.01)


def test_labels_of_one_class_or_of_none_train(problem):
    x, positive = problem
    assert (x[positive] @ fit_svm(x[positive], positive[positive], 1)).min() > 0
    assert fit_svm(x[:0], positive[:0], 1).tolist() == [0] * 40


def test_the_platt_slope_goes_from_its_prior_to_that_of_the_examples():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=5000)
    positive = rng.random(5000) < sigmoid(4 * margins)
    assert platt_slope(margins[:0], positive[:0], prior=2) == pytest.approx(2, abs=0.05)
    assert platt_slope(margins, positive, prior=2) == pytest.approx(4, rel=0.1)
