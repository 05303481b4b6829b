"""Multinomial naive Bayes with tempered EM over unlabelled rows. Equation numbers are Noro et al.'s."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_FLOOR = 1e-5


def softmax(scores: NDArray[Any]) -> NDArray[Any]:
    """Of each row. NumPy reduces short rows slowly, so the work is done on columns."""
    columns = np.ascontiguousarray(scores.T)
    columns = np.exp(columns - columns.max(axis=0))
    return (columns / columns.sum(axis=0)).T


def above_zero(probabilities: NDArray[Any]) -> NDArray[Any]:
    """So that products and ratios of probabilities survive rounding."""
    return probabilities * (1 - probabilities.shape[1] * _FLOOR) + _FLOOR


@dataclass
class EMNaiveBayes:
    """`alpha` (above 1) is the Dirichlet prior, `beta` the tempering, `unlabelled_weight` the paper's λ.

    Fitting sets `class_log_prior_`, `feature_log_prob_`, `n_iter_` and `converged_`, and `objective_`:
    the penalised log-likelihood before each step.
    """

    n_classes: int
    alpha: float = 2.0
    beta: float = 1.0
    unlabelled_weight: float = 1.0
    max_iter: int = 50
    tol: float = 1e-5

    def fit(self, x: csr_array, y: NDArray[np.integer]) -> Self:
        """`y` is -1 on unlabelled rows."""
        return self.fit_shares(x[y >= 0], np.eye(self.n_classes)[y[y >= 0]], x[y < 0])

    def fit_shares(self, labelled: csr_array, shares: NDArray[np.floating], unlabelled: csr_array) -> Self:
        """`shares` says how much each labelled row counts for each class."""
        if self.alpha <= 1:
            raise ValueError("alpha must be above 1.")
        classes = self.alpha - 1 + shares.sum(axis=0)
        words = self.alpha - 1 + (labelled.T @ shares).T
        self._maximise(classes, words)
        self.objective_: list[float] = []
        self.n_iter_, last_q = 0, -np.inf
        self.converged_ = not (self.unlabelled_weight and unlabelled.shape[0])
        while not self.converged_ and self.n_iter_ < self.max_iter:
            joint = self.predict_joint_log_proba(unlabelled)
            expected = self.unlabelled_weight * softmax(self.beta * joint)  # equation 8
            known = classes @ self.class_log_prior_ + np.sum(words * self.feature_log_prob_)
            evidence = np.logaddexp.reduce(np.ascontiguousarray(joint.T)).sum()
            self.objective_.append(float(known + self.unlabelled_weight * evidence))
            q = known + np.sum(expected * joint)  # equation 4, with λ
            self._maximise(classes + expected.sum(axis=0), words + (unlabelled.T @ expected).T)
            self.n_iter_ += 1
            self.converged_, last_q = bool(abs(q - last_q) <= self.tol * abs(q)), q
        return self

    def _maximise(self, classes: NDArray[np.floating], words: NDArray[np.floating]) -> None:
        words = np.ascontiguousarray(words)
        self.class_log_prior_ = np.log(classes / classes.sum())  # equation 6
        self.feature_log_prob_ = np.log(words / words.sum(axis=1, keepdims=True))  # equation 7

    def word_log_odds(self) -> NDArray[np.float64]:
        """log P(w|c) with a row a word, less the row's mean, which no posterior depends on."""
        return (self.feature_log_prob_ - self.feature_log_prob_.mean(axis=0)).T

    def predict_joint_log_proba(self, x: csr_array) -> NDArray[np.float64]:
        return x @ self.feature_log_prob_.T + self.class_log_prior_

    def predict_proba(self, x: csr_array) -> NDArray[np.float64]:
        return softmax(self.predict_joint_log_proba(x))  # equation 5

    def predict(self, x: csr_array) -> NDArray[np.intp]:
        return self.predict_joint_log_proba(x).argmax(axis=1)
