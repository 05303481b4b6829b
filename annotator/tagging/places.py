"""Keeping an open round's tickets in step with its places and the answers given in it."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import QuerySet

from annotator.accounts.access import Access
from annotator.corpus.models import Item
from annotator.tagging import sql
from annotator.tagging.answers import NewAnswer, Standing, standing
from annotator.tagging.models import Answer, Place, Round
from annotator.tagging.queue import Locked
from learning.sampling import HELD_OUT_EVERY, LOT_FACTOR, LOTS


def is_set_aside(item_id: int) -> bool:
    """Whether it is of the tenth that measures models, if it is drawn at random."""
    return item_id * LOT_FACTOR % LOTS < LOTS // HELD_OUT_EVERY


def open_rounds_of(access: Access, kind: str) -> QuerySet[Round]:
    return access.corpus.rounds.filter(kind=kind, closed=None, participants__annotator=access.name)


def _is_full(asking: sql.Asking, answers: Sequence[Standing]) -> bool:
    given = [answer for answer in answers if answer.round_id == asking.round_id]
    return len(given) >= asking.seats or any(answer.settles for answer in given)


def move_tickets(
    locked: Locked, targets: Iterable[sql.Target], current: Mapping[int, list[Standing]]
) -> list[int]:
    """Of the items that are in an open round, returns those that still wait for answers."""
    full, waiting, missing = [], [], {}
    for target in targets:
        if target.asking is None:
            continue
        if target.retired or _is_full(target.asking, current[target.id]):
            full.append(target.id)
        else:
            waiting.append(target.id)
            if not target.queued:
                missing[target.id] = target.asking
    sql.delete_tickets(full)
    sql.add_round_tickets(locked.id, missing)
    return waiting


def sync(locked: Locked, item_ids: list[int]) -> None:
    """Call after changing places, or answers by any other way than `work`."""
    move_tickets(locked, sql.targets(item_ids, ""), standing(item_ids))


def inherit(locked: Locked, gone: Sequence[Item], come: Sequence[Item]) -> None:
    """What a split, a join or a corrected date makes takes the place of what it replaced."""
    places = Place.objects.filter(open=True)
    if place := places.filter(item__in=gone).order_by("round", "rank").first():
        new = [
            Place(round_id=place.round_id, item=item, rank=place.rank, audit=place.audit, open=True)
            for item in come
        ]
        Place.objects.bulk_create(new, ignore_conflicts=True)
    sync(locked, [item.pk for item in come])


def earlier_answer(item_id: int, annotator: str, round_id: int) -> list[NewAnswer]:
    """A copy of what the person had answered outside this round, if anything."""
    outside = Answer.objects.filter(item=item_id, annotator=annotator, settles=False).exclude(round=round_id)
    last = [NewAnswer._make(row) for row in outside.order_by("-id").values_list(*NewAnswer._fields)[:1]]
    return [answer._replace(key=None) for answer in last if answer.value is not None]
