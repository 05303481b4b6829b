"""The models that versions and stamps stand for. One that this release cannot read is fitted again first."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from annotator.corpus.load import Loaded
from annotator.corpus.models import DATES, NO_MODEL, SENTENCES, STARTER, Corpus
from annotator.training.models import Version
from annotator.training.refit import refit
from annotator.training.versions import live_stamp
from learning.analyze import Models
from learning.estimators.modelfile import ModelFileError
from learning.method import Model
from learning.predictions import Predictions
from learning.task import TASKS


class Scorer(NamedTuple):
    """A model, with the stamp of the entries that it scores. A version's model changes with `fitted`."""

    model: Model | None
    stamp: int
    fitted: datetime | None = None

    def predict(self, loaded: Loaded) -> Predictions | None:
        return self.model.predict(loaded.parsed) if self.model else None


@lru_cache(maxsize=4)
def _stored(kind: str, version_id: int, fitted: datetime) -> Model | None:
    data = Version.objects.filter(pk=version_id, fitted=fitted).values_list("data", flat=True).first()
    try:
        return TASKS[kind].methods.load(bytes(data or b""))
    except ModelFileError:
        return None


def scorer_of(kind: str, stamp: int) -> Scorer:
    """It has no model if the version is gone."""
    if stamp == STARTER:
        return Scorer(TASKS[kind].starter(), STARTER)
    while version := Version.objects.filter(pk=stamp).first():
        if version.ready and (model := _stored(kind, stamp, version.fitted)):
            return Scorer(model, stamp, version.fitted)
        refit(version)
    return Scorer(None, NO_MODEL)


def live_scorer(corpus: Corpus, kind: str) -> Scorer:
    stamp = live_stamp(corpus, kind)
    scorer = scorer_of(kind, stamp)
    return scorer if scorer.stamp == stamp else live_scorer(corpus, kind)


def live_stamps(corpus: Corpus) -> tuple[int, int]:
    return live_scorer(corpus, SENTENCES).stamp, live_scorer(corpus, DATES).stamp


def models_of(stamps: tuple[int, int]) -> Models:
    return Models(scorer_of(SENTENCES, stamps[0]).model, scorer_of(DATES, stamps[1]).model)
