import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB
from sklearn.utils.estimator_checks import check_estimator

from learning.estimators.naive_bayes import EMNaiveBayes


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=200)
    x = rng.poisson(rng.gamma(0.5, size=(3, 30))[y])
    return csr_array(x), np.where(np.arange(200) < 20, y, -1)


def test_without_unlabelled_weight_it_is_multinomial_naive_bayes(counts):
    x, y = counts
    prior = (0.5 + np.bincount(y[:20])) / (0.5 * 3 + 20)  # equation 6
    reference = MultinomialNB(alpha=0.5, class_prior=prior).fit(x[:20], y[:20])
    ours = EMNaiveBayes(alpha=1.5, unlabelled_weight=0).fit(x, y)
    np.testing.assert_allclose(ours.predict_proba(x), reference.predict_proba(x))


@pytest.mark.parametrize("weight", [0.1, 1.0])
def test_the_penalised_likelihood_never_falls_without_tempering(counts, weight):
    objective = EMNaiveBayes(unlabelled_weight=weight, tol=1e-12).fit(*counts).objective_
    assert objective[-1] > objective[0]
    assert (np.diff(objective) >= -1e-8).all()


def test_one_step_matches_the_equations_worked_on_paper():
    # The labels give P(w|c) = (3/4, 1/4) and (1/4, 3/4). The third row then has odds 9:1, or 3:1 at
    # β = 1/2, so at λ = 1/2 it counts 3/8 for the first class and 1/8 for the second.
    x, y = csr_array([[2, 0], [0, 2], [2, 0]]), np.array([0, 1, -1])
    model = EMNaiveBayes(alpha=2, beta=0.5, unlabelled_weight=0.5, max_iter=1).fit(x, y)
    np.testing.assert_allclose(np.exp(model.class_log_prior_), [19 / 36, 17 / 36])
    np.testing.assert_allclose(np.exp(model.feature_log_prob_), [[15 / 19, 4 / 19], [5 / 17, 12 / 17]])


def test_it_records_why_it_stopped(counts):
    settled, cut_short = (EMNaiveBayes(max_iter=most).fit(*counts) for most in (100, 1))
    assert settled.converged_
    assert settled.n_iter_ < 100
    assert not cut_short.converged_


def test_em_learns_a_word_that_only_unlabelled_rows_hold():
    # Columns: 朝食, 花火, トースト.
    x, y = csr_array([[1, 0, 0], [0, 1, 0], *[[1, 0, 1]] * 5, *[[0, 2, 0]] * 5]), np.array([0, 1, *[-1] * 10])
    assert EMNaiveBayes().fit(x, y).predict_proba(csr_array([[0, 0, 1]]))[0, 0] > 0.7


def test_alpha_of_one_is_refused(counts):
    with pytest.raises(ValueError, match="alpha"):
        EMNaiveBayes(alpha=1).fit(*counts)


def test_it_is_a_scikit_learn_classifier():
    results = check_estimator(EMNaiveBayes(), on_fail=None, on_skip=None)
    # Here -1 marks an unlabelled row and is no class, and only NumPy and SciPy arrays are taken.
    not_applicable = {"check_classifiers_classes", "check_array_api_input"}
    assert {result["check_name"] for result in results if result["status"] != "passed"} == not_applicable
