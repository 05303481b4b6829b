"""The two kinds of model behind one face. Importing this loads SciPy, so pages do so only when they must."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from annotator.corpus.load import Loaded
from annotator.corpus.models import DATES, NO_MODEL, SENTENCES, STARTER, Corpus
from annotator.training.models import Version
from annotator.training.versions import live_stamp
from annotator.training.words import word_labels
from learning import dates, slots, starter
from learning.analyze import Models
from learning.predictions import Predictions, Reason
from learning.tables import Table

Labels = NDArray[np.int8]
Progress = Callable[[float], None]


class Learner(Protocol):
    """What `learning.slots` and `learning.dates` both offer. Their first arguments are `inputs`."""

    def load(self, data: bytes) -> Any: ...

    @property
    def train(self) -> Callable[..., Any]: ...

    @property
    def out_of_fold(self) -> Callable[..., Predictions]: ...

    @property
    def evaluate(self) -> Callable[..., list[Table]]: ...


LEARNERS: Mapping[str, Learner] = {SENTENCES: slots, DATES: dates}
_STARTERS = {SENTENCES: starter.slot_model, DATES: starter.date_model}


def inputs(kind: str, loaded: Loaded) -> tuple[Any, ...]:
    return (loaded.parsed,) if kind == SENTENCES else (loaded.parsed, loaded.dates)


def fit(
    corpus: Corpus, kind: str, loaded: Loaded, tuned: Mapping[str, float] | None, progress: Progress
) -> Any:
    return LEARNERS[kind].train(
        *inputs(kind, loaded),
        loaded.items[kind].training_labels,
        method=corpus.method,
        starter=_STARTERS[kind]() if corpus.uses_starter else None,
        tuned=tuned,
        progress=progress,
        **({"word_labels": word_labels(corpus)} if kind == SENTENCES else {}),
    )


def predict(model: Any, kind: str, loaded: Loaded) -> Predictions | None:
    return model.predict(*inputs(kind, loaded)) if model else None


def explain(model: Any, kind: str, loaded: Loaded, rows: NDArray[np.intp]) -> list[Reason]:
    return model.explain(*inputs(kind, loaded), rows) if model else [Reason()] * len(rows)


@lru_cache(maxsize=4)
def _stored(kind: str, version_id: int, _created: object) -> Any:
    """A restored backup may reuse an id, so the time is part of the cache's key."""
    return LEARNERS[kind].load(bytes(Version.objects.values_list("data", flat=True).get(pk=version_id)))


def model_of(kind: str, stamp: int) -> Any:
    if stamp in (STARTER, NO_MODEL):
        return _STARTERS[kind]() if stamp == STARTER else None
    return _stored(kind, stamp, Version.objects.values_list("created", flat=True).get(pk=stamp))


def live_stamps(corpus: Corpus) -> tuple[int, int]:
    return live_stamp(corpus, SENTENCES), live_stamp(corpus, DATES)


def models_of(stamps: tuple[int, int]) -> Models:
    return Models(model_of(SENTENCES, stamps[0]), model_of(DATES, stamps[1]))
