"""Keeping the index in step with the entries. Call these in the transaction that makes the change.

Labels are not indexed but read with each search, so saving an answer costs nothing here.
"""

import secrets
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.models import Entry
from annotator.corpus.selection import entries_up_to
from annotator.search import sql
from annotator.search.models import Block, BlockSentences
from learning.labels import SENTENCE_ANSWERS
from learning.text.tokens import renumber

SURE = 0.7  # the probability from which a predicted slot is worth counting
SENTENCE = np.dtype(
    [("id", "<i8"), ("body", "?"), ("predicted", "i1"), ("sure", "?"), ("day", "<M8[D]"), ("minute", "<i2")]
)
DATE = np.dtype([("id", "<i8"), ("entry", "<i8"), ("first", "<M8[D]"), ("last", "<M8[D]")])
_LARGEST, _SMALLEST = 4000, 1000  # sentences in a block; a smaller one takes in the next entries
_CERTAIN = np.ones(len(SENTENCE_ANSWERS), "<f4").tobytes()  # for a prediction that came with no probabilities


def _revision() -> int:
    return secrets.randbits(63)


def _read_sentences(entry_ids: list[int]) -> NDArray[Any]:
    rows = sql.sentences(entry_ids)
    found = np.zeros(len(rows), SENTENCE)
    if rows:
        found["id"], found["body"], found["predicted"], scores, days, found["minute"] = zip(
            *rows, strict=True
        )
        found["day"] = np.array(days, "M8[D]")
        probabilities = np.frombuffer(b"".join(cell or _CERTAIN for cell in scores), "<f4").reshape(
            len(rows), -1
        )
        found["sure"] = probabilities[np.arange(len(rows)), found["predicted"]] >= np.float32(SURE)
    return found


def _read_dates(entry_ids: list[int]) -> NDArray[Any]:
    return np.array(sorted(sql.dates(entry_ids)), DATE)


def _write_block(corpus_id: int, first_entry: int, last_entry: int) -> None:
    """In place of any that starts at the same entry."""
    Block.objects.filter(corpus=corpus_id, first_entry=first_entry).only("pk").delete()
    entries = Entry.objects.filter(corpus=corpus_id, pk__range=(first_entry, last_entry)).order_by("pk")
    rows = list(entries.values_list("pk", "tokens", "sentence_count", "author", "published", "extra"))
    if not rows:
        return
    types, stream = renumber(np.frombuffer(b"".join(row[1] for row in rows), "<i4"))
    # NumPy sorts 16-bit numbers in linear time.
    places = np.argsort(stream.astype(np.min_scalar_type(len(types))), kind="stable")
    sentences = _read_sentences([row[0] for row in rows])
    block = Block.objects.create(
        corpus_id=corpus_id,
        first_entry=first_entry,
        last_entry=last_entry,
        size=len(sentences),
        revision=_revision(),
        entries=[(pk, size, author, published[:10], extra) for pk, _, size, author, published, extra in rows],
        types=np.column_stack([types, np.bincount(stream)]).astype("<i4").tobytes(),
        data=places.astype("<i4").tobytes(),
    )
    dates = _read_dates([row[0] for row in rows])
    BlockSentences.objects.create(
        block=block, revision=_revision(), data=sentences.tobytes(), dates=dates.tobytes()
    )


def _spans(corpus_id: int) -> list[tuple[int, int]]:
    blocks = Block.objects.filter(corpus=corpus_id).order_by("first_entry")
    return list(blocks.values_list("first_entry", "last_entry"))


def _by_block(corpus_id: int, entry_ids: Iterable[int]) -> dict[tuple[int, int], list[int]]:
    """The given entries, under the first and last entry of their blocks."""
    spans, found = _spans(corpus_id), defaultdict(list)
    for entry_id in entry_ids:
        at = bisect_right(spans, entry_id, key=lambda span: span[0]) - 1
        if at >= 0 and entry_id <= spans[at][1]:
            found[spans[at]].append(entry_id)
    return found


def _last_block(corpus_id: int) -> tuple[int, int, int]:
    blocks = Block.objects.filter(corpus=corpus_id).order_by("-first_entry")
    return blocks.values_list("first_entry", "last_entry", "size").first() or (0, 0, _LARGEST)


def add_new_entries(corpus_id: int) -> None:
    """Index the entries that came after the last block."""
    entries = Entry.objects.filter(corpus=corpus_id).order_by("pk")
    new = entries.filter(pk__gt=_last_block(corpus_id)[1])
    for group in entries_up_to(list(new.values_list("pk", "sentence_count")), _LARGEST):
        with db.writing():
            db.lock_table(Block)
            first, last, size = _last_block(corpus_id)
            if last < group[-1]:  # unless another process has got there first
                _write_block(corpus_id, first if size < _SMALLEST else last + 1, group[-1])


def update_entries(corpus_id: int, entry_ids: Iterable[int]) -> None:
    """After entries were removed, their sentences split or joined, or their extra cells changed."""
    with db.writing():
        db.lock_table(Block)
        for first, last in _by_block(corpus_id, entry_ids):
            _write_block(corpus_id, first, last)


def _with_new_sentences(stored: bytes, entry_ids: list[int]) -> bytes:
    sentences, new = np.frombuffer(stored, SENTENCE).copy(), _read_sentences(entry_ids)
    _, here, there = np.intersect1d(sentences["id"], new["id"], assume_unique=True, return_indices=True)
    sentences[here] = new[there]
    return sentences.tobytes()


def _with_new_dates(stored: bytes, entry_ids: list[int]) -> bytes:
    old = np.frombuffer(stored, DATE)
    dates = np.concatenate([old[~np.isin(old["entry"], entry_ids)], _read_dates(entry_ids)])
    return dates[np.argsort(dates["id"])].tobytes()


def update_predictions(corpus_id: int, entry_ids: Iterable[int]) -> None:
    """After the predictions, days or times of some entries' sentences changed, or the days of their dates."""
    with db.writing():
        db.lock_table(Block)
        for (first, _last), own in _by_block(corpus_id, entry_ids).items():
            stored = BlockSentences.objects.filter(block__corpus=corpus_id, block__first_entry=first)
            old = [bytes(cell) for cell in stored.values_list("data", "dates").get()]
            new = [_with_new_sentences(old[0], own), _with_new_dates(old[1], own)]
            if new != old:
                stored.update(revision=_revision(), data=new[0], dates=new[1])
