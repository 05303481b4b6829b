"""Writing entries with their sentences, dates, tokens and predictions."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.load import DOCUMENT_COLUMNS, document_fields
from annotator.corpus.models import DATES, SENTENCES, Entry, Import, Item, TokenType
from annotator.corpus.prepare import DATE_COLUMNS, SENTENCE_COLUMNS, Prepared
from learning.document import Document
from learning.predictions import Predictions

_ENTRY_COLUMNS = (
    *("corpus_id", "batch_id", "key", "digest", "tokens", "given_split", "sentences_stamp", "dates_stamp"),
    *("sentence_count", "body_count", "date_count", *DOCUMENT_COLUMNS),
)


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


class TokenIds:
    """The ids of token types, stored on first sight. Keep one for a whole import: it remembers them."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def _look_up(self, lines: Sequence[str]) -> None:
        for chunk in db.chunks(lines):
            self._ids.update(db.run("SELECT line, id FROM corpus_tokentype WHERE line IN %s", chunk))

    def encode(self, lines: Sequence[str], stream: NDArray[np.int32], sizes: Sequence[int]) -> list[bytes]:
        """The stored form of each entry's tokens, given how many sentences each has."""
        if unknown := [line for line in lines if line not in self._ids]:
            with db.writing():
                db.lock_table(TokenType)
                self._look_up(unknown)
                missing = sorted(line for line in unknown if line not in self._ids)
                [(last,)] = db.run("SELECT coalesce(max(id), 0) FROM corpus_tokentype")
                db.insert(TokenType, ["line"], [(line,) for line in missing])
                self._ids.update(db.run("SELECT line, id FROM corpus_tokentype WHERE id>%s", last))
        stored = np.array([0, *map(self._ids.__getitem__, lines)], dtype="<i4")[stream]
        after_sentence = np.concatenate([[0], np.flatnonzero(stream == 0) + 1])
        return [part.tobytes() for part in np.split(stored, after_sentence[np.cumsum(sizes, dtype=int)])[:-1]]


def prediction_cells(predictions: Predictions | None) -> Iterator[tuple[Any, Any]]:
    """The `predicted` and `scores` of each item in turn."""
    if predictions is None:
        return repeat((None, None))
    data, width = predictions.probabilities.astype("<f4").tobytes(), 4 * predictions.probabilities.shape[1]
    scores = (data[start : start + width] for start in range(0, len(data), width))
    return zip(predictions.predicted.tolist(), scores, strict=True)


def store_entries(
    batch: Import,
    keys: Sequence[str | None],
    documents: Sequence[Document],
    prepared: Prepared,
    tokens: Sequence[bytes],
    stamps: tuple[int, int],
) -> dict[str, int]:
    """Store each document under its key, or not at all where that is None. Call inside a transaction."""
    corpus_id = batch.corpus_id
    entries = [
        (
            *(corpus_id, batch.pk, key, digest(d.text), blob, d.sentences is not None, *stamps),
            *(len(sentences), sum(row[3] for row in sentences), len(dates), *document_fields(d)),
        )
        for key, d, sentences, dates, blob in zip(
            keys, documents, prepared.sentences, prepared.dates, tokens, strict=True
        )
        if key is not None
    ]
    db.insert(Entry, _ENTRY_COLUMNS, entries)
    ids = dict(
        db.run("SELECT key, id FROM corpus_entry WHERE corpus_id=%s AND key IN %s", corpus_id, list(keys))
    )
    for kind, columns, rows, predictions in (
        (SENTENCES, SENTENCE_COLUMNS, prepared.sentences, prepared.sentence_predictions),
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
