"""Writing entries with their sentences, dates, tokens and predictions."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from annotator import db
from annotator.corpus.load import DOCUMENT_COLUMNS, document_fields
from annotator.corpus.models import DATES, SENTENCES, Entry, Import, Item
from annotator.corpus.prepare import DATE_COLUMNS, SENTENCE_COLUMNS, WHEN_COLUMNS, Prepared
from learning.document import Document
from learning.predictions import Predictions

_ENTRY_COLUMNS = (
    *("corpus_id", "batch_id", "key", "digest", "tokens", "given_split", "sentences_stamp", "dates_stamp"),
    *("sentence_count", "body_count", "date_count", "extra", *DOCUMENT_COLUMNS),
)


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


class NewEntry(NamedTuple):
    """One with no `key` is passed over."""

    key: str | None
    document: Document
    tokens: bytes
    extra: Mapping[str, str]


def prediction_cells(predictions: Predictions | None) -> Iterator[tuple[Any, Any]]:
    """The `predicted` and `scores` of each item in turn."""
    if predictions is None:
        return repeat((None, None))
    data, width = predictions.probabilities.astype("<f4").tobytes(), 4 * predictions.probabilities.shape[1]
    scores = (data[start : start + width] for start in range(0, len(data), width))
    return zip(predictions.predicted.tolist(), scores, strict=True)


def store_entries(
    batch: Import, new: Sequence[NewEntry], prepared: Prepared, stamps: tuple[int, int]
) -> dict[str, int]:
    """Returns the primary keys by the entries' ids. Call inside a transaction."""
    corpus_id, keys = batch.corpus_id, [entry.key for entry in new]
    entries = [
        (
            *(corpus_id, batch.pk, key, digest(d.text), tokens, d.sentences is not None, *stamps),
            *(len(sentences), sum(row[3] for row in sentences), len(dates), json.dumps(dict(extra))),
            *document_fields(d),
        )
        for (key, d, tokens, extra), sentences, dates in zip(
            new, prepared.sentences, prepared.dates, strict=True
        )
        if key is not None
    ]
    db.insert(Entry, _ENTRY_COLUMNS, entries)
    ids: dict[Any, int] = dict(batch.corpus.entries.filter(key__in=keys).values_list("key", "pk"))
    for kind, columns, rows, predictions in (
        (SENTENCES, SENTENCE_COLUMNS + WHEN_COLUMNS, prepared.sentences, prepared.sentence_predictions),
        (DATES, DATE_COLUMNS, prepared.dates, prepared.date_predictions),
    ):
        cells = prediction_cells(predictions)
        items = [
            (corpus_id, ids.get(key), kind, *row, *next(cells))
            for key, own in zip(keys, rows, strict=True)
            for row in own
        ]
        names = ("corpus_id", "entry_id", "kind", *columns, "predicted", "scores")
        db.insert(Item, names, [item for item in items if item[1] is not None])
    return ids
