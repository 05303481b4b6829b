"""Handing items to annotators, never to more of them than an item has seats."""

import time
from typing import Literal, NamedTuple

from annotator import db
from annotator.tagging import sql
from annotator.tagging.models import Lease
from annotator.tagging.picks import Pick
from annotator.tagging.queue import Locked, put_last, refill

LEASE_SECONDS = 600
State = Literal["open", "held", "skipped", "finished"]


class Handed(NamedTuple):
    """`lost` are items that the annotator believed to hold and no longer does."""

    items: list[int]
    lost: list[int]
    state: State


def _hold(queue: Locked, annotator: str, item_ids: list[int], skipped: bool = False) -> list[int]:
    expires = time.time() + LEASE_SECONDS
    rows = [(item_id, queue.id, annotator, skipped, expires) for item_id in item_ids]
    if rows:
        db.insert(Lease, ("item_id", "queue_id", "annotator", "skipped", "expires"), rows)
    return item_ids


def release(annotator: str, item_ids: list[int]) -> None:
    sql.delete_leases(item_ids, annotator)


def skip(queue: Locked, annotator: str, item_ids: list[int]) -> None:
    release(annotator, item_ids)
    _hold(queue, annotator, item_ids, skipped=True)


def forget_skips(queue: Locked, annotator: str) -> None:
    Lease.objects.filter(queue=queue.id, annotator=annotator, skipped=True).delete()


def _why_none(queue: Locked, annotator: str) -> State:
    waiting = sql.waiting_is_mine(queue.id, annotator)
    if not waiting:
        return "finished"
    return "skipped" if all(waiting) else "held"


def _renew(queue: Locked, annotator: str, holding: list[int]) -> list[int]:
    """All that the annotator holds, once what they believe to hold is leased again where it can be."""
    now = time.time()
    mine = sql.renew_leases(queue.id, annotator, now, now + LEASE_SECONDS)
    if unleased := [item_id for item_id in holding if item_id not in mine]:  # after an undo, or a long pause
        mine += _hold(queue, annotator, sql.free_among(queue.id, annotator, unleased))
    return mine


def hand_out(queue: Locked, annotator: str, holding: list[int], want: int) -> Handed:
    """Up to `want` items besides those in `holding`, beginning with any already leased to this annotator."""
    mine = _renew(queue, annotator, holding)
    items = [item_id for item_id in mine if item_id not in holding][:want]
    while len(items) < want:
        items += _hold(queue, annotator, sql.first_free(queue.id, annotator, want - len(items)))
        if len(items) < want and not refill(queue):
            break
    state = "open" if mine or items or not want else _why_none(queue, annotator)
    return Handed(items, [item_id for item_id in holding if item_id not in mine], state)


def hand_out_chosen(queue: Locked, annotator: str, holding: list[int], chosen: list[int]) -> Handed:
    """Those of the `chosen` items that have a seat for this annotator, whether or not they were queued.

    Items drawn at random keep their turn, or what a person searched for would be too many of them.
    """
    mine = _renew(queue, annotator, holding)
    own = queue.corpus.items.filter(pk__in=chosen, kind=queue.kind).exclude(ticket__audit=True)
    wanted = set(own.values_list("pk", flat=True))
    put_last(queue, [Pick(item_id) for item_id in wanted])
    mine += _hold(queue, annotator, sql.free_among(queue.id, annotator, list(wanted)))
    items = [item_id for item_id in dict.fromkeys(chosen) if item_id in wanted and item_id in mine]
    return Handed(items, [item_id for item_id in holding if item_id not in mine], "open")
