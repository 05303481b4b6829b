"""Bringing stored predictions and the queue up to date with the live model."""

import time
from itertools import islice, pairwise
from typing import Any

import numpy as np

from annotator import db
from annotator.corpus.load import Loaded, load
from annotator.corpus.models import DATES, SENTENCES, Corpus, Entry, Item
from annotator.corpus.selection import entries_up_to, sample_entries
from annotator.corpus.store import prediction_cells
from annotator.search import indexing
from annotator.suggestions.standing import write_our_predictions
from annotator.tagging import picks, queue
from annotator.tagging.following import days_and_times_following
from annotator.training.learners import Scorer, live_scorer
from annotator.training.versions import live_stamp, live_version
from learning.document import Document
from learning.predictions import Predictions, Reason

SHARD = 20_000  # sentences scored at a time
_WRITTEN_AT_ONCE = 1500  # few enough that an answer never waits long
# After a write that came between answers, they get so many times as long to themselves.
_GIVING_WAY, _LONGEST_PAUSE = 4, 0.5
_POOL = 5000
_EXPLAINED = 200  # the next retrain comes within 100 answers
_ITEM_COUNT = {SENTENCES: "sentence_count", DATES: "date_count"}


def _is_live(corpus: Corpus, kind: str, scorer: Scorer) -> bool:
    """Call with the queue locked."""
    version = live_version(corpus, kind)
    if version:
        return version.ready and (version.pk, version.fitted) == (scorer.stamp, scorer.fitted)
    return live_stamp(corpus, kind) == scorer.stamp


def _stamp(kind: str, stamp: int, entry_ids: list[int], scored: set[int]) -> None:
    """An entry in which an item was split or marked since it was read remains to be scored."""
    items = Item.objects.filter(entry__in=entry_ids, kind=kind, retired=False)
    changed = {entry_id for item_id, entry_id in items.values_list("id", "entry_id") if item_id not in scored}
    Entry.objects.filter(pk__in=set(entry_ids) - changed).update(**{f"{kind}_stamp": stamp})


def _write(corpus: Corpus, kind: str, rows: list[tuple[Any, ...]]) -> None:
    with days_and_times_following(row[-1] for row in rows):
        write_our_predictions(corpus, kind, rows)


def store(corpus: Corpus, kind: str, scorer: Scorer, loaded: Loaded, predictions: Predictions | None) -> None:
    """Stops if another model has gone live meanwhile, whose predictions must not be overwritten."""
    items, cells = loaded.items[kind], prediction_cells(predictions)
    firsts = np.searchsorted(items.entry, np.arange(len(loaded.entry_ids) + 1)).tolist()
    groups = entries_up_to(enumerate(end - start for start, end in pairwise(firsts)), _WRITTEN_AT_ONCE)
    revision = queue.queue_of(corpus, kind).revision
    for group in groups:
        began = time.monotonic()
        ids = items.ids[firsts[group[0]] : firsts[group[-1] + 1]].tolist()
        rows = [(*cell, item_id) for cell, item_id in zip(islice(cells, len(ids)), ids, strict=True)]
        entry_ids = [loaded.entry_ids[i] for i in group]
        with db.writing():
            queue.lock_for_scoring(corpus, kind, entry_ids)
            if not _is_live(corpus, kind, scorer):
                return
            _write(corpus, kind, rows)
            _stamp(kind, scorer.stamp, entry_ids, set(ids))
            if kind == SENTENCES:  # searches hold no dates
                indexing.update_predictions(corpus.pk, entry_ids)
            earlier, revision = revision, queue.queue_of(corpus, kind).revision
        if revision != earlier:
            time.sleep(min(_GIVING_WAY * (time.monotonic() - began), _LONGEST_PAUSE))


def stale_shards(corpus: Corpus, kind: str, lane: int = 0, lanes: int = 1) -> list[list[int]]:
    """The entries that the live model has not scored. Workers each take one lane of them."""
    stale = corpus.entries.exclude(**{f"{kind}_stamp": live_stamp(corpus, kind)}).exclude(
        **{_ITEM_COUNT[kind]: 0}
    )
    sizes = stale.order_by("id").values_list("id", "sentence_count")
    return list(entries_up_to((size for size in sizes if size[0] % lanes == lane), SHARD))


def rescore(corpus: Corpus, kind: str, entry_ids: list[int]) -> None:
    scorer, loaded = live_scorer(corpus, kind), load(entry_ids)
    store(corpus, kind, scorer, loaded, scorer.predict(loaded))


def _for_ticket(reason: Reason, document: Document) -> dict[str, Any]:
    lenders = [s for s in document.sentences or () if s.position == reason.neighbour]
    return {"words": reason.words, "neighbour": next((document.text[s.start : s.end] for s in lenders), None)}


def reorder(
    corpus: Corpus, kind: str, scorer: Scorer, loaded: Loaded, predictions: Predictions | None, pool: set[int]
) -> None:
    """Fill the queue from the `pool` of loaded entries, whatever the size of the corpus."""
    items, documents = loaded.items[kind], loaded.parsed.documents
    free = items.open & np.isin(loaded.entry_ids, list(pool))[items.entry]
    ours = (predictions.probabilities[free], predictions.predicted[free]) if predictions else (None, None)
    candidates = picks.Pool(items.ids[free], items.entry[free], *ours)
    chosen = picks.from_predictions(
        corpus, kind, candidates, dict(zip(loaded.entry_ids, documents, strict=True))
    )
    row_of = {item_id: row for row, item_id in enumerate(items.ids.tolist())}
    ids = [pick.item for pick in chosen if not pick.audit]  # a held-out item shows no suggestion
    rows = [row_of[item_id] for item_id in ids]
    explained = scorer.model.explain(loaded.parsed, rows[:_EXPLAINED]) if scorer.model and rows else []
    reasons = {
        item_id: _for_ticket(reason, documents[items.entry[row]])
        for item_id, row, reason in zip(ids, rows, explained, strict=False)
    }
    cells = prediction_cells(
        predictions and Predictions(predictions.probabilities[rows], predictions.predicted[rows])
    )
    with db.writing():
        queue.lock(corpus, kind)
        if _is_live(corpus, kind, scorer):
            queue.reorder(corpus, kind, [pick._replace(reason=reasons.get(pick.item)) for pick in chosen])
            _write(corpus, kind, [(*next(cells), item_id) for item_id in ids])


def refresh_queue(corpus: Corpus, kind: str) -> None:
    rng = np.random.default_rng()
    if entries := {*sample_entries(corpus, kind, _POOL, rng), *picks.disputed_entries(corpus, kind, rng)}:
        scorer, loaded = live_scorer(corpus, kind), load(entries)
        reorder(corpus, kind, scorer, loaded, scorer.predict(loaded), entries)
