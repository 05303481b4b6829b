"""Choosing what to queue. `queue` turns the choice into tickets."""

from typing import Any, NamedTuple

import numpy as np

from annotator import db
from annotator.corpus.models import Corpus
from annotator.corpus.selection import sample_entries
from learning.sampling import choose

SIZE = 500
_POOL = 5000


class Pick(NamedTuple):
    item: int
    audit: bool = False
    reason: dict[str, Any] | None = None


def from_stored_predictions(corpus: Corpus, kind: str) -> list[Pick]:
    """Unanswered items that have no ticket, best first. Runs in the web process, with the queue locked."""
    select = (
        "SELECT id, entry_id, scores FROM corpus_item i WHERE kind=%s AND votes=0 AND body AND NOT retired"
        " AND NOT EXISTS (SELECT 1 FROM tagging_ticket WHERE item_id=i.id)"
    )
    rows = db.run(f"{select} AND corpus_id=%s LIMIT {_POOL}", kind, corpus.pk)
    rng = np.random.default_rng()
    if len(rows) == _POOL:  # too many to weigh at once, and these are only the first
        entries = sample_entries(corpus, kind, _POOL, rng)
        rows = db.run(f"{select} AND entry_id IN %s", kind, entries) or rows
    if not rows:
        return []
    ids, entry_ids, scores = zip(*rows, strict=True)
    probabilities = np.frombuffer(b"".join(scores), "<f4").reshape(len(ids), -1) if all(scores) else None
    chosen = choose(probabilities, np.array(entry_ids), SIZE, rng)
    return [Pick(ids[row], audit) for row, audit in zip(chosen.rows, chosen.audit.tolist(), strict=True)]
