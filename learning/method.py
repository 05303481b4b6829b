"""A method fits a model; a model predicts, explains and becomes bytes. Each task has a table of methods."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from learning.estimators import modelfile
from learning.estimators.folds import fold_numbers
from learning.estimators.modelfile import Arrays, Header, ModelFileError, OutdatedModelError
from learning.inputs import Inputs
from learning.labels import UNLABELLED, Answer, Labels, TooFewLabelsError
from learning.predictions import Predictions, Reason

Progress = Callable[[float], None]  # is told the share that is done
Rows = Sequence[int] | NDArray[np.integer]


def no_progress(share: float) -> None:
    """For callers that show none."""


class Model(Protocol):
    """A row is an item of the model's task: a sentence or a date, in reading order."""

    @property
    def method(self) -> str: ...

    @property
    def tuned(self) -> Mapping[str, float]:
        """What cross-validation chose, for `Training.tuned`."""

    def predict(self, inputs: Inputs, /) -> Predictions: ...

    def explain(self, inputs: Inputs, rows: Rows, /) -> list[Reason]: ...

    def to_bytes(self) -> bytes: ...


@dataclass(frozen=True)
class Training:
    """What a method may use besides the labels. It ignores what it has no use for.

    `word_labels` gives a word a slot, or UNKNOWN to reject it. `tuned` is an earlier model's, and spares the
    cross-validation.
    """

    starter: Model | None = None
    word_labels: Mapping[str, int] = field(default_factory=dict)
    tuned: Mapping[str, float] | None = None
    progress: Progress = no_progress


@dataclass(frozen=True)
class Method:
    """`fit` takes a label, or UNLABELLED, for each item. `restore` takes the settings and arrays of a model file.

    `fingerprint` stands for the features that the method's weights belong to. A test derives it from the features
    of a fixed text, so it changes with them, and older files are then refused rather than misread.
    """

    name: str
    fingerprint: str
    fit: Callable[[Inputs, Labels, Training], Model]
    restore: Callable[[Mapping[str, Any], Arrays], Model]
    adapts_starter: bool = False


class UnknownMethodError(ValueError):
    pass


@dataclass(frozen=True)
class Methods:
    """The methods of one task, the default first. `entry_of` gives each item's index among the documents."""

    task: str
    answers: type[Answer]
    entry_of: Callable[[Inputs], NDArray[np.int64]]
    rows: tuple[Method, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(method.name for method in self.rows)

    def named(self, name: str) -> Method:
        if name not in self.names:
            raise UnknownMethodError(f"There is no method {name!r}; use {' or '.join(self.names)}.")
        return self.rows[self.names.index(name)]

    def fit(self, name: str, inputs: Inputs, labels: NDArray[np.integer], training: Training) -> Model:
        method, count = self.named(name), len(self.entry_of(inputs))
        if len(labels) != count:
            raise ValueError(f"There are {count} {self.task} but {len(labels)} labels.")
        if not np.isin(labels, [UNLABELLED, *self.answers]).all():
            raise ValueError(f"A label must be from 0 to {len(self.answers) - 1}, or {UNLABELLED} for none.")
        if not (method.adapts_starter and training.starter and training.starter.method == name):
            training = replace(training, starter=None)
        model = method.fit(inputs, np.asarray(labels, np.int8), training)
        training.progress(1.0)
        return model

    def out_of_fold(
        self, name: str, inputs: Inputs, labels: Labels, training: Training, folds: int = 5
    ) -> Predictions:
        """Every item's prediction by a model that saw no label of its entry.

        Where the other entries' labels are too few to train on, all answers are equally likely. Where that is so
        in every fold, it raises `TooFewLabelsError`.
        """
        entry, labelled = self.entry_of(inputs), labels != UNLABELLED
        fold_of_entry = np.arange(len(inputs.documents)) % folds
        fold_of_entry[entry[labelled]] = fold_numbers(entry[labelled], folds)
        probabilities = np.full((len(labels), len(self.answers)), 1 / len(self.answers), np.float32)
        predicted = np.full(len(labels), max(self.answers), np.int8)
        numbers, failures = np.unique(fold_of_entry[entry]), []
        for number in numbers:
            held = fold_of_entry[entry] == number
            try:
                model = self.fit(name, inputs, np.where(held, UNLABELLED, labels), training)
            except TooFewLabelsError as error:
                failures.append(error)
                continue
            guesses = model.predict(inputs.take(np.flatnonzero(fold_of_entry == number).tolist())[0])
            probabilities[held], predicted[held] = guesses.probabilities, guesses.predicted
        if failures and len(failures) == len(numbers):
            raise failures[0]
        return Predictions(probabilities, predicted)

    def _method_of(self, header: Header) -> Method:
        if header.task != self.task:
            raise ModelFileError(f"This is a model of {header.task}, not of {self.task}.")
        if header.method not in self.names:
            raise ModelFileError(f"This model needs the method {header.method!r}, which this release lacks.")
        method = self.named(header.method)
        if header.fingerprint != method.fingerprint:
            raise OutdatedModelError
        return method

    def load(self, data: bytes) -> Model:
        """Raises `OutdatedModelError` for another release's model, and `ModelFileError` for anything else."""
        header = modelfile.read_header(data)
        return self._method_of(header).restore(header.settings, modelfile.read_arrays(data))

    def can_read(self, data: bytes) -> bool:
        """Quick, since it reads only the header."""
        try:
            self._method_of(modelfile.read_header(data))
        except ModelFileError:
            return False
        return True
