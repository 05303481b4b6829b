"""The model of `best`, which can build on the starter."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from learning.dates.best.features import best_features
from learning.dates.best.text_clues import PRIOR_WEIGHTS
from learning.dates.classifier import Classifier, LogOdds, Svm
from learning.dates.features import name_keys
from learning.dates.fitting import TrainingSet, labelled_entries, require_two_answers
from learning.dates.reasons import explain
from learning.estimators import modelfile
from learning.estimators.linear import Linear
from learning.inputs import Inputs
from learning.labels import Labels, is_labelled
from learning.method import Method, Rows, Training
from learning.predictions import Predictions, Reason

_C = 0.012


@dataclass(frozen=True)
class BestModel:
    classifier: Classifier

    @property
    def method(self) -> str:
        return METHOD.name

    @property
    def tuned(self) -> Mapping[str, float]:
        return {}

    def log_odds(self, inputs: Inputs) -> LogOdds:
        return self.classifier.log_odds(best_features(inputs))

    def predict(self, inputs: Inputs) -> Predictions:
        return self.log_odds(inputs).predictions()

    def explain(self, inputs: Inputs, rows: Rows) -> list[Reason]:
        return explain(self.log_odds, inputs, rows)

    def to_bytes(self) -> bytes:
        header = modelfile.Header("dates", METHOD.name, METHOD.fingerprint, {"slope": self.classifier.slope})
        return modelfile.pack(header, self.classifier.svms.arrays("svms"))


def _from_the_guide() -> Classifier:
    """What training starts from without a starter."""
    keys = name_keys(list(PRIOR_WEIGHTS))
    weights = np.zeros((len(keys), len(Svm)))
    weights[:, Svm.CONTENT] = weights[:, Svm.CONTENT_WITHOUT_MARKUP] = list(PRIOR_WEIGHTS.values())
    order = np.argsort(keys)
    return Classifier(Linear.of(keys[order], weights[order]))


def fit(inputs: Inputs, labels: Labels, training: Training) -> BestModel:
    if isinstance(training.starter, BestModel):
        start = training.starter.classifier
    else:
        require_two_answers(labels)
        start = _from_the_guide()
    if not is_labelled(labels).any():
        return BestModel(start)
    inputs, labels = labelled_entries(inputs, labels)
    features = best_features(inputs)
    training.progress(0.4)
    return BestModel(TrainingSet.of(features, labels, inputs.date_entry, start).fit(_C))


def restore(settings: Mapping[str, Any], arrays: modelfile.Arrays) -> BestModel:
    return BestModel(Classifier.restore(settings, arrays))


METHOD = Method("best", "15ed7d04", fit, restore, adapts_starter=True)
