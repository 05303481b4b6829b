"""Reading stored entries back as the arrays that `learning` works on."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotator import db
from annotator.corpus import sql
from annotator.corpus.models import DATES, SENTENCES, Entry
from learning.document import Document, Element, Layout, Sentence, Stretch, from_iso, iso
from learning.inputs import FoundDate, Inputs
from learning.labels import UNLABELLED
from learning.text.tokens import Tokens, renumber

DOCUMENT_COLUMNS = ("text", "given_key", "author", "published", "title", "url", "layout")
_ITEM_COLUMNS = f'entry_id, id, start, "end", coalesce(label, {UNLABELLED}), audit, votes=0 AND body'
_WIDTH = 7  # of those columns
_ENTRIES_AT_ONCE = 500


@dataclass(frozen=True)
class Items:
    """The sentences or the dates of some entries, in reading order. `entry` indexes the documents."""

    ids: NDArray[np.int64]
    entry: NDArray[np.int64]
    start: NDArray[np.int64]
    end: NDArray[np.int64]
    labels: NDArray[np.int8]
    audit: NDArray[np.bool_]
    open: NDArray[np.bool_]  # unanswered, and not in a menu or side bar

    @property
    def training_labels(self) -> NDArray[np.int8]:
        return np.where(self.audit, UNLABELLED, self.labels).astype(np.int8)


@dataclass(frozen=True)
class Loaded:
    entry_ids: list[int]
    parsed: Inputs
    items: dict[str, Items]

    @property
    def dates(self) -> Sequence[Sequence[FoundDate]]:
        return self.parsed.dates


def document_fields(d: Document) -> tuple[str, ...]:
    """The values of `DOCUMENT_COLUMNS`."""
    layout = json.dumps(d.layout, ensure_ascii=False, separators=(",", ":")) if d.layout else ""
    return d.text, d.key, d.author, iso(d.published), d.title, d.url, layout


def document_from(fields: Iterable[Any], sentences: tuple[Sentence, ...] | None) -> Document:
    text, key, author, published, title, url, stored = fields
    layout = None
    if stored:
        elements, stretches = json.loads(stored)
        layout = Layout(tuple(map(Element._make, elements)), tuple(map(Stretch._make, stretches)))
    return Document(text, key, author, from_iso(published), title, url, layout, sentences)


def document_of(entry: Entry) -> Document:
    return document_from((getattr(entry, name) for name in DOCUMENT_COLUMNS), None)


def _table(rows: list[tuple[Any, ...]]) -> NDArray[np.int64]:
    """The `_ITEM_COLUMNS` with which the rows begin."""
    return np.array([row[:_WIDTH] for row in rows], dtype=np.int64).reshape(-1, _WIDTH)


def _items(table: NDArray[np.int64], entry_ids: list[int]) -> Items:
    entry, ids, start, end, labels, audit, unanswered = table.T
    return Items(
        ids, np.searchsorted(entry_ids, entry), start, end, labels.astype(np.int8), audit > 0, unanswered > 0
    )


def _tokens(blobs: list[bytes]) -> Tokens:
    used, stream = renumber(np.frombuffer(b"".join([bytes(4), *blobs]), dtype="<i4"))
    lines = sql.token_lines(used[1:].tolist())
    return Tokens.from_stream([lines[i] for i in used[1:].tolist()], stream[1:])


def load(entry_ids: Iterable[int]) -> Loaded:
    """A few entries at a time, since rows take far more memory than what is made of them."""
    ids, blobs, documents, dates = [], [], [], []
    tables: dict[str, list[NDArray[np.int64]]] = {SENTENCES: [_table([])], DATES: [_table([])]}
    with db.snapshot():
        for chunk in db.chunks(sorted(set(entry_ids)), _ENTRIES_AT_ONCE):
            sentences_of, dates_of = defaultdict(list), defaultdict(list)
            rows = sql.live_items(chunk, SENTENCES, f"{_ITEM_COLUMNS}, position, body")
            tables[SENTENCES].append(_table(rows))
            for entry_id, _id, start, end, _label, _audit, _open, position, body in rows:
                sentences_of[entry_id].append(Sentence(position, start, end, body))
            rows = sql.live_items(chunk, DATES, f"{_ITEM_COLUMNS}, pattern, first_day, last_day")
            tables[DATES].append(_table(rows))
            for entry_id, _id, start, end, _label, _audit, _open, pattern, first, last in rows:
                dates_of[entry_id].append(FoundDate(start, end, pattern, first, last))
            for pk, blob, *fields in sql.entries(chunk, f"id, tokens, {','.join(DOCUMENT_COLUMNS)}"):
                ids.append(pk)
                blobs.append(blob)
                documents.append(document_from(fields, tuple(sentences_of[pk])))
                dates.append(dates_of[pk])
        tokens = _tokens(blobs)
    items = {kind: _items(np.vstack(parts), ids) for kind, parts in tables.items()}
    return Loaded(ids, Inputs(documents, tokens, dates), items)
