"""One round trip of a tagging screen: save what was done, and hand out more."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import Item
from annotator.tagging import leases, queue, sql
from annotator.tagging.actions import Action, is_blind, is_stale
from annotator.tagging.answers import NewAnswer, Standing, after, has_enough, record, standing
from annotator.tagging.picks import Pick
from annotator.tagging.queue import Locked


@dataclass
class Receipt:
    """`refused` gives the cause for each key that was not saved, so that it holds up no other.

    `stale` are those of the refused actions whose item is no longer as the sender saw it.
    """

    saved: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    stale: list[Action] = field(default_factory=list)

    def refuse_as_stale(self, action: Action, cause: str) -> None:
        self.refused[action.key] = cause
        self.stale.append(action)


class Outcome(NamedTuple):
    receipt: Receipt
    handed: leases.Handed
    edition: int


def _move_tickets(
    locked: Locked,
    annotator: str,
    last: dict[int, Action],
    current: dict[int, list[Standing]],
    targets: dict[int, sql.Target],
) -> None:
    """`last` is the latest action on each item, and `current` the answers of those that were answered."""
    full, waiting, audits = [], [], []
    for item_id, answers in current.items():
        target = targets[item_id]
        is_audit = target.audit or (target.drawn_at_random and last[item_id].suggestion is None)
        # With its answers taken back, an item keeps the mark only on its ticket.
        if (is_audit and bool(answers)) != target.audit:
            audits.append((not target.audit, item_id))
        if has_enough(locked.corpus, item_id, answers):
            full.append(item_id)
        else:
            waiting.append(Pick(item_id, is_audit))
    db.update(Item, ["audit"], audits)
    queue.take_out(full)
    queue.put_first(locked, waiting)
    leases.release(annotator, [pick.item for pick in waiting])
    leases.skip(locked, annotator, [item_id for item_id, action in last.items() if action.skip])


def _save(access: Access, locked: Locked, actions: Sequence[Action]) -> Receipt:
    """Each action is judged on what those before it have left."""
    item_ids = {action.item for action in actions}
    targets = {
        t.id: t for t in sql.targets(item_ids) if (t.corpus_id, t.kind) == (access.corpus.pk, locked.kind)
    }
    stored, before = sql.stored_keys(item_ids, access.name), standing(item_ids)
    current, receipt, answers, last = before.copy(), Receipt(), [], {}
    for action in actions:
        target = targets.get(action.item)
        if target is None:
            receipt.refused[action.key] = _("An item was removed before your answer reached it.")
        elif (action.item, action.key) in stored or (target.retired and action.value is None):
            receipt.saved.append(action.key)  # sent again, or there is nothing to skip or take back
        elif action.settles and not access.is_reviewer:
            receipt.refused[action.key] = _("Only a reviewer can settle.")
        elif target.retired:
            receipt.refuse_as_stale(
                action, _("It was split, joined or corrected before your answer reached it.")
            )
        elif is_stale(access, action, current[action.item]):
            receipt.refuse_as_stale(action, _("It has had another answer since it was shown to you."))
        else:
            receipt.saved.append(action.key)
            stored.add((action.item, action.key))
            last[action.item] = action
            if not action.skip:
                answers.append(_answer(access, action, current[action.item], target.queued))
                current[action.item] = after(current[action.item], answers[-1])
    _move_tickets(locked, access.name, last, record(locked, answers, before), targets)
    queue.count_changes(locked, len(answers))
    return receipt


def _answer(access: Access, action: Action, current: list[Standing], queued: bool) -> NewAnswer:
    return NewAnswer(
        action.item,
        access.name,
        action.value,
        action.settles,
        suggestion=action.suggestion,
        seconds=action.seconds,
        key=action.key,
        reason=action.reason,
        blind=is_blind(access, action, current, queued),
    )


def work(
    access: Access,
    kind: str,
    actions: Sequence[Action] = (),
    *,
    want: int = 0,
    choose: Sequence[int] = (),
    holding: Sequence[int] = (),
    release: Sequence[int] = (),
    unskip: bool = False,
) -> Outcome:
    """Sending an action again changes nothing. Returns only once everything is on disk."""
    with db.writing():
        locked = queue.lock(access.corpus, kind)
        receipt = _save(access, locked, actions) if actions else Receipt()
        leases.release(access.name, list(release))
        if unskip:
            leases.forget_skips(locked, access.name)
        if choose:
            handed = leases.hand_out_chosen(locked, access.name, list(holding), list(choose))
        elif want or holding:
            handed = leases.hand_out(locked, access.name, list(holding), want)
        else:
            handed = leases.Handed([], [], "open")
    return Outcome(receipt, handed, locked.edition)
