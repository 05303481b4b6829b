"""Training and loading, for either method."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from learning import modelfile
from learning.labels import NON_EVENT, UNKNOWN, UNLABELLED, SentenceAnswer, TooFewLabelsError
from learning.method import Method, Methods, Training
from learning.metrics import group_folds
from learning.predictions import Predictions
from learning.slots.best import BestModel
from learning.slots.fitting import fit_best
from learning.slots.paper import PaperModel, fit_paper
from learning.slots.phrases import normal_form
from learning.text.parsed import Parsed

SlotModel = BestModel | PaperModel


def load(data: bytes) -> SlotModel:
    settings, arrays = modelfile.unpack("slots", data)
    return (PaperModel if settings["method"] == "paper" else BestModel).restore(settings, arrays)


def usable_labels(parsed: Parsed, labels: NDArray[np.integer]) -> NDArray[np.int8]:
    if len(labels) != len(parsed):
        raise ValueError(f"There are {len(parsed)} sentences but {len(labels)} labels.")
    return np.where(parsed.body, labels, UNLABELLED).astype(np.int8)


def usable_words(word_labels: Mapping[str, int]) -> dict[str, int]:
    return {normal_form(word): int(slot) for word, slot in word_labels.items() if normal_form(word)}


def missing_answers(labels: NDArray[np.int8]) -> list[str]:
    """What training from scratch lacks."""
    present = {"event": np.any((labels >= 0) & (labels <= UNKNOWN)), "non_event": np.any(labels == NON_EVENT)}
    return [answer for answer, found in present.items() if not found]


def train(
    parsed: Parsed,
    labels: NDArray[np.integer],
    *,
    method: str = "best",
    starter: SlotModel | None = None,
    word_labels: Mapping[str, int] = {},
    tuned: Mapping[str, float] | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> SlotModel:
    """`labels` has one for each row, or -1. `word_labels` gives a word a slot, or UNKNOWN to reject it.

    `best` adapts `starter`; `paper` ignores it, and skips cross-validation when given its last `tuned`.
    """
    if method not in ("best", "paper"):
        raise ValueError(f"There is no method {method!r}; use best or paper.")
    usable = usable_labels(parsed, labels)
    words = usable_words(word_labels)
    base = starter if method == "best" and isinstance(starter, BestModel) else None
    if not base and (missing := missing_answers(usable)):
        raise TooFewLabelsError(*missing)
    model: SlotModel
    if method == "paper":
        model = fit_paper(parsed, usable, words, tuned, progress)
    else:
        model = fit_best(parsed, usable, base, words, progress)
    progress(1.0)
    return model


def out_of_fold(
    parsed: Parsed,
    labels: NDArray[np.integer],
    *,
    method: str = "best",
    starter: SlotModel | None = None,
    folds: int = 5,
) -> Predictions:
    """Every row's prediction by a model that saw no label of its entry.

    Where the other entries' labels are too few to train on, all answers are equally likely.
    """
    usable = usable_labels(parsed, labels)
    if not starter and (missing := missing_answers(usable)):
        raise TooFewLabelsError(*missing)
    fold = np.arange(len(parsed.documents)) % folds
    entries = parsed.entry[usable >= 0]
    for number, (_, test) in enumerate(group_folds(entries, folds)):
        fold[entries[test]] = number
    probabilities = np.full((len(parsed), NON_EVENT + 1), 1 / (NON_EVENT + 1), np.float32)
    predicted = np.full(len(parsed), NON_EVENT, np.int8)
    for number in np.unique(fold):
        held, rows = parsed.take(np.flatnonzero(fold == number).tolist())
        others = usable.copy()
        others[rows] = UNLABELLED
        try:
            guesses = train(parsed, others, method=method, starter=starter).predict(held)
        except TooFewLabelsError:
            continue
        probabilities[rows], predicted[rows] = guesses.probabilities, guesses.predicted
    return Predictions(probabilities, predicted)


def _method(name: str, model: type[BestModel | PaperModel]) -> Method:
    def fit(parsed: Parsed, labels: NDArray[np.int8], training: Training) -> SlotModel:
        return train(parsed, labels, method=name, **vars(training))

    return Method(name, "", fit, model.restore, name == "best")


METHODS = Methods(
    "sentences",
    SentenceAnswer,
    lambda inputs: inputs.entry,
    (_method("best", BestModel), _method("paper", PaperModel)),
)
