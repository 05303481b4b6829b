"""Which items are waiting to be tagged, and in what order."""

import json
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annotator import db
from annotator.corpus.models import Corpus
from annotator.jobs.start import start
from annotator.tagging.models import Queue, Ticket
from annotator.tagging.picks import SIZE as SIZE
from annotator.tagging.picks import Pick as Pick
from annotator.tagging.picks import from_stored_predictions

FIRST = -1  # the rank of items that wait for a second answer, or that someone has just made or taken back
_LAST = 1_000_000


class Locked(NamedTuple):
    """A `Queue` row that the current transaction holds."""

    corpus: Corpus
    kind: str
    id: int
    revision: int
    learned: int
    edition: int


def lock(corpus: Corpus, kind: str) -> Locked:
    """Call first in a transaction; where both kinds are needed, sentences before dates."""
    [row] = db.run(
        "INSERT INTO tagging_queue (corpus_id, kind) VALUES (%s, %s) ON CONFLICT (corpus_id, kind)"
        " DO UPDATE SET revision=tagging_queue.revision RETURNING id, revision, learned, edition",
        corpus.pk,
        kind,
    )
    return Locked(corpus, kind, *row)


def queue_of(corpus: Corpus, kind: str) -> Queue:
    return Queue.objects.get_or_create(corpus=corpus, kind=kind)[0]


def batch_size(revision: int) -> int:
    """How many changes call for retraining: early answers teach most, so early batches are small."""
    return min(max(revision // 10, 10), 100)


def count_changes(queue: Locked, changes: int, learn: bool = True) -> None:
    [(revision, learned)] = db.run(
        "UPDATE tagging_queue SET revision=revision+%s WHERE id=%s RETURNING revision, learned",
        changes,
        queue.id,
    )
    if learn and revision - learned >= batch_size(learned):
        db.run("UPDATE tagging_queue SET learned=revision WHERE id=%s", queue.id)
        start(queue.corpus, "learn", queue.kind)


def put_first(queue: Locked, picks: Iterable[Pick]) -> None:
    for pick in picks:
        db.run(
            "INSERT INTO tagging_ticket (item_id, queue_id, rank, seats, audit, reason)"
            " VALUES (%s, %s, %s, %s, %s, '') ON CONFLICT (item_id) DO UPDATE SET rank=excluded.rank",
            *(pick.item, queue.id, FIRST, queue.corpus.seats(pick.item), pick.audit),
        )


def take_out(item_ids: list[int]) -> None:
    if item_ids:
        db.run("DELETE FROM tagging_ticket WHERE item_id IN %s", item_ids)
        db.run("DELETE FROM tagging_lease WHERE item_id IN %s", item_ids)


_UNQUEUED = (
    "votes=0 AND body AND NOT retired AND NOT EXISTS (SELECT 1 FROM tagging_ticket WHERE item_id=i.id)"
)


def _add(queue: Locked, picks: Sequence[Pick], first_rank: int) -> None:
    """Passes over whatever was answered, queued or removed while the picks were being made."""
    ids = [pick.item for pick in picks]
    still = {row[0] for row in db.run(f"SELECT id FROM corpus_item i WHERE id IN %s AND {_UNQUEUED}", ids)}
    db.insert(
        Ticket,
        ("item_id", "queue_id", "rank", "seats", "audit", "reason"),
        [
            (item, queue.id, rank, queue.corpus.seats(item), audit, json.dumps(reason) if reason else "")
            for rank, (item, audit, reason) in enumerate(picks, first_rank)
            if item in still
        ],
    )


def reorder(corpus: Corpus, kind: str, picks: Sequence[Pick]) -> None:
    """Replace the queue. Items on someone's screen keep their tickets, at the back."""
    with db.writing():
        queue = lock(corpus, kind)
        db.run(
            "DELETE FROM tagging_ticket WHERE queue_id=%s AND rank>=0 AND item_id NOT IN"
            " (SELECT item_id FROM tagging_lease WHERE queue_id=%s AND NOT skipped AND expires>%s)",
            *(queue.id, queue.id, time.time()),
        )
        db.run("UPDATE tagging_ticket SET rank=%s WHERE queue_id=%s AND rank>=0", _LAST, queue.id)
        db.run("UPDATE tagging_queue SET edition=edition+1 WHERE id=%s", queue.id)
        _add(queue, picks, 0)


def refill(queue: Locked) -> bool:
    """Add items by their stored predictions, so that tagging needs no worker. False if none is left."""
    picks = from_stored_predictions(queue.corpus, queue.kind)
    if not picks:
        return False
    [(last,)] = db.run("SELECT coalesce(max(rank), 0) FROM tagging_ticket WHERE queue_id=%s", queue.id)
    _add(queue, picks, last + 1)
    return True


def reseat(corpus: Corpus, kind: str) -> None:
    """Apply a new overlap setting to the items in the queue."""
    with db.writing():
        tickets = Ticket.objects.filter(queue=lock(corpus, kind).id)
        for item_id, seats, votes in tickets.values_list("item_id", "seats", "item__votes"):
            if votes >= corpus.seats(item_id):
                take_out([item_id])
            elif seats != corpus.seats(item_id):
                tickets.filter(pk=item_id).update(seats=corpus.seats(item_id))
