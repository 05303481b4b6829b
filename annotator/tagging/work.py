"""One round trip of a tagging screen: save what was done, and hand out more."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import Item
from annotator.tagging import leases, queue
from annotator.tagging.answers import NewAnswer, add_to_history, record
from annotator.tagging.queue import Locked, Pick


class Action(NamedTuple):
    """An answer, a skip, or with no `value` the taking back of either."""

    key: str
    item: int
    value: int | None
    skip: bool = False
    settles: bool = False
    suggestion: int | None = None
    seconds: float | None = None


class Outcome(NamedTuple):
    """`refused` gives the cause for each key that can never be saved, so that it holds up no other."""

    saved: list[str]
    refused: dict[str, str]
    handed: leases.Handed
    edition: int


class _Target(NamedTuple):
    retired: bool
    audit: bool
    drawn_at_random: bool


def _targets(locked: Locked, item_ids: list[int]) -> dict[int, _Target]:
    rows = db.run(
        "SELECT i.id, i.corpus_id, i.kind, i.retired, i.audit, t.audit FROM corpus_item i"
        " LEFT JOIN tagging_ticket t ON t.item_id=i.id WHERE i.id IN %s",
        item_ids,
    )
    return {
        row[0]: _Target(*map(bool, row[3:])) for row in rows if row[1:3] == (locked.corpus.pk, locked.kind)
    }


def _unseen(annotator: str, actions: Sequence[Action]) -> list[Action]:
    items = list({action.item for action in actions})
    seen = set(
        db.run(
            "SELECT item_id, key FROM tagging_answer WHERE item_id IN %s AND annotator=%s", items, annotator
        )
    )
    return [
        action for identity, action in {(a.item, a.key): a for a in actions}.items() if identity not in seen
    ]


def _answer(annotator: str, a: Action) -> NewAnswer:
    return NewAnswer(
        a.item, annotator, a.value, a.settles, suggestion=a.suggestion, seconds=a.seconds, key=a.key
    )


def _apply(locked: Locked, annotator: str, actions: list[Action], targets: dict[int, _Target]) -> None:
    answers = [_answer(annotator, action) for action in actions if not action.skip]
    current = record(locked, answers)
    last = {action.item: action for action in actions}
    full, waiting, audits = [], [], []
    for item_id, standing in current.items():
        target = targets[item_id]
        is_audit = target.audit or (target.drawn_at_random and last[item_id].suggestion is None)
        # With its answers taken back, an item keeps the mark only on its ticket.
        if (is_audit and bool(standing)) != target.audit:
            audits.append((not target.audit, item_id))
        if len(standing) >= locked.corpus.seats(item_id) or any(answer.settles for answer in standing):
            full.append(item_id)
        else:
            waiting.append(Pick(item_id, is_audit))
    db.update(Item, ["audit"], audits)
    queue.take_out(full)
    queue.put_first(locked, waiting)
    leases.release(annotator, [pick.item for pick in waiting])
    leases.skip(locked, annotator, [item_id for item_id, action in last.items() if action.skip])
    queue.count_changes(locked, len(answers))


def work(
    access: Access,
    kind: str,
    actions: Sequence[Action] = (),
    *,
    want: int = 0,
    holding: Sequence[int] = (),
    release: Sequence[int] = (),
    unskip: bool = False,
) -> Outcome:
    """Sending an action again changes nothing. Returns only once everything is on disk."""
    with db.writing():
        locked = queue.lock(access.corpus, kind)
        targets = _targets(locked, [action.item for action in actions]) if actions else {}
        refused = {
            a.key: _("Only a reviewer can settle.") for a in actions if a.settles and not access.is_reviewer
        }
        refused |= {
            a.key: _("An item was removed before your answer reached it.")
            for a in actions
            if a.item not in targets
        }
        if accepted := [action for action in actions if action.key not in refused]:
            fresh = _unseen(access.name, accepted)
            _apply(
                locked, access.name, [action for action in fresh if not targets[action.item].retired], targets
            )
            if late := [_answer(access.name, a) for a in fresh if targets[a.item].retired and not a.skip]:
                add_to_history(locked, late, [False] * len(late))
        leases.release(access.name, list(release))
        if unskip:
            leases.forget_skips(locked, access.name)
        handed = leases.Handed([], [], "open")
        if want or holding:
            handed = leases.hand_out(locked, access.name, list(holding), want)
    return Outcome([action.key for action in accepted], refused, handed, locked.edition)
