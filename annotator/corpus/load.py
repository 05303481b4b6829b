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


def _items(rows: list[tuple[Any, ...]], entry_ids: list[int]) -> Items:
    table = np.array([row[:7] for row in rows], dtype=np.int64).reshape(-1, 7)
    entry, ids, start, end, labels, audit, unanswered = table.T
    return Items(
        ids, np.searchsorted(entry_ids, entry), start, end, labels.astype(np.int8), audit > 0, unanswered > 0
    )


def _tokens(blobs: list[bytes]) -> Tokens:
    used, stream = renumber(np.frombuffer(b"".join([bytes(4), *blobs]), dtype="<i4"))
    lines = sql.token_lines(used[1:].tolist())
    return Tokens.from_stream([lines[i] for i in used[1:].tolist()], stream[1:])


def load(entry_ids: Iterable[int]) -> Loaded:
    entries: list[tuple[Any, ...]] = []
    rows: dict[str, list[tuple[Any, ...]]] = {SENTENCES: [], DATES: []}
    with db.snapshot():
        for chunk in db.chunks(sorted(set(entry_ids))):
            entries += sql.entries(chunk, f"id, tokens, {','.join(DOCUMENT_COLUMNS)}")
            for kind, columns in ((SENTENCES, "position, body"), (DATES, "pattern, first_day, last_day")):
                rows[kind] += sql.live_items(chunk, kind, f"{_ITEM_COLUMNS}, {columns}")
        tokens = _tokens([entry[1] for entry in entries])
    sentences, dates = defaultdict(list), defaultdict(list)
    for row in rows[SENTENCES]:
        sentences[row[0]].append(Sentence(row[7], row[2], row[3], row[8]))
    for row in rows[DATES]:
        dates[row[0]].append(FoundDate(row[2], row[3], *row[7:]))
    ids = [entry[0] for entry in entries]
    documents = [document_from(entry[2:], tuple(sentences[entry[0]])) for entry in entries]
    return Loaded(
        ids,
        Inputs(documents, tokens, [dates[i] for i in ids]),
        {kind: _items(found, ids) for kind, found in rows.items()},
    )
