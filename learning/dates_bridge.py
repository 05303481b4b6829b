"""`learning.dates` as a `Package`, until it has its own table of methods."""

from dataclasses import dataclass
from typing import Any

from learning import dates, modelfile
from learning.inputs import Inputs
from learning.labels import DateAnswer, Labels
from learning.method import Method, Methods, Progress, Rows
from learning.predictions import Predictions, Reason
from learning.tables import Table


@dataclass(frozen=True)
class Bridged:
    model: Any

    @property
    def method(self) -> str:
        return self.model.method

    @property
    def tuned(self) -> dict[str, float]:
        return self.model.tuned

    def predict(self, inputs: Inputs) -> Predictions:
        return self.model.predict(inputs, inputs.dates)

    def explain(self, inputs: Inputs, rows: Rows) -> list[Reason]:
        return self.model.explain(inputs, inputs.dates, rows)

    def to_bytes(self) -> bytes:
        return self.model.to_bytes()


def _method(name: str) -> Method:
    def fit(inputs: Any, labels: Labels, training: Any) -> Bridged:
        starter = training.starter and training.starter.model
        options = {"starter": starter, "tuned": training.tuned, "progress": training.progress}
        return Bridged(dates.train(inputs, inputs.dates, labels, method=name, **options))

    return Method(
        name, "", fit, lambda *parts: Bridged(dates.load(modelfile.pack("dates", *parts))), name == "best"
    )


METHODS = Methods("dates", DateAnswer, lambda inputs: inputs.date_entry, (_method("best"), _method("paper")))


def evaluate(inputs: Any, labels: Labels, progress: Progress) -> list[Table]:
    return dates.evaluate(inputs, inputs.dates, labels, progress)
