"""The model that tells content from metadata, and a date from what only looks like one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from learning.dates.excerpt import Excerpt
from learning.dates.features import date_features, wording
from learning.dates.paper import Dates, paper_features
from learning.labels import CONTENT, METADATA, NOT_A_DATE
from learning.modelfile import pack, unpack
from learning.predictions import Predictions, Reason
from learning.slots.hashing import Bag, Floats
from learning.slots.linear import Linear
from learning.text.parsed import Parsed, parse

# The SVMs: content against metadata, not a date against both, and the first again for text with no markup.
IS_CONTENT, IS_NO_DATE, IS_PLAIN_CONTENT = range(3)
# With no evidence a candidate is a date.
PRIOR = np.array([0, -1, 0], np.float32)
_NO_DATE_SLOPE = 4.0
_SUREST = 9.0
_RUN_SHARE = 0.7
_REASONS = 3
_FAINTEST = 0.05
_TOWARDS = np.array([[1, 0], [-1, 0], [0, 1]], np.float32)


@dataclass(frozen=True)
class Evidence:
    """What a method sees of the dates. `run` is the same for dates that should be judged together."""

    text: list[Bag]
    markup: list[Bag]
    run: NDArray[np.intp]
    wording: Bag

    @classmethod
    def of(cls, method: str, parsed: Parsed, dates: Dates, page_type: Linear) -> "Evidence":
        words = wording(parsed.documents, dates)
        if method == "best":
            return cls(*date_features(parsed.documents, dates), words)
        groups = paper_features(parsed, dates, page_type)
        return cls(list(groups), [], np.arange(groups.P.count), words)

    @property
    def bags(self) -> list[Bag]:
        return [*self.text, *self.markup, self.wording]

    @property
    def is_plain(self) -> NDArray[np.bool_]:
        """Whether a date lacks the markup that the method would read."""
        plain = np.full(len(self.run), bool(self.markup))
        for bag in self.markup:
            plain[bag.rows] = False
        return plain

    def pooled(self, margins: Floats) -> Floats:
        """The two margins that decide. Like dates nearly always share an answer, so each leans to its run's."""
        own = np.where(self.is_plain, margins[:, IS_PLAIN_CONTENT], margins[:, IS_CONTENT])
        mean = np.bincount(self.run, own)[self.run] / np.bincount(self.run)[self.run]
        return np.column_stack([own + _RUN_SHARE * (mean - own), margins[:, IS_NO_DATE]]).astype(np.float32)


def sigmoid(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-odds.clip(-_SUREST, _SUREST)))


def decide(odds: Floats) -> Predictions:
    content, no_date = sigmoid(odds).T
    probabilities = np.column_stack([(1 - no_date) * content, (1 - no_date) * (1 - content), no_date])
    predicted = np.where(no_date > 0.5, NOT_A_DATE, np.where(content >= 0.5, CONTENT, METADATA))
    return Predictions(probabilities.astype(np.float32), predicted.astype(np.int8))


@dataclass(frozen=True)
class DateModel:
    """Linear SVMs. `slope` turns a content margin into log odds; `tuned` holds the paper's C."""

    method: str
    svms: Linear
    slope: float
    page_type: Linear
    tuned: dict[str, float]

    def margins(self, evidence: Evidence) -> Floats:
        return PRIOR + self.svms.scores(evidence.bags)

    def odds(self, evidence: Evidence) -> Floats:
        """The log odds of content, and of not being a date."""
        return evidence.pooled(self.margins(evidence)) * np.array([self.slope, _NO_DATE_SLOPE], np.float32)

    def predict(self, parsed: Parsed, dates: Dates) -> Predictions:
        """A row for each of `dates`, entry by entry."""
        return decide(self.odds(Evidence.of(self.method, parsed, dates, self.page_type)))

    def explain(self, parsed: Parsed, dates: Dates, rows: Sequence[int]) -> list[Reason]:
        """For each of `rows`, the nearby words without which its prediction would weaken most."""
        predicted = self.predict(parsed, dates).predicted
        flat = [
            (document, date)
            for document, found in zip(parsed.documents, dates, strict=True)
            for date in found
        ]
        excerpts = [Excerpt.of(*flat[row]) for row in rows]
        variants = [(document, [excerpt.date]) for excerpt in excerpts for document in excerpt.variants()]
        varied = parse(document for document, _ in variants), [found for _, found in variants]
        odds = self.odds(Evidence.of(self.method, *varied, self.page_type))
        parts = np.split(odds, np.cumsum([len(excerpt.words) + 1 for excerpt in excerpts], dtype=int))
        return [
            _reason(excerpt, part @ _TOWARDS[predicted[row]])
            for excerpt, part, row in zip(excerpts, parts, rows, strict=False)
        ]

    def to_bytes(self) -> bytes:
        settings = {"method": self.method, "slope": self.slope, "tuned": self.tuned}
        return pack("dates", settings, self.svms.arrays("svms") | self.page_type.arrays("page_type"))


def _reason(excerpt: Excerpt, support: Floats) -> Reason:
    """`support` is for the whole excerpt, then for the excerpt without each of its words."""
    loss = dict(zip(excerpt.words, (support[0] - support[1:]).tolist(), strict=True))
    ranked = sorted(loss, key=loss.__getitem__, reverse=True)[:_REASONS]
    return Reason(tuple(word for word in ranked if loss[word] > _FAINTEST))


def load(data: bytes) -> DateModel:
    settings, arrays = unpack("dates", data)
    svms, page_type = (Linear.from_arrays(name, arrays) for name in ("svms", "page_type"))
    return DateModel(settings["method"], svms, settings["slope"], page_type, settings["tuned"])
