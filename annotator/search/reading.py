"""A corpus's index as arrays. A process keeps them until a block changes.

A row is a sentence. Rows run through the entries in the order of their import, in every array here.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from django.db.models import Sum
from django.db.models.functions import Length
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.models import Corpus, TokenType
from annotator.search import sql
from annotator.search.indexing import DATE, SENTENCE, add_new_entries
from annotator.search.models import Block, BlockSentences
from annotator.search.vocabulary import Numbers, Vocabulary

_KEPT = 3  # corpora
_loading = threading.Lock()  # or requests that arrive together would each load a copy


@dataclass(frozen=True)
class Column:
    """A text for each entry, as its number in `names`, which are sorted. Number 0 is the empty text."""

    names: list[str]
    numbers: NDArray[np.int32]

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Column":
        names = sorted({"", *cells})
        number = {name: i for i, name in enumerate(names)}
        return cls(names, np.array([number[cell] for cell in cells], np.int32))


class Entries:
    """What is known of the entries, with `of_row` giving each sentence's place among them."""

    def __init__(self, blocks: list[list[Any]]) -> None:
        rows = [entry for block in blocks for entry in block]
        ids, sizes, writers, posted, cells = ([row[column] for row in rows] for column in range(5))
        self.ids = np.array(ids, np.int64)
        self.of_row = np.repeat(np.arange(len(rows), dtype=np.int32), np.array(sizes, int))
        self.writers = Column.of(writers)
        self.posted = np.array(posted, "M8[D]")
        self._cells = cells
        self.headings = list(dict.fromkeys(heading for own in cells for heading in own))
        self._columns: dict[str, Column] = {}

    def extra(self, heading: str) -> Column:
        if heading not in self._columns:
            self._columns[heading] = Column.of([str(own.get(heading, "")).strip() for own in self._cells])
        return self._columns[heading]


class Words:
    """Where each token type stands. A place counts through all the blocks' tokens."""

    def __init__(self, blocks: Sequence[int]) -> None:
        stored = Block.objects.filter(pk__in=blocks)
        self._places = np.empty(stored.aggregate(size=Sum(Length("data"), default=0))["size"] // 4, np.int32)
        keys, counts, size = [np.arange(0)], [np.arange(0)], 0
        for number, block in enumerate(blocks):  # one by one, so as never to hold the index twice
            types, data = Block.objects.values_list("types", "data").get(pk=block)
            pairs, places = np.frombuffer(types, "<i4").reshape(-1, 2), np.frombuffer(data, "<i4")
            keys.append(pairs[:, 0].astype(np.int64) + (number << 32))
            counts.append(pairs[:, 1].copy())
            self._places[size : size + len(places)] = places + size
            size += len(places)
        self._blocks = np.arange(len(blocks)) << 32
        self._keys = np.concatenate(keys)  # a block and a type in one number, so ascending
        self._starts = np.concatenate([[0], *counts]).cumsum(dtype=np.int32)
        self._sentence_ends, _ = self.places(np.array([0]))
        self.vocabulary = Vocabulary(dict(TokenType.objects.order_by("pk").values_list("pk", "line")))

    def places(self, type_ids: Numbers) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The places of those types, ascending, and the type at each."""
        wanted = np.add.outer(self._blocks, type_ids).ravel()
        at = np.searchsorted(self._keys, wanted).clip(max=len(self._keys) - 1)
        at = at[self._keys[at] == wanted]
        starts, counts = self._starts[at], self._starts[at + 1] - self._starts[at]
        skipped = np.repeat(starts - (counts.cumsum(dtype=np.int32) - counts), counts)
        places = self._places[skipped + np.arange(len(skipped), dtype=np.int32)]
        types = np.repeat(self._keys[at].astype(np.int32), counts)  # the cast drops the block
        order = np.argsort(places, kind="stable")  # quick on runs that are sorted already
        return places[order], types[order]

    def rows(self, places: NDArray[np.int32]) -> Numbers:
        return np.searchsorted(self._sentence_ends, places)

    def first_place(self, row: int) -> int:
        return int(self._sentence_ends[row - 1]) + 1 if row else 0


class Predicted:
    """The fields of `indexing.SENTENCE`, an array each. `earlier` saves reading the blocks that are unchanged."""

    def __init__(self, revisions: dict[int, int], earlier: "Predicted | None") -> None:
        self.revisions = revisions
        kept = earlier._blocks if earlier else {}
        missing = [block for block, revision in revisions.items() if revision not in kept]
        stored = BlockSentences.objects.filter(block__in=missing).values_list("revision", "data", "dates")
        parts = kept | {revision: _fields(np.frombuffer(data, SENTENCE)) for revision, data, _ in stored}
        dates = (earlier._dates if earlier else {}) | {revision: bytes(own) for revision, _, own in stored}
        self._dates: dict[int, bytes] = {revision: dates[revision] for revision in revisions.values()}
        blocks = [_fields(np.zeros(0, SENTENCE)), *(parts[revision] for revision in revisions.values())]
        whole = [np.concatenate(field) for field in zip(*blocks, strict=True)]
        self.ids, self.body, self.answers, self.sure, self.days, self.minutes = whole
        bounds = np.cumsum([len(block[0]) for block in blocks]).tolist()
        self._blocks: dict[int, list[NDArray[Any]]] = {
            revision: [field[start:end] for field in whole]
            for revision, start, end in zip(revisions.values(), bounds, bounds[1:], strict=False)
        }
        self._by_id = np.argsort(self.ids, kind="stable")

    def dates(self) -> NDArray[Any]:
        return np.frombuffer(b"".join(self._dates.values()), DATE)

    def rows(self, item_ids: Numbers) -> Numbers:
        """-1 for an id that is not here."""
        if not len(self.ids):
            return np.full(len(item_ids), -1)
        rows = self._by_id[
            np.searchsorted(self.ids, item_ids, sorter=self._by_id).clip(max=len(self.ids) - 1)
        ]
        return np.where(self.ids[rows] == item_ids, rows, -1)


def _fields(sentences: NDArray[Any]) -> list[NDArray[Any]]:
    return [sentences[name] for name in SENTENCE.names or ()]


@dataclass(frozen=True, eq=False)
class Index:
    """A corpus as of one moment, and the same object until that changes. `sql.NONE` stands for no label."""

    entries: Entries
    predicted: Predicted
    labels: NDArray[np.int8]
    _words: Words | None

    @property
    def words(self) -> Words:
        assert self._words, "open the index with its words"
        return self._words


class _Copy:
    """What this process holds of one corpus."""

    def __init__(self) -> None:
        self.index = Index(Entries([]), Predicted({}, None), np.zeros(0, np.int8), None)
        self.revisions: dict[int, int] = {}
        self.packed_labels = ""

    def bring_up_to_date(self, corpus: Corpus, with_words: bool) -> None:
        blocks, old = corpus.blocks.order_by("first_entry"), self.index
        found = list(blocks.values_list("pk", "revision", "sentences__revision"))
        entries, predicted, words = old.entries, old.predicted, old._words
        if self.revisions != (revisions := {block: revision for block, revision, _ in found}):
            entries, words = Entries(list(blocks.values_list("entries", flat=True))), None
        if with_words and not words:
            words = Words(list(revisions))
        if predicted.revisions != (predictions := {block: revision for block, _, revision in found}):
            predicted = Predicted(predictions, predicted)
        packed = sql.packed_labels(corpus.pk)
        if (entries, predicted, words, packed) != (
            old.entries,
            old.predicted,
            old._words,
            self.packed_labels,
        ):
            item_ids, answers = sql.unpack_labels(packed)
            rows, labels = predicted.rows(item_ids), np.full(len(predicted.ids), sql.NONE, np.int8)
            labels[rows[rows >= 0]] = answers[rows >= 0]
            self.index, self.revisions, self.packed_labels = (
                Index(entries, predicted, labels, words),
                revisions,
                packed,
            )


@lru_cache(_KEPT)
def _copy_of(corpus_id: int) -> _Copy:
    return _Copy()


def open_index(corpus: Corpus, with_words: bool = True) -> Index:
    """The words are most of the index, and a page that searches for none need not load them."""
    add_new_entries(corpus.pk)  # there are none, unless an upgrade was cut short
    with _loading, db.snapshot():
        copy = _copy_of(corpus.pk)
        copy.bring_up_to_date(corpus, with_words)
        return copy.index
