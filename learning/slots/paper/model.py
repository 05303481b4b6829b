"""A trained `paper`: event or not, time unknown or not, and which slot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from learning.estimators import modelfile
from learning.estimators.archive import Arrays
from learning.estimators.calibration import sigmoid, softmax
from learning.estimators.features import Floats, Keys, bias
from learning.estimators.linear import Linear
from learning.labels import NON_EVENT, SLOT_ANSWERS, SLOT_COLUMNS, UNKNOWN, SentenceAnswer
from learning.method import Rows
from learning.predictions import Predictions, Reason, joint
from learning.slots.paper.features import event_features, filter_features
from learning.slots.phrases import Phrases, Spellings
from learning.slots.reasons import entries_of, telling_words, word_odds
from learning.text.parsed import Parsed
from learning.text.tokens import Tokens

FINGERPRINT = "879a151c"
# A person's label on a word, as log odds for its slot and as a margin of the filter.
_TAUGHT_ODDS, _TAUGHT_MARGIN = 6.0, 2.0


def _sentence_sums(tokens: Tokens, values: Floats) -> Floats:
    return np.column_stack([np.bincount(tokens.rows, column, len(tokens)) for column in values.T])


@dataclass(frozen=True)
class PaperModel:
    method: ClassVar[str] = "paper"
    event: Linear
    timed: Linear
    slots: Linear
    word_labels: Mapping[str, int]
    tuned: Mapping[str, float]

    def word_probabilities(self, words: Keys) -> Floats:
        """Equation 9."""
        return softmax(self.slots.lookup(words) + self.slots.scores([bias(1)]))

    def _taught(self, spellings: Spellings) -> Floats:
        """For each token, 1 under the answer that a person gave the word it begins."""
        answers = np.zeros((len(spellings.tokens.ids), len(SentenceAnswer)), np.float32)
        if self.word_labels:
            starts, _, words = Phrases(list(self.word_labels)).find(spellings)
            answers[starts, np.array(list(self.word_labels.values()))[words]] = 1
        return answers

    def _token_odds(self, spellings: Spellings, taught: Floats) -> Floats:
        return (
            word_odds(spellings, self.slots, taught.sum(axis=1) == 0) + _TAUGHT_ODDS * taught[:, SLOT_COLUMNS]
        )

    def predict(self, parsed: Parsed) -> Predictions:
        tokens, spellings = parsed.tokens, Spellings(parsed.tokens)
        taught = self._taught(spellings)
        taught_margin = _TAUGHT_MARGIN * _sentence_sums(tokens, taught[:, SLOT_COLUMNS]).sum(axis=1)
        event = self.event.scores(event_features(spellings)).ravel()
        timed = (
            self.timed.scores(filter_features(spellings)).ravel() + self.tuned["filter_slope"] * taught_margin
        )
        slots = _sentence_sums(tokens, self._token_odds(spellings, taught)) + self.slots.scores([bias(1)])
        predicted = np.where(event > 0, np.where(timed > 0, slots.argmax(axis=1), UNKNOWN), NON_EVENT)
        return Predictions(joint(sigmoid(event), sigmoid(timed), softmax(slots)), predicted.astype(np.int8))

    def explain(self, parsed: Parsed, rows: Rows) -> list[Reason]:
        """Only a slot has a reason: the words that go strongly with it."""
        parsed, asked = entries_of(parsed, rows)
        spellings = Spellings(parsed.tokens)
        odds, answers = self._token_odds(spellings, self._taught(spellings)), self.predict(parsed).predicted
        return [
            Reason(telling_words(parsed, row, odds[:, answers[row]]) if answers[row] in SLOT_ANSWERS else ())
            for row in asked.tolist()
        ]

    def to_bytes(self) -> bytes:
        settings = {"word_labels": dict(self.word_labels), "tuned": dict(self.tuned)}
        arrays = self.event.arrays("event") | self.timed.arrays("timed") | self.slots.arrays("slots")
        return modelfile.pack(modelfile.Header("sentences", self.method, FINGERPRINT, settings), arrays)

    @classmethod
    def restore(cls, settings: Mapping[str, Any], arrays: Arrays) -> "PaperModel":
        event, timed, slots = (Linear.from_arrays(name, arrays) for name in ("event", "timed", "slots"))
        return cls(event, timed, slots, settings["word_labels"], settings["tuned"])
