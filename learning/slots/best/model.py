"""A trained `best`: its two stages, and the answer that it suggests."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from learning.estimators import modelfile
from learning.estimators.archive import Arrays
from learning.labels import NON_EVENT, SENTENCE_ANSWERS, SLOT_COLUMNS, UNKNOWN
from learning.method import Rows
from learning.predictions import Predictions, Reason, joint
from learning.slots.best.context import Context
from learning.slots.best.context_model import ContextModel
from learning.slots.best.explaining import reason_for
from learning.slots.best.features import sentence_features
from learning.slots.best.sentence_model import SentenceModel
from learning.slots.cues import Reading
from learning.slots.cues.now import with_posting_slots
from learning.slots.reasons import entries_of, word_odds
from learning.text.parsed import Parsed

FINGERPRINT = "998c5154"
# F1 is highest when an answer is given from about half the F1 that can be reached, not from one half.
_SLOT_FROM = 0.26
_EVENT_FROM = 0.35
_SENTENCES_AT_ONCE = 80_000  # to bound memory
_TAUGHT_WEIGHT = 4  # of a person's label on the deciding word, against the model's choice of slot


@dataclass(frozen=True)
class BestModel:
    method: ClassVar[str] = "best"
    sentences: SentenceModel
    context: ContextModel
    word_labels: Mapping[str, int]
    tuned: Mapping[str, float] = field(default_factory=dict)

    def _read(self, parsed: Parsed) -> Context:
        reading = Reading(parsed, self.word_labels)
        return Context(reading, self.sentences.scores(sentence_features(reading)))

    def _decide(self, context: Context) -> Predictions:
        event, timed, slots = self.context.predict(context)
        if self.word_labels:
            slots = slots + _TAUGHT_WEIGHT * context.reading.taught_slots
            slots /= slots.sum(axis=1, keepdims=True)
        probabilities = joint(event, timed, slots)
        has_slot = probabilities[:, SLOT_COLUMNS].max(axis=1) >= _SLOT_FROM
        predicted = np.where(
            event >= _EVENT_FROM, np.where(has_slot, slots.argmax(axis=1), UNKNOWN), NON_EVENT
        )
        return Predictions(probabilities, predicted.astype(np.int8))

    def predict(self, parsed: Parsed) -> Predictions:
        probabilities = np.empty((len(parsed), len(SENTENCE_ANSWERS)), np.float32)
        predicted = np.empty(len(parsed), np.int8)
        for part, rows in parsed.parts(math.ceil(len(parsed) / _SENTENCES_AT_ONCE)):
            found = with_posting_slots(part, self._decide(self._read(part)))
            probabilities[rows], predicted[rows] = found.probabilities, found.predicted
        return Predictions(probabilities, predicted)

    def explain(self, parsed: Parsed, rows: Rows) -> list[Reason]:
        parsed, asked = entries_of(parsed, rows)
        context = self._read(parsed)
        predicted = self._decide(context).predicted
        reading = context.reading
        odds = word_odds(reading.spellings, self.sentences.bayes, ~(reading.taught | reading.misleading))
        return [reason_for(context, odds, row, int(predicted[row])) for row in asked.tolist()]

    def to_bytes(self) -> bytes:
        settings = {"context": self.context._asdict(), "word_labels": dict(self.word_labels)}
        header = modelfile.Header("sentences", self.method, FINGERPRINT, settings)
        return modelfile.pack(header, self.sentences.arrays())

    @classmethod
    def restore(cls, settings: Mapping[str, Any], arrays: Arrays) -> "BestModel":
        return cls(
            SentenceModel.from_arrays(arrays), ContextModel(**settings["context"]), settings["word_labels"]
        )
