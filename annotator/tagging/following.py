"""Days and times follow the labels and predictions that they rest on."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction

from annotator import db
from annotator.corpus import sql, when
from annotator.corpus.models import SENTENCES, Corpus, Item
from annotator.search import indexing
from annotator.tagging import queue

_ENTRIES_AT_ONCE = 50  # few enough that an answer never waits long


class _Row(NamedTuple):
    id: int
    corpus_id: int
    entry_id: int
    either_half: bool
    minute: Any
    label: int | None
    predicted: int | None
    scores: bytes | None

    @property
    def answer(self) -> int | None:
        return self.predicted if self.label is None else self.label


def refresh(corpus_id: int, entry_ids: Collection[int]) -> None:
    """Call with the queue of sentences locked."""
    when.refresh(entry_ids)
    indexing.update_predictions(corpus_id, entry_ids)


def refresh_after_commit(corpus_id: int, entry_ids: Iterable[int]) -> None:
    """Whoever holds the queue of dates must not wait for that of sentences, as others lock them the other way."""

    def in_turn() -> None:
        for corpus in Corpus.objects.filter(pk=corpus_id):
            for chunk in db.chunks(entry_ids, _ENTRIES_AT_ONCE):
                with db.writing():
                    queue.lock(corpus, SENTENCES)
                    refresh(corpus_id, chunk)

    transaction.on_commit(in_turn)


@contextmanager
def days_and_times_following(item_ids: Iterable[int]) -> Iterator[None]:
    """Wraps a write of `label`, `predicted` or `scores` to items of one corpus, with their queue locked."""
    before = {row[0]: _Row._make(row) for row in sql.bearing_on_when(item_ids)}
    yield
    turned, retold = [], []
    for row in map(_Row._make, sql.bearing_on_when(before)):
        if row.either_half:
            minute = when.settled_minute(row.minute, row.label, row.predicted, row.scores)
            if minute != row.minute:
                turned.append(row._replace(minute=minute))
        elif row.answer != before[row.id].answer:
            retold.append(row)
    if turned:
        db.update(Item, ("minute",), [(row.minute, row.id) for row in turned])
        indexing.update_predictions(turned[0].corpus_id, {row.entry_id for row in turned})
    if retold:
        refresh_after_commit(retold[0].corpus_id, {row.entry_id for row in retold})
