"""Handing items to annotators, never to more of them than an item has seats."""

import time
from typing import Literal, NamedTuple

from annotator import db
from annotator.accounts.access import Access
from annotator.tagging import checks, sql
from annotator.tagging.models import Lease
from annotator.tagging.picks import Pick
from annotator.tagging.queue import Locked, put_last, refill

LEASE_SECONDS = 600
_EXTENDED_AFTER = 10  # seconds; not with every answer, which would write every held card again
State = Literal["open", "held", "skipped", "finished", "closed"]


class Handed(NamedTuple):
    """`lost` are items that the annotator believed to hold and no longer does."""

    items: list[int]
    lost: list[int]
    state: State


def _hold(queue: Locked, annotator: str, item_ids: list[int], skipped: bool = False) -> list[int]:
    expires = time.time() + LEASE_SECONDS
    rows = [(item_id, queue.id, annotator, skipped, expires, queue.round_id) for item_id in item_ids]
    if rows:
        db.insert_few(Lease, ("item_id", "queue_id", "annotator", "skipped", "expires", "round_id"), rows)
    return item_ids


def release(annotator: str, item_ids: list[int]) -> None:
    sql.delete_leases(item_ids, annotator)


def skip(queue: Locked, annotator: str, item_ids: list[int]) -> None:
    release(annotator, item_ids)
    _hold(queue, annotator, item_ids, skipped=True)


def forget_skips(queue: Locked, annotator: str) -> None:
    Lease.objects.filter(queue=queue.id, annotator=annotator, skipped=True).delete()


def _why_none(queue: Locked, annotator: str) -> State:
    waiting = sql.waiting_is_mine(queue.id, queue.round_id, annotator)
    if not waiting:
        return "finished"
    return "skipped" if all(waiting) else "held"


def _extend(queue: Locked, annotator: str) -> list[int]:
    """Ends everyone's expired leases, and this annotator's in other rounds. Returns what they hold, oldest first."""
    now = time.time()
    found = sql.own_and_expired_leases(queue.id, annotator, now)
    kept = [lease for lease in found if lease.expires >= now and lease.round_id == queue.round_id]
    if ended := {*found} - {*kept}:
        Lease.objects.filter(pk__in=[lease.id for lease in ended]).delete()
    if any(lease.expires < now + LEASE_SECONDS - _EXTENDED_AFTER for lease in kept):
        db.update(Lease, ["expires"], [(now + LEASE_SECONDS, lease.id) for lease in kept])
    return [lease.item for lease in kept]


def _renew(queue: Locked, annotator: str, holding: list[int]) -> list[int]:
    """All that the annotator holds, once what they believe to hold is leased again where it can be."""
    mine = _extend(queue, annotator)
    if unleased := [item_id for item_id in holding if item_id not in mine]:  # after an undo, or a long pause
        free = sql.free_among(queue.id, queue.round_id, annotator, unleased)
        gold = checks.still_dealt(queue, annotator, [item_id for item_id in unleased if item_id not in free])
        mine += _hold(queue, annotator, free + gold)
    return mine


def _next_in_queue(queue: Locked, annotator: str, mine: list[int], most: int) -> list[int]:
    found = sql.first_free(queue.id, None, annotator, most)
    while len(found) < most and refill(queue):
        found = sql.first_free(queue.id, None, annotator, most)
    return found


def _next_in_round(queue: Locked, annotator: str, mine: list[int], most: int) -> list[int]:
    """Someone who is far ahead of the others goes on from what they hold, and need not pass all they have done."""
    onward = sql.first_free(queue.id, queue.round_id, annotator, most, after=mine) if mine else []
    return onward if len(onward) == most else sql.first_free(queue.id, queue.round_id, annotator, most)


def hand_out(queue: Locked, access: Access, holding: list[int], want: int) -> Handed:
    """Up to `want` items besides those in `holding`, beginning with any already leased to this annotator."""
    if queue.closed and not queue.round_id:
        return Handed([], holding, "closed")
    annotator = access.name
    mine = _renew(queue, annotator, holding)
    items = [item_id for item_id in mine if item_id not in holding][:want]
    if len(items) < want:
        find = _next_in_round if queue.round_id else _next_in_queue
        found = find(queue, annotator, mine, want - len(items))
        items += _hold(queue, annotator, checks.mixed_into(queue, access, found))
    state = "open" if mine or items or not want else _why_none(queue, annotator)
    return Handed(items, [item_id for item_id in holding if item_id not in mine], state)


def hand_out_chosen(queue: Locked, annotator: str, holding: list[int], chosen: list[int]) -> Handed:
    """Those of the `chosen` items that have a seat for this annotator, whether or not they were queued.

    Items drawn at random keep their turn, or what a person searched for would be too many of them.
    A round keeps its own.
    """
    mine = _renew(queue, annotator, holding)
    own = queue.corpus.items_with(pk__in=chosen, kind=queue.kind).exclude(ticket__audit=True)
    wanted = set(own.values_list("pk", flat=True))
    put_last(queue, [Pick(item_id) for item_id in wanted])
    mine += _hold(queue, annotator, sql.free_among(queue.id, queue.round_id, annotator, list(wanted)))
    items = [item_id for item_id in dict.fromkeys(chosen) if item_id in wanted and item_id in mine]
    return Handed(items, [item_id for item_id in holding if item_id not in mine], "open")
