"""The library's front door: `analyze("今朝は駅まで走った。")`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import compress, repeat
from typing import Any

from learning.dates import FoundDate, find_dates
from learning.document import Document, iso
from learning.inputs import Inputs
from learning.jsonlines import json_lines
from learning.labels import CONTENT, DATE_ANSWERS, NON_EVENT, SENTENCE_ANSWERS
from learning.method import Model
from learning.predictions import CONDITIONAL_COLUMNS, Predictions, conditional
from learning.task import DATES, SENTENCES
from learning.text.parsed import Parsed, parse
from learning.when.telling import tell
from learning.when.values import When, shown

Record = dict[str, Any]


@dataclass(frozen=True)
class Models:
    """With no model of a kind, its items are still found, and their predictions are null."""

    slots: Model | None
    dates: Model | None

    @classmethod
    def starter(cls) -> "Models":
        return cls(SENTENCES.starter(), DATES.starter())


@dataclass(frozen=True)
class Findings:
    parsed: Parsed
    dates: list[list[FoundDate]]
    sentence_predictions: Predictions | None
    date_predictions: Predictions | None
    when: list[When]  # for each sentence


def examine(documents: Iterable[Document], models: Models) -> Findings:
    parsed = parse(documents)
    dates = [find_dates(document) for document in parsed.documents]
    inputs = Inputs.of(parsed, dates)
    of_sentences = models.slots.predict(inputs) if models.slots else None
    of_dates = models.dates.predict(inputs) if models.dates else None
    return Findings(inputs, dates, of_sentences, of_dates, tell(inputs, of_sentences, of_dates))


def _days_and_times(found: Findings) -> Iterator[Record]:
    predictions = found.sentence_predictions
    chances = predictions.probabilities[:, NON_EVENT].tolist() if predictions else repeat(0.0)
    for when, p_non_event in zip(found.when, chances, strict=False):
        day, time = shown(when.day, when.minute, None, p_non_event)
        yield {"day": day, "time": time}


def _sentence_scores(predictions: Predictions | None) -> Iterator[Record]:
    while predictions is None:
        yield dict.fromkeys(("predicted", *CONDITIONAL_COLUMNS))
    rows = conditional(predictions.probabilities).round(4).tolist()
    for answer, row in zip(predictions.predicted.tolist(), rows, strict=True):
        yield {"predicted": SENTENCE_ANSWERS[answer], **dict(zip(CONDITIONAL_COLUMNS, row, strict=True))}


def _date_scores(predictions: Predictions | None) -> Iterator[Record]:
    while predictions is None:
        yield {"predicted": None, "p_content": None}
    for answer, p in zip(predictions.predicted.tolist(), predictions.probabilities[:, CONTENT], strict=True):
        yield {"predicted": DATE_ANSWERS[answer], "p_content": round(float(p), 4)}


def analyze_documents(
    documents: Sequence[Document], models: Models | None = None, *, whole_page: bool = False
) -> list[Record]:
    """One record a document, as `itsugoro analyze` prints it. Far quicker than a call for each.

    Sentences in a page's menus, footers and readers' comments are left out, unless `whole_page` is set.
    """
    found = examine(documents, models or Models.starter())
    sentence_scores = _sentence_scores(found.sentence_predictions)
    date_scores = _date_scores(found.date_predictions)
    days_and_times = _days_and_times(found)
    records = []
    for document, dates in zip(found.parsed.documents, found.dates, strict=True):
        key, text, published = document.key, document.text, iso(document.published) or None
        about = {"author": document.author, "published": published, "title": document.title}
        sentences = [
            {
                "entry": key,
                "position": position,
                **about,
                "text": text[start:end],
                "event": None,
                "time_slot": None,
            }
            | next(sentence_scores)
            | next(days_and_times)
            | {"start": start, "end": end, "source": None}
            for position, start, end, _ in document.sentences or ()
        ]
        if not whole_page:
            sentences = list(compress(sentences, (sentence.body for sentence in document.sentences or ())))
        days = [
            {"entry": key, "start": d.start, "end": d.end, "text": text[d.start : d.end]}
            | {"first_day": iso(d.first_day) or None, "last_day": iso(d.last_day) or None, "label": None}
            | next(date_scores)
            | {"source": None}
            for d in dates
        ]
        records.append(
            {"entry": key, "published": published, "text": text, "sentences": sentences, "dates": days}
        )
    return records


def analyze_to_json_lines(
    documents: Sequence[Document], models: Models, *, whole_page: bool = False
) -> bytes:
    return json_lines(analyze_documents(documents, models, whole_page=whole_page))


def analyze(text: str, published: date | None = None, models: Models | None = None) -> Record:
    """The sentences and dates of one text. Relative dates count from `published`."""
    return analyze_documents([Document(text, published=published)], models)[0]
