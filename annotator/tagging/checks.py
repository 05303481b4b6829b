"""Gold among an annotator's other items: dealing it, making it look like them, and keeping its answers apart."""

import random
from dataclasses import dataclass, field

from django.db import connection
from django.utils import timezone

from annotator import db
from annotator.accounts.access import Access
from annotator.tagging import sql
from annotator.tagging.actions import Action
from annotator.tagging.answers import Standing
from annotator.tagging.models import TAGGED, GoldAnswer, Round
from annotator.tagging.places import is_set_aside
from annotator.tagging.queue import Locked

_COLUMNS = (
    "item_id",
    "corpus_id",
    "annotator",
    "value",
    "current",
    "practice",
    "suggestion",
    "seconds",
    "key",
)


@dataclass
class Check:
    """An item on which this person's answers go to `GoldAnswer`. `dealt` is the row that last handed it to them.

    It does not hide the label of an item that they had really answered, until it is on their screen again.
    """

    hides_label: bool
    dealt: sql.CheckRow | None = None
    answers: list[Standing] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)

    def take(self, annotator: str, key: str, value: int | None) -> None:
        self.hides_label = True
        self.keys.add(key)
        round_id = self.dealt.round_id if self.dealt else None
        self.answers = [] if value is None else [Standing(annotator, value, False, TAGGED, round_id)]


def among(access: Access, item_ids: list[int]) -> dict[int, Check]:
    """`item_ids` have answers and no ticket. Reviewers can look gold up, so they are not checked."""
    found: dict[int, Check] = {}
    for row in [] if access.is_reviewer else sql.check_rows(item_ids, access.name):
        if row.is_gold or row.id:
            check = found.setdefault(row.item, Check(row.is_gold or row.leased))
            if row.key:
                check.take(access.name, row.key, row.value)
            elif row.id:
                check.dealt = row
    return found


def disguised(access: Access, row: sql.CardRow, check: Check) -> sql.CardRow:
    """As an ordinary item would be where this one was dealt.

    The open queue's suggestions give reasons, which gold lacks, so there it passes for one drawn at random.
    """
    dealt, set_aside = check.dealt, is_set_aside(row.id)
    if dealt is None:
        return row._replace(audit=False)
    if dealt.round_id is None:
        suggests = access.corpus.suggestions and access.corpus.seats(row.id) == 1
        return row._replace(audit=suggests or set_aside, asking=None)
    asking = sql.Asking(dealt.round_id, bool(dealt.round_is_blind), joined=True, seats=1, rank=0, audit=False)
    return row._replace(audit=set_aside and dealt.round_source == Round.RANDOM, asking=asking)


def _add(access: Access, round_id: int | None, actions: list[Action]) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows = [
        (
            a.item,
            access.corpus.pk,
            access.name,
            a.value,
            a.value is not None,
            False,
            a.suggestion,
            a.seconds,
            a.key or None,
            round_id,
            now,
        )
        for a in actions
    ]
    db.insert_few(GoldAnswer, (*_COLUMNS, "round_id", "answered_at"), rows)


def record(access: Access, check: Check, action: Action) -> None:
    if check.answers:
        sql.supersede_gold_answer(action.item, access.name)
    _add(access, check.dealt.round_id if check.dealt else None, [action])
    check.take(access.name, action.key, action.value)


def mixed_into(queue: Locked, access: Access, item_ids: list[int]) -> list[int]:
    """Each place goes to gold by chance, while there is gold that this person has not answered."""
    places = [place for place in range(len(item_ids)) if 100 * random.random() < queue.gold_percent]
    if not places or access.is_reviewer:
        return item_ids
    gold = sql.unused_gold(queue.corpus.pk, queue.kind, access.name, len(places))
    mixed = list(item_ids)
    for place, item_id in zip(places, gold, strict=False):
        mixed.insert(place, item_id)
    if gold:
        _add(access, queue.round_id, [Action("", item_id, None) for item_id in gold])
    return mixed[: len(item_ids)]


def still_dealt(queue: Locked, annotator: str, item_ids: list[int]) -> list[int]:
    """Those that were dealt as gold in this round, and wait for an answer."""
    waiting: dict[int, bool] = {}
    dealt_in: dict[int, int | None] = {}
    for row in sql.check_rows(item_ids, annotator):
        waiting[row.item] = row.value is None and not row.leased
        if row.id and not row.key:
            dealt_in[row.item] = row.round_id
    return [
        item_id for item_id, round_id in dealt_in.items() if round_id == queue.round_id and waiting[item_id]
    ]
