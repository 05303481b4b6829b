"""Which items are waiting to be tagged, and in what order."""

import json
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import F, Max

from annotator import db
from annotator.corpus.models import Corpus, Entry, Item
from annotator.jobs.start import start
from annotator.tagging import sql
from annotator.tagging.models import Lease, Queue, Ticket
from annotator.tagging.picks import Pick, from_stored_predictions

FIRST = -1  # the rank of items that wait for a second answer, or that someone has just made or taken back
_LAST = 1_000_000


class Locked(NamedTuple):
    """A `Queue` row that the current transaction holds, and the round that items are handed out from."""

    corpus: Corpus
    kind: str
    id: int
    revision: int
    learned: int
    edition: int
    guide: int
    closed: bool
    gold_percent: int
    round_id: int | None


def lock(corpus: Corpus, kind: str, annotator: str = "", preferred_round: int = 0) -> Locked:
    """Call first in a transaction; where both kinds are needed, sentences before dates."""
    return Locked(corpus, kind, *sql.lock_queue(corpus.pk, kind, annotator, preferred_round))


def lock_for_scoring(corpus: Corpus, kind: str, entry_ids: list[int]) -> None:
    """In place of `lock`, to write these entries' predictions. It lets others score other entries meanwhile."""
    sql.share_queue(corpus.pk, kind)
    list(
        Entry.objects.filter(pk__in=entry_ids).order_by("pk").select_for_update(no_key=True).values_list("pk")
    )


def queue_of(corpus: Corpus, kind: str) -> Queue:
    return Queue.objects.get_or_create(corpus=corpus, kind=kind)[0]


def batch_size(revision: int) -> int:
    """How many changes call for retraining: early answers teach most, so early batches are small."""
    return min(max(revision // 10, 10), 100)


def count_changes(queue: Locked, changes: int, learn: bool = True) -> None:
    revision, learned = sql.add_revisions(queue.id, changes)
    if learn and revision - learned >= batch_size(learned):
        Queue.objects.filter(pk=queue.id).update(learned=revision)
        start(queue.corpus, "learn", queue.kind)


def put_first(queue: Locked, picks: Iterable[Pick]) -> None:
    for pick in picks:
        sql.put_ticket(queue.id, pick.item, FIRST, queue.corpus.seats(pick.item), pick.audit)


def take_out(item_ids: list[int]) -> None:
    """Out of the open queue. A round keeps asking for its own answers, until the item is retired."""
    for chunk in db.chunks(item_ids):
        asked = Ticket.objects.filter(item__in=chunk, round__isnull=False, item__retired=False)
        sql.delete_tickets(list({*chunk} - {*asked.values_list("item_id", flat=True)}))


def _add(queue: Locked, picks: Sequence[Pick], first_rank: int) -> int:
    """Passes over whatever was answered, queued or removed while the picks were being made."""
    still: set[int] = set()
    for ids in db.chunks(pick.item for pick in picks):
        unqueued = Item.objects.filter(pk__in=ids, votes=0, body=True, retired=False, ticket=None)
        still.update(unqueued.values_list("pk", flat=True))
    db.insert(
        Ticket,
        ("item_id", "queue_id", "rank", "seats", "audit", "reason"),
        [
            (item, queue.id, rank, queue.corpus.seats(item), audit, json.dumps(reason) if reason else "")
            for rank, (item, audit, reason) in enumerate(picks, first_rank)
            if item in still
        ],
    )
    return len(still)


def put_last(queue: Locked, picks: Sequence[Pick]) -> int:
    """Returns how many of the picks were new to the queue."""
    last = Ticket.objects.filter(queue=queue.id, round=None).aggregate(rank=Max("rank", default=0))["rank"]
    return _add(queue, picks, last + 1)


def reorder(corpus: Corpus, kind: str, picks: Sequence[Pick]) -> None:
    """Replace the queue. Items on someone's screen keep their tickets, at the back."""
    with db.writing():
        queue = lock(corpus, kind)
        held = Lease.objects.filter(queue=queue.id, skipped=False, expires__gt=time.time())
        ranked = Ticket.objects.filter(queue=queue.id, round=None, rank__gte=0)
        ranked.exclude(item__in=held.values("item")).delete()
        ranked.update(rank=_LAST)
        Queue.objects.filter(pk=queue.id).update(edition=F("edition") + 1)
        _add(queue, picks, 0)


def refill(queue: Locked) -> bool:
    """Add items by their stored predictions, so that tagging needs no worker. False if none is left."""
    return put_last(queue, from_stored_predictions(queue.corpus, queue.kind)) > 0


def reseat(corpus: Corpus, kind: str) -> None:
    """Apply a new overlap setting to the items in the open queue."""
    with db.writing():
        tickets = Ticket.objects.filter(queue=lock(corpus, kind).id, round=None)
        for item_id, seats, votes in tickets.values_list("item_id", "seats", "item__votes"):
            if votes >= corpus.seats(item_id):
                take_out([item_id])
            elif seats != corpus.seats(item_id):
                tickets.filter(pk=item_id).update(seats=corpus.seats(item_id))
