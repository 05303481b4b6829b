"""The model of `paper`. Its C is chosen by 10-fold cross-validation (section 4.1)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from learning.dates.classifier import Classifier, LogOdds
from learning.dates.fitting import TrainingSet, labelled_entries, require_two_answers
from learning.dates.paper.features import feature_groups, paper_features
from learning.dates.paper.page_type import fit_page_type
from learning.dates.reasons import explain
from learning.estimators import modelfile
from learning.estimators.linear import Linear
from learning.inputs import Inputs
from learning.labels import Labels
from learning.method import Method, Rows, Training
from learning.predictions import Predictions, Reason

_C_CHOICES = (0.1, 0.01, 0.03, 0.3, 1.0)
_FOLDS = 10


@dataclass(frozen=True)
class PaperModel:
    classifier: Classifier
    page_type: Linear
    tuned: Mapping[str, float]

    @property
    def method(self) -> str:
        return METHOD.name

    def log_odds(self, inputs: Inputs) -> LogOdds:
        return self.classifier.log_odds(paper_features(inputs, feature_groups(inputs, self.page_type)))

    def predict(self, inputs: Inputs) -> Predictions:
        return self.log_odds(inputs).predictions()

    def explain(self, inputs: Inputs, rows: Rows) -> list[Reason]:
        return explain(self.log_odds, inputs, rows)

    def to_bytes(self) -> bytes:
        settings = {"slope": self.classifier.slope, "tuned": dict(self.tuned)}
        arrays = self.classifier.svms.arrays("svms") | self.page_type.arrays("page_type")
        return modelfile.pack(modelfile.Header("dates", METHOD.name, METHOD.fingerprint, settings), arrays)


def fit(inputs: Inputs, labels: Labels, training: Training) -> PaperModel:
    require_two_answers(labels)
    page_type = fit_page_type(inputs)
    inputs, labels = labelled_entries(inputs, labels)
    features = paper_features(inputs, feature_groups(inputs, page_type))
    training.progress(0.4)
    examples = TrainingSet.of(features, labels, inputs.date_entry, Classifier.untrained())
    c = (training.tuned or {}).get("C") or examples.choose_c(_C_CHOICES, _FOLDS)
    return PaperModel(examples.fit(c), page_type, {"C": c})


def restore(settings: Mapping[str, Any], arrays: modelfile.Arrays) -> PaperModel:
    page_type = Linear.from_arrays("page_type", arrays)
    return PaperModel(Classifier.restore(settings, arrays), page_type, settings["tuned"])


METHOD = Method("paper", "e82c7307", fit, restore)
