"""The model that tells content from metadata, and a date from what only looks like one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from learning.dates.features import WINDOW, date_features, pair_features, window
from learning.dates.paper import Dates, paper_features, word_keys, word_positions
from learning.dates.words import fold
from learning.labels import CONTENT, METADATA, NOT_A_DATE
from learning.modelfile import pack, unpack
from learning.predictions import Predictions, Reason
from learning.slots.hashing import Bag, Floats
from learning.slots.linear import Linear
from learning.text.parsed import Parsed

# Columns of the margins: content against metadata, and not a date against both.
IS_CONTENT, IS_NO_DATE = range(2)
# With no evidence a candidate is a date.
PRIOR = np.array([0, -1], np.float32)
_NO_DATE_SLOPE = 4.0
_SUREST = 9.0
_RUN_SHARE = 0.7
_REASONS = 3
_WORD = re.compile(r"[一-龥々]{2,}|[ァ-ー]{2,}|[A-Za-z]{2,}|[一-龥々][ぁ-ん]{0,2}|[ぁ-ん]{2,4}|©")


@dataclass(frozen=True)
class Evidence:
    """What a method sees of the dates. `run` is the same for dates that should be judged together."""

    text: list[Bag]
    markup: list[Bag]
    run: NDArray[np.intp]

    @classmethod
    def of(cls, method: str, parsed: Parsed, dates: Dates, page_type: Linear) -> "Evidence":
        if method == "best":
            return cls(*date_features(parsed.documents, dates))
        groups = paper_features(parsed, dates, page_type)
        return cls(list(groups), [], np.arange(groups.P.count))

    def pooled(self, margins: Floats) -> Floats:
        """Like dates nearly always share their answer, so each leans towards the mean of its run."""
        own = margins[:, IS_CONTENT]
        mean = np.bincount(self.run, own)[self.run] / np.bincount(self.run)[self.run]
        return np.column_stack([own + _RUN_SHARE * (mean - own), margins[:, IS_NO_DATE]]).astype(np.float32)


def sigmoid(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-odds.clip(-_SUREST, _SUREST)))


def decide(margins: Floats, slope: float) -> Predictions:
    content = sigmoid(slope * margins[:, IS_CONTENT])
    no_date = sigmoid(_NO_DATE_SLOPE * margins[:, IS_NO_DATE])
    probabilities = np.column_stack([(1 - no_date) * content, (1 - no_date) * (1 - content), no_date])
    predicted = np.where(no_date > 0.5, NOT_A_DATE, np.where(content >= 0.5, CONTENT, METADATA))
    return Predictions(probabilities.astype(np.float32), predicted.astype(np.int8))


@dataclass(frozen=True)
class DateModel:
    """Two linear SVMs. `slope` turns the first one's margin into log odds; `tuned` holds the paper's C."""

    method: str
    svms: Linear
    slope: float
    page_type: Linear
    tuned: dict[str, float]

    def margins(self, evidence: Evidence) -> Floats:
        return PRIOR + self.svms.scores(evidence.text + evidence.markup)

    def predict(self, parsed: Parsed, dates: Dates) -> Predictions:
        """A row for each of `dates`, entry by entry."""
        evidence = Evidence.of(self.method, parsed, dates, self.page_type)
        return decide(evidence.pooled(self.margins(evidence)), self.slope)

    def explain(self, parsed: Parsed, dates: Dates, rows: Sequence[int]) -> list[Reason]:
        """For each of `rows`, the nearby words that weighed most towards its prediction."""
        predicted = self.predict(parsed, dates).predicted
        towards = np.array([[1, 0], [-1, 0], [0, 1]], np.float32)[predicted]
        weigh = self._weigh_characters if self.method == "best" else self._weigh_tokens
        reasons = []
        for row, words in zip(rows, weigh(parsed, dates, rows), strict=True):
            pull = {word: float(weights @ towards[row]) for word, weights in words}
            ranked = sorted(pull, key=pull.__getitem__, reverse=True)[:_REASONS]
            reasons.append(Reason(tuple(word for word in ranked if pull[word] > 0)))
        return reasons

    def _weigh_characters(
        self, parsed: Parsed, dates: Dates, rows: Sequence[int]
    ) -> list[list[tuple[str, Floats]]]:
        flat = [
            (document.text, date)
            for document, found in zip(parsed.documents, dates, strict=True)
            for date in found
        ]
        windows = [fold(window(*flat[row])) for row in rows]
        pairs = pair_features(windows)
        weights = (self.svms.lookup(pairs.keys[:, 0]) * pairs.weights[:, None]).reshape(
            len(rows), 2, WINDOW - 1, 2
        )
        return [
            [
                (word[0], side[word.start() : max(word.end() - 1, word.start() + 1)].sum(axis=0))
                for text, side in zip((both[:WINDOW], both[WINDOW:]), sides, strict=True)
                for word in _WORD.finditer(text)
            ]
            for both, sides in zip(windows, weights, strict=True)
        ]

    def _weigh_tokens(
        self, parsed: Parsed, dates: Dates, rows: Sequence[int]
    ) -> list[list[tuple[str, Floats]]]:
        positions, tokens = word_positions(parsed, dates), parsed.tokens
        at, keys = np.hstack(list(positions.values())), word_keys(parsed, positions)
        return [
            [
                (word, weights)
                for i, weights in zip(at[row], self.svms.lookup(keys[row]), strict=True)
                if i >= 0 and _WORD.match(word := tokens.types[tokens.ids[i]].surface)
            ]
            for row in rows
        ]

    def to_bytes(self) -> bytes:
        settings = {"method": self.method, "slope": self.slope, "tuned": self.tuned}
        return pack("dates", settings, self.svms.arrays("svms") | self.page_type.arrays("page_type"))


def load(data: bytes) -> DateModel:
    settings, arrays = unpack("dates", data)
    svms, page_type = (Linear.from_arrays(name, arrays) for name in ("svms", "page_type"))
    return DateModel(settings["method"], svms, settings["slope"], page_type, settings["tuned"])
