"""From documents to the rows that are stored for them. Imports no Django, so that any process can run it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.analyze import Models, examine
from learning.dates import FoundDate, like_dates
from learning.document import Document
from learning.estimators import archive
from learning.predictions import Predictions
from learning.text.parsed import Parsed
from learning.text.search import fold, sentence_words
from learning.text.tokens import Tokens

SENTENCE_COLUMNS = ("position", "start", "end", "body", "folded", "words")
WHEN_COLUMNS = ("day", "minute", "either_half")
DATE_COLUMNS = ("start", "end", "pattern", "first_day", "last_day", "run")
Row = Sequence[Any]


@dataclass(frozen=True)
class Prepared:
    """`sentences` and `dates` hold a list of rows for each document; predictions run through them all."""

    token_lines: Sequence[str]
    token_stream: NDArray[np.int32]
    sentences: list[list[Row]]
    dates: list[list[Row]]
    sentence_predictions: Predictions | None
    date_predictions: Predictions | None

    def to_bytes(self) -> bytes:
        arrays: dict[str, NDArray[Any]] = {"stream": self.token_stream}
        for name, found in (("sentences", self.sentence_predictions), ("dates", self.date_predictions)):
            if found:
                arrays |= {f"{name}_p": found.probabilities, name: found.predicted}
        lists = {"lines": list(self.token_lines), "sentences": self.sentences, "dates": self.dates}
        return archive.pack(lists, arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Prepared":
        lists, arrays = archive.read_header(data), archive.read_arrays(data)
        sentences, dates = (
            Predictions(arrays[f"{name}_p"], arrays[name]) if name in arrays else None
            for name in ("sentences", "dates")
        )
        return cls(lists["lines"], arrays["stream"], lists["sentences"], lists["dates"], sentences, dates)


def token_stream(tokens: Tokens) -> NDArray[np.int32]:
    """The reverse of `Tokens.from_stream`."""
    return np.insert(tokens.ids + 1, tokens.offsets[1:], 0)


def sentence_rows(parsed: Parsed) -> list[list[Row]]:
    words = sentence_words(parsed.tokens)
    rows: list[Row] = [
        (*sentence, fold(text), found)
        for sentence, text, found in zip(parsed.sentences, parsed.texts, words, strict=True)
    ]
    first = parsed.first_rows.tolist()
    return [rows[first[i] : first[i + 1]] for i in range(len(parsed.documents))]


def date_row(found: FoundDate, run: int | None = None) -> Row:
    return found.start, found.end, found.pattern, _iso(found.first_day), _iso(found.last_day), run


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _date_rows(document: Document, dates: Sequence[FoundDate]) -> list[Row]:
    runs = {index: run[0] for run in like_dates(document, dates) for index in run}
    return [date_row(found, runs.get(index)) for index, found in enumerate(dates)]


def prepare(documents: Sequence[Document], models: Models) -> Prepared:
    found = examine(documents, models)
    tokens = found.parsed.tokens
    when = ((_iso(day), minute, either_half) for day, minute, either_half in found.when)
    return Prepared(
        tokens.lines,
        token_stream(tokens),
        [[(*row, *next(when)) for row in rows] for rows in sentence_rows(found.parsed)],
        [_date_rows(*pair) for pair in zip(found.parsed.documents, found.dates, strict=True)],
        found.sentence_predictions,
        found.date_predictions,
    )
