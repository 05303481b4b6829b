"""Fits the classifier, from nothing or as a correction of an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from learning.dates.classifier import Classifier, Svm
from learning.dates.features import Features
from learning.estimators.calibration import platt_slope
from learning.estimators.features import Floats, Vocabulary
from learning.estimators.folds import group_folds
from learning.estimators.svm import fit_svm
from learning.inputs import Inputs
from learning.labels import CONTENT, METADATA, NOT_A_DATE, Labels, Mask, TooFewLabelsError, is_labelled

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_NOT_A_DATE_C = 0.3


def require_two_answers(labels: Labels) -> None:
    """Any two different answers are enough to learn from."""
    present = set(labels[is_labelled(labels)].tolist())
    if len(present) < 2:
        raise TooFewLabelsError(*(answer.key for answer in (CONTENT, METADATA) if answer not in present))


def labelled_entries(inputs: Inputs, labels: Labels) -> tuple[Inputs, Labels]:
    """The entries that have a label, and the labels of all their dates."""
    entries = np.unique(inputs.date_entry[is_labelled(labels)])
    return inputs.take(entries.tolist())[0], labels[np.isin(inputs.date_entry, entries)]


@dataclass(frozen=True)
class TrainingSet:
    """The labelled dates, as a matrix for each SVM. Training corrects `offsets`, the margins that `start` gives."""

    start: Classifier
    vocabulary: Vocabulary
    x: "dict[Svm, csr_array]"
    labels: Labels
    entry: NDArray[np.int64]
    weights: Floats
    offsets: Floats

    @classmethod
    def of(
        cls, features: Features, labels: Labels, entry: NDArray[np.int64], start: Classifier
    ) -> "TrainingSet":
        rows = np.flatnonzero(is_labelled(labels))
        vocabulary = Vocabulary.of([bag.where(is_labelled(labels)) for bag in features.bags])
        # A hundred links in an archive list teach less than a hundred separate dates.
        weights = np.bincount(features.run[rows])[features.run[rows]].astype(np.float32) ** -0.5
        text = vocabulary.matrix(features.text)[rows]
        x = {Svm.CONTENT: text, Svm.NOT_A_DATE: vocabulary.block(features.wording)[rows]}
        if features.markup:
            x |= {
                Svm.CONTENT: text + vocabulary.matrix(features.markup)[rows],
                Svm.CONTENT_WITHOUT_MARKUP: text,
            }
        return cls(start, vocabulary, x, labels[rows], entry[rows], weights, start.margins(features)[rows])

    @property
    def is_date(self) -> Mask:
        return self.labels != NOT_A_DATE

    def _fit_svm(self, svm: Svm, c: float, rows: NDArray[np.intp]) -> Floats:
        positive = self.labels == (NOT_A_DATE if svm is Svm.NOT_A_DATE else CONTENT)
        return fit_svm(
            self.x[svm][rows], positive[rows], c, weights=self.weights[rows], offsets=self.offsets[rows, svm]
        )

    def out_of_fold_margins(self, c: float, folds: int) -> Floats:
        """Each date's content margin, by weights that never saw its entry."""
        margins = self.offsets[:, Svm.CONTENT].copy()
        for train, test in group_folds(self.entry, folds):
            weights = self._fit_svm(Svm.CONTENT, c, train[self.is_date[train]])
            margins[test] += self.x[Svm.CONTENT][test] @ weights
        return margins

    def choose_c(self, choices: Sequence[float], folds: int) -> float:
        """The one with the best cross-validated accuracy. The first wins a tie."""

        def accuracy(c: float) -> int:
            is_right = (self.out_of_fold_margins(c, folds) > 0) == (self.labels == CONTENT)
            return int(is_right[self.is_date].sum())

        return max(choices, key=accuracy)

    def fit(self, c: float, calibration_folds: int = 4) -> Classifier:
        weights = np.zeros((len(self.vocabulary), len(Svm)), np.float32)
        dates = np.flatnonzero(self.is_date)
        for svm in self.x:
            if svm is Svm.NOT_A_DATE:
                weights[:, svm] = self._fit_svm(svm, _NOT_A_DATE_C, np.arange(len(self.labels)))
            else:
                weights[:, svm] = self._fit_svm(svm, c, dates)
        margins = self.out_of_fold_margins(c, calibration_folds)[dates]
        slope = platt_slope(margins, self.labels[dates] == CONTENT, self.start.slope, self.weights[dates])
        return Classifier(self.start.svms.plus(self.vocabulary, weights), slope)
