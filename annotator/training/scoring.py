"""Bringing stored predictions and the queue up to date with the live model."""

from collections.abc import Iterator
from itertools import islice, pairwise, zip_longest
from typing import Any

import numpy as np

from annotator import db
from annotator.corpus.load import Loaded, load
from annotator.corpus.models import DATES, Corpus, Item
from annotator.corpus.selection import entries_up_to, sample_entries
from annotator.corpus.store import prediction_cells
from annotator.tagging import queue
from annotator.training.learners import explain, model_of, predict
from annotator.training.versions import live_stamp
from learning.predictions import Predictions, Reason
from learning.sampling import choose

SHARD = 20_000  # sentences scored at a time
_WRITTEN_AT_ONCE = 1500  # few enough that an answer never waits long
_POOL = 5000
_EXPLAINED = 200  # the next retrain comes within 100 answers


def store(corpus: Corpus, kind: str, stamp: int, loaded: Loaded, predictions: Predictions | None) -> bool:
    """False if another model has gone live meanwhile, whose predictions must not be overwritten."""
    items, cells = loaded.items[kind], prediction_cells(predictions)
    firsts = np.searchsorted(items.entry, np.arange(len(loaded.entry_ids) + 1)).tolist()
    groups = entries_up_to(enumerate(end - start for start, end in pairwise(firsts)), _WRITTEN_AT_ONCE)
    for group in groups:
        ids = items.ids[firsts[group[0]] : firsts[group[-1] + 1]].tolist()
        rows = [(*cell, item_id) for cell, item_id in zip(islice(cells, len(ids)), ids, strict=True)]
        with db.writing():
            queue.lock(corpus, kind)
            if live_stamp(corpus, kind) != stamp:
                return False
            db.update(Item, ("predicted", "scores"), rows)
            db.run(
                f"UPDATE corpus_entry SET {kind}_stamp=%s WHERE id IN %s",
                stamp,
                [loaded.entry_ids[i] for i in group],
            )
    return True


def stale_shards(corpus: Corpus, kind: str, lane: int = 0, lanes: int = 1) -> list[list[int]]:
    """The entries that the live model has not scored. Workers each take one lane of them."""
    sizes = db.run(
        f"SELECT id, sentence_count FROM corpus_entry WHERE corpus_id=%s AND {kind}_stamp<>%s"
        f"{' AND date_count>0' if kind == DATES else ''} ORDER BY id",
        corpus.pk,
        live_stamp(corpus, kind),
    )
    return list(entries_up_to((size for size in sizes if size[0] % lanes == lane), SHARD))


def rescore(corpus: Corpus, kind: str, entry_ids: list[int]) -> None:
    stamp, loaded = live_stamp(corpus, kind), load(entry_ids)
    store(corpus, kind, stamp, loaded, predict(model_of(kind, stamp), kind, loaded))


def _reasons(loaded: Loaded, entries: list[int], reasons: list[Reason]) -> Iterator[dict[str, Any]]:
    for entry, reason in zip(entries, reasons, strict=True):
        document = loaded.parsed.documents[entry]
        lenders = () if reason.neighbour is None else document.sentences or ()
        neighbour = next(
            (document.text[s.start : s.end] for s in lenders if s.position == reason.neighbour), None
        )
        yield {"words": reason.words, "neighbour": neighbour}


def reorder(corpus: Corpus, kind: str, model: Any, loaded: Loaded, predictions: Predictions | None) -> None:
    """Fill the queue from the loaded entries, whatever the size of the corpus."""
    items = loaded.items[kind]
    candidates = np.flatnonzero(items.open)
    probabilities = predictions.probabilities[candidates] if predictions else None
    chosen = choose(probabilities, items.entry[candidates], queue.SIZE, np.random.default_rng())
    rows = candidates[chosen.rows]
    ids = items.ids[rows].tolist()
    first = rows[:_EXPLAINED]
    reasons = _reasons(loaded, items.entry[first].tolist(), explain(model, kind, loaded, first))
    picks = [queue.Pick(*pick) for pick in zip_longest(ids, chosen.audit.tolist(), reasons)]
    cells = prediction_cells(
        predictions and Predictions(predictions.probabilities[rows], predictions.predicted[rows])
    )
    with db.writing():
        queue.reorder(corpus, kind, picks)
        db.update(Item, ("predicted", "scores"), [(*next(cells), item_id) for item_id in ids])


def refresh_queue(corpus: Corpus, kind: str) -> None:
    if entries := sample_entries(corpus, kind, _POOL, np.random.default_rng()):
        model, loaded = model_of(kind, live_stamp(corpus, kind)), load(entries)
        reorder(corpus, kind, model, loaded, predict(model, kind, loaded))
