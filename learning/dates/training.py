"""Trains either method, from scratch or as a correction of the starter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from learning.dates.clues import HINTS
from learning.dates.features import name_keys
from learning.dates.model import (
    IS_CONTENT,
    IS_NO_DATE,
    IS_PLAIN_CONTENT,
    PRIOR,
    DateModel,
    Evidence,
    decide,
    sigmoid,
)
from learning.dates.page_type import fit_page_type
from learning.dates.paper import Dates
from learning.labels import CONTENT, DATE_ANSWERS, METADATA, NOT_A_DATE, TooFewLabelsError
from learning.metrics import group_folds
from learning.predictions import Predictions
from learning.slots.hashing import Floats, Vocabulary
from learning.slots.linear import Linear
from learning.slots.svm import fit_svms
from learning.text.parsed import Parsed

Labels = NDArray[np.int8]

METHODS = ("best", "paper")
_BEST_C = 0.008
_NO_DATE_C = 0.3
_PAPER_CS = (0.1, 0.01, 0.03, 0.3, 1.0)  # the first wins a tie
_PAPER_FOLDS = 10
_FOLDS = 4
_USUAL_SLOPE = 3.0
_SLOPES = np.geomspace(0.5, 12, 60, dtype=np.float32)


@dataclass(frozen=True)
class Examples:
    """The labelled dates as a matrix for each SVM. Training starts from `offsets`."""

    vocabulary: Vocabulary
    x: dict[int, csr_array]
    labels: Labels
    entry: NDArray[np.intp]
    weights: Floats
    offsets: Floats

    @classmethod
    def of(cls, evidence: Evidence, labels: Labels, entry: NDArray[np.intp], base: DateModel) -> "Examples":
        rows = np.flatnonzero(labels >= 0)
        vocabulary = Vocabulary.of([bag.where(labels >= 0) for bag in evidence.bags])
        # A hundred links in an archive list teach less than a hundred separate dates.
        weights = np.bincount(evidence.run[rows])[evidence.run[rows]].astype(np.float32) ** -0.5
        plain = vocabulary.matrix(evidence.text)[rows]
        x = {
            IS_CONTENT: plain + vocabulary.matrix(evidence.markup)[rows] if evidence.markup else plain,
            IS_NO_DATE: vocabulary.block(evidence.wording)[rows],
            IS_PLAIN_CONTENT: plain,
        }
        return cls(vocabulary, x, labels[rows], entry[rows], weights, base.margins(evidence)[rows])

    def fit(self, column: int, costs: Floats | float) -> Floats:
        """One SVM's weights, for each column of `costs`."""
        is_date = self.labels != NOT_A_DATE
        positive, used = (~is_date, 1) if column == IS_NO_DATE else (self.labels == CONTENT, is_date)
        weighted = np.asarray(costs * (self.weights * used)[:, None], np.float32)
        signs = np.where(positive[:, None], 1, -np.ones_like(weighted))
        return fit_svms(self.x[column], signs, weighted, self.offsets[:, column, None])

    def held_out_margins(self, cs: Sequence[float], folds: int) -> Floats:
        """For each C, every example's content margin by weights that never saw its entry."""
        fold = np.zeros(len(self.entry), np.intp)
        for number, (_, test) in enumerate(group_folds(self.entry, folds)):
            fold[test] = number
        trains = fold[:, None] != np.arange(fold.max() + 1)
        costs = (trains[:, :, None] * np.array(cs, np.float32)).reshape(len(fold), -1)
        margins = (self.x[IS_CONTENT] @ self.fit(IS_CONTENT, costs)).reshape(len(fold), -1, len(cs))
        return margins[np.arange(len(fold)), fold] + self.offsets[:, IS_CONTENT, None]


def _slope(margins: Floats, weights: Floats, usual: float) -> float:
    """Platt scaling of margins that are positive when right, drawn to `usual` while they are few."""
    fit = weights @ np.log(sigmoid(margins[:, None] * _SLOPES))
    return float(_SLOPES[np.argmax(fit - 4 * np.log(_SLOPES / usual) ** 2)])


def fit(examples: Examples, base: DateModel) -> DateModel:
    """`base` with the examples learned on top. The paper's C is chosen by cross-validation unless it has one."""
    cs: Sequence[float]
    if base.method == "best":
        cs, folds = (_BEST_C,), _FOLDS
    else:
        cs, folds = ((base.tuned["C"],), _FOLDS) if "C" in base.tuned else (_PAPER_CS, _PAPER_FOLDS)
    signs = (examples.labels == CONTENT).astype(np.float32) - (examples.labels == METADATA)
    right = examples.held_out_margins(cs, folds) * signs[:, None]
    chosen = int(np.argmax((right > 0).sum(axis=0)))
    costs = {IS_CONTENT: cs[chosen], IS_NO_DATE: _NO_DATE_C, IS_PLAIN_CONTENT: cs[chosen]}
    weights = np.hstack([examples.fit(column, c) for column, c in costs.items()])
    return replace(
        base,
        svms=base.svms.plus(examples.vocabulary, weights),
        slope=_slope(right[:, chosen], examples.weights, base.slope),
        tuned={} if base.method == "best" else {"C": cs[chosen]},
    )


def _hints() -> Linear:
    """The weights that `best` starts from."""
    names = name_keys(list(HINTS))
    order = np.argsort(names)
    weights = np.zeros((len(names), len(PRIOR)))
    weights[:, [IS_CONTENT, IS_PLAIN_CONTENT]] = np.array(list(HINTS.values()))[:, None]
    return Linear.of(names[order], weights[order])


def _missing(labels: Labels) -> list[str]:
    """Any two different answers are enough to learn from."""
    present = set(labels[labels >= 0].tolist())
    return [DATE_ANSWERS[a] for a in (CONTENT, METADATA) if a not in present] if len(present) < 2 else []


@dataclass(frozen=True)
class Lesson:
    """The entries that have labels, ready to train on. `rows` are their dates' rows among all dates."""

    base: DateModel
    is_adapting: bool
    evidence: Evidence
    labels: Labels
    entry: NDArray[np.intp]
    rows: NDArray[np.intp]

    @classmethod
    def of(
        cls, parsed: Parsed, dates: Dates, labels: Labels, method: str, starter: DateModel | None = None
    ) -> "Lesson":
        if method not in METHODS:
            raise ValueError(f"The method must be one of: {', '.join(METHODS)}")
        entry = np.repeat(np.arange(len(dates)), [len(found) for found in dates])
        taught = np.unique(entry[labels >= 0])
        rows = np.flatnonzero(np.isin(entry, taught))
        page_type = fit_page_type(parsed) if method == "paper" else Linear.empty(1)
        base = DateModel(
            method, _hints() if method == "best" else Linear.empty(len(PRIOR)), _USUAL_SLOPE, page_type, {}
        )
        if starter and method == "best":
            base = starter
        evidence = Evidence.of(method, parsed.take(taught)[0], [dates[i] for i in taught], page_type)
        return cls(base, base is starter, evidence, labels[rows], entry[rows], rows)

    def train(self, labels: Labels) -> DateModel:
        if not self.is_adapting and (missing := _missing(labels)):
            raise TooFewLabelsError(*missing)
        if not (labels >= 0).any():
            return self.base
        return fit(Examples.of(self.evidence, labels, self.entry, self.base), self.base)

    def out_of_fold(self, folds: int) -> Predictions:
        """A row for each of `rows`. A fold whose other entries are too few gets the untrained model."""
        known = np.flatnonzero(self.labels >= 0)
        odds = self.base.odds(self.evidence)
        for _, test in group_folds(self.entry[known], folds):
            held = np.isin(self.entry, self.entry[known[test]])
            labels = np.where(held, np.int8(-1), self.labels)
            if self.is_adapting or not _missing(labels):
                model = self.train(labels)
                odds[held] = model.odds(self.evidence)[held]
        return decide(odds)


def train(
    parsed: Parsed,
    dates: Dates,
    labels: Labels,
    *,
    method: str = "best",
    starter: DateModel | None = None,
    tuned: Mapping[str, float] | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> DateModel:
    """`labels` has an answer, or -1, for each of `dates` in order. `paper` never builds on the starter."""
    lesson = Lesson.of(parsed, dates, labels, method, starter)
    progress(0.4)
    if tuned and method == "paper":
        lesson = replace(lesson, base=replace(lesson.base, tuned=dict(tuned)))
    model = lesson.train(lesson.labels)
    progress(1.0)
    return model


def out_of_fold(
    parsed: Parsed,
    dates: Dates,
    labels: Labels,
    *,
    method: str = "best",
    starter: DateModel | None = None,
    folds: int = _FOLDS,
) -> Predictions:
    """Every date's prediction by a model that saw no label of its entry."""
    lesson = Lesson.of(parsed, dates, labels, method, starter)
    model = lesson.train(lesson.labels)
    predictions = model.predict(parsed, dates)
    held = replace(lesson, base=replace(lesson.base, tuned=model.tuned)).out_of_fold(folds)
    predictions.probabilities[lesson.rows] = held.probabilities
    predictions.predicted[lesson.rows] = held.predicted
    return predictions
