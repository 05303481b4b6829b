import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from learning.slots.svm import fit_svms


@pytest.fixture
def problem():
    rng = np.random.default_rng(0)
    x = (rng.random((300, 40)) < 0.2).astype(np.float32)
    return csr_array(x), np.sign(x @ rng.normal(size=40) + rng.normal(size=300))[:, None]


def test_each_column_is_the_svm_of_its_own_costs(problem):
    x, signs = problem
    costs = np.column_stack([np.full(300, 0.1), np.arange(300) < 200])
    weights = fit_svms(x, np.hstack([signs, signs]), costs)
    for column, (cost, rows) in enumerate([(0.1, 300), (1.0, 200)]):
        reference = LinearSVC(C=cost, fit_intercept=False, tol=1e-8).fit(x[:rows].toarray(), signs[:rows, 0])
        np.testing.assert_allclose(weights[:, column], reference.coef_[0], atol=0.01)


def test_scores_that_are_already_right_need_no_correction(problem):
    x, signs = problem
    assert not fit_svms(x, signs, np.ones_like(signs), offsets=2 * signs).any()
