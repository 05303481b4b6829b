"""Handing items to annotators, never to more of them than an item has seats."""

import time
from typing import Literal, NamedTuple

from annotator import db
from annotator.tagging.models import Lease
from annotator.tagging.queue import Locked, refill

LEASE_SECONDS = 600
State = Literal["open", "held", "skipped", "finished"]

_UNANSWERED = (
    "FROM tagging_ticket t WHERE t.queue_id=%s AND NOT EXISTS"
    ' (SELECT 1 FROM tagging_answer a WHERE a.item_id=t.item_id AND a.annotator=%s AND a."current")'
)
_MINE = "EXISTS (SELECT 1 FROM tagging_lease l WHERE l.item_id=t.item_id AND l.annotator=%s)"
_FREE = (
    f"SELECT t.item_id {_UNANSWERED} AND NOT {_MINE} AND t.seats > (SELECT votes FROM corpus_item WHERE id=t.item_id)"
    " + (SELECT count(*) FROM tagging_lease l WHERE l.item_id=t.item_id AND NOT l.skipped)"
)


class Handed(NamedTuple):
    """`lost` are items that the annotator believed to hold and no longer does."""

    items: list[int]
    lost: list[int]
    state: State


def _hold(queue: Locked, annotator: str, item_ids: list[int], skipped: bool = False) -> None:
    expires = time.time() + LEASE_SECONDS
    rows = [(item_id, queue.id, annotator, skipped, expires) for item_id in item_ids]
    db.insert(Lease, ("item_id", "queue_id", "annotator", "skipped", "expires"), rows)


def _hold_free(queue: Locked, annotator: str, condition: str, value: object) -> list[int]:
    free = [row[0] for row in db.run(f"{_FREE} {condition}", queue.id, annotator, annotator, value)]
    _hold(queue, annotator, free)
    return free


def release(annotator: str, item_ids: list[int]) -> None:
    if item_ids:
        db.run("DELETE FROM tagging_lease WHERE annotator=%s AND item_id IN %s", annotator, item_ids)


def skip(queue: Locked, annotator: str, item_ids: list[int]) -> None:
    release(annotator, item_ids)
    if item_ids:
        _hold(queue, annotator, item_ids, skipped=True)


def forget_skips(queue: Locked, annotator: str) -> None:
    Lease.objects.filter(queue=queue.id, annotator=annotator, skipped=True).delete()


def _why_none(queue: Locked, annotator: str) -> State:
    waiting = {
        mine for (mine,) in db.run(f"SELECT DISTINCT {_MINE} {_UNANSWERED}", annotator, queue.id, annotator)
    }
    if not waiting:
        return "finished"
    return "skipped" if all(waiting) else "held"


def hand_out(queue: Locked, annotator: str, holding: list[int], want: int) -> Handed:
    """Up to `want` items besides those in `holding`, beginning with any already leased to this annotator."""
    now = time.time()
    db.run("DELETE FROM tagging_lease WHERE queue_id=%s AND skipped=%s AND expires<%s", queue.id, False, now)
    renewed = db.run(
        "UPDATE tagging_lease SET expires=%s WHERE queue_id=%s AND skipped=%s AND annotator=%s RETURNING id, item_id",
        *(now + LEASE_SECONDS, queue.id, False, annotator),
    )
    mine = [item_id for _, item_id in sorted(renewed)]
    if unleased := [item_id for item_id in holding if item_id not in mine]:  # after an undo, or a long pause
        mine += _hold_free(queue, annotator, "AND t.item_id IN %s", unleased)
    items = [item_id for item_id in mine if item_id not in holding][:want]
    while len(items) < want:
        items += _hold_free(queue, annotator, "ORDER BY t.rank LIMIT %s", want - len(items))
        if len(items) < want and not refill(queue):
            break
    state = "open" if mine or items or not want else _why_none(queue, annotator)
    return Handed(items, [item_id for item_id in holding if item_id not in mine], state)
