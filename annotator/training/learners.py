"""Where stored corpora and versions meet `learning`'s models. A `kind` is the name of a task."""

from collections.abc import Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotator.corpus.load import Loaded
from annotator.corpus.models import DATES, NO_MODEL, SENTENCES, STARTER, Corpus
from annotator.training.models import Version
from annotator.training.versions import live_stamp
from annotator.training.words import word_labels
from learning.analyze import Models
from learning.method import Model, Progress, Training
from learning.predictions import Predictions, Reason
from learning.task import TASKS


def inputs(kind: str, loaded: Loaded) -> tuple[Any, ...]:
    return (loaded.parsed,)


LEARNERS = {
    kind: SimpleNamespace(
        out_of_fold=lambda parsed, labels, method, starter, kind=kind: TASKS[kind].methods.out_of_fold(
            method, parsed, labels, Training(starter)
        )
    )
    for kind in TASKS
}


def fit(
    corpus: Corpus, kind: str, loaded: Loaded, tuned: Mapping[str, float] | None, progress: Progress
) -> Model:
    """By the corpus's method, on all labels but the held-out ones."""
    task = TASKS[kind]
    training = Training(
        starter=task.starter() if corpus.uses_starter else None,
        word_labels=word_labels(corpus) if task.has_words else {},
        tuned=tuned,
        progress=progress,
    )
    return task.methods.fit(corpus.method, loaded.parsed, loaded.items[kind].training_labels, training)


def predict(model: Model | None, kind: str, loaded: Loaded) -> Predictions | None:
    return model.predict(loaded.parsed) if model else None


def explain(model: Model | None, kind: str, loaded: Loaded, rows: NDArray[np.intp]) -> list[Reason]:
    return model.explain(loaded.parsed, rows) if model else [Reason()] * len(rows)


@lru_cache(maxsize=4)
def _stored(kind: str, version_id: int, _created: object) -> Model:
    """A restored backup may reuse an id, so the time is part of the cache's key."""
    return TASKS[kind].methods.load(bytes(Version.objects.values_list("data", flat=True).get(pk=version_id)))


def model_of(kind: str, stamp: int) -> Model | None:
    """Raises `OutdatedModelError` for a version that another release stored."""
    if stamp in (STARTER, NO_MODEL):
        return TASKS[kind].starter() if stamp == STARTER else None
    return _stored(kind, stamp, Version.objects.values_list("created", flat=True).get(pk=stamp))


def live_stamps(corpus: Corpus) -> tuple[int, int]:
    return live_stamp(corpus, SENTENCES), live_stamp(corpus, DATES)


def models_of(stamps: tuple[int, int]) -> Models:
    return Models(model_of(SENTENCES, stamps[0]), model_of(DATES, stamps[1]))
