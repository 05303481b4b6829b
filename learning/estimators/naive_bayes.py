"""Multinomial naive Bayes with tempered EM over unlabelled rows. Equation numbers are Noro et al.'s."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from learning.estimators.calibration import softmax

Matrix = Any  # counts with a row an item, dense or sparse


class EMNaiveBayes(ClassifierMixin, BaseEstimator):
    """`alpha` (above 1) is the Dirichlet prior, `beta` the tempering, `unlabelled_weight` the paper's λ.

    Fitting sets `classes_`, `class_log_prior_`, `feature_log_prob_`, `n_iter_` and `converged_`, and
    `objective_`: the penalised log-likelihood before each EM step. The count of the labels is iteration 1.
    """

    def __init__(
        self,
        alpha: float = 2.0,
        beta: float = 1.0,
        unlabelled_weight: float = 1.0,
        max_iter: int = 50,
        tol: float = 1e-5,
    ) -> None:
        self.alpha = alpha
        self.beta = beta
        self.unlabelled_weight = unlabelled_weight
        self.max_iter = max_iter
        self.tol = tol

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on the checks' Gaussian blobs, as `MultinomialNB` is
        return tags

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        """`y` is -1 on unlabelled rows, as in `sklearn.semi_supervised`."""
        X, labels = validate_data(self, X, y, accept_sparse="csr")
        check_non_negative(X, "EMNaiveBayes")
        check_classification_targets(labels)
        labelled = labels != -1
        classes, answers = np.unique(labels[labelled], return_inverse=True)
        self.fit_soft_labels(X[labelled], np.eye(len(classes))[answers], X[~labelled])
        self.classes_ = classes
        return self

    def fit_soft_labels(self, labelled: Matrix, shares: NDArray[np.floating], unlabelled: Matrix) -> Self:
        """`shares` says how much each labelled row counts for each class, which may have no row at all."""
        if self.alpha <= 1:
            raise ValueError("alpha must be above 1.")
        self.classes_, self.n_features_in_ = np.arange(shares.shape[1]), labelled.shape[1]
        class_counts = self.alpha - 1 + shares.sum(axis=0)
        word_counts = self.alpha - 1 + (labelled.T @ shares).T
        self._maximise(class_counts, word_counts)
        self.objective_: list[float] = []
        self.n_iter_, last_q = 1, -np.inf
        self.converged_ = not (self.unlabelled_weight and unlabelled.shape[0])
        while not self.converged_ and self.n_iter_ <= self.max_iter:
            joint = self.predict_joint_log_proba(unlabelled)
            expected = self.unlabelled_weight * softmax(self.beta * joint)  # equation 8
            known = class_counts @ self.class_log_prior_ + np.sum(word_counts * self.feature_log_prob_)
            evidence = np.logaddexp.reduce(np.ascontiguousarray(joint.T)).sum()
            self.objective_.append(float(known + self.unlabelled_weight * evidence))
            q = known + np.sum(expected * joint)  # equation 4, with λ
            self._maximise(class_counts + expected.sum(axis=0), word_counts + (unlabelled.T @ expected).T)
            self.n_iter_ += 1
            self.converged_, last_q = bool(abs(q - last_q) <= self.tol * abs(q)), q
        return self

    def _maximise(self, class_counts: NDArray[np.floating], word_counts: NDArray[np.floating]) -> None:
        word_counts = np.ascontiguousarray(word_counts)
        self.class_log_prior_ = np.log(class_counts / class_counts.sum())  # equation 6
        self.feature_log_prob_ = np.log(word_counts / word_counts.sum(axis=1, keepdims=True))  # equation 7

    def predict_joint_log_proba(self, X: Matrix) -> NDArray[np.float64]:
        return X @ self.feature_log_prob_.T + self.class_log_prior_

    def word_log_odds(self) -> NDArray[np.float64]:
        """log P(w|c) with a row a word, less the row's mean, which no posterior depends on."""
        return (self.feature_log_prob_ - self.feature_log_prob_.mean(axis=0)).T

    def predict_proba(self, X: Matrix) -> NDArray[np.float64]:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        return softmax(self.predict_joint_log_proba(X))  # equation 5

    def predict(self, X: Matrix) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]
