"""One round trip of a tagging screen: save what was done, and hand out more."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import Item
from annotator.tagging import checks, leases, places, queue, sql
from annotator.tagging.actions import Action, is_blind, is_stale
from annotator.tagging.answers import NewAnswer, Standing, after, has_enough, record, standing
from annotator.tagging.models import OPEN_QUEUE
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
    queue: Locked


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
        if target.asking:
            continue
        if has_enough(locked.corpus, item_id, answers):
            full.append(item_id)
        else:
            waiting.append(Pick(item_id, is_audit))
    db.update(Item, ["audit"], audits)
    sql.delete_tickets(full)
    queue.put_first(locked, waiting)
    waiting_in_rounds = places.move_tickets(locked, [targets[item_id] for item_id in current], current)
    leases.release(annotator, [pick.item for pick in waiting] + waiting_in_rounds)


def _save(access: Access, locked: Locked, actions: Sequence[Action]) -> Receipt:
    """Each action is judged on what those before it have left."""
    item_ids = {action.item for action in actions}
    found = sql.targets(item_ids, access.name)
    targets = {t.id: t for t in found if (t.corpus_id, t.kind) == (access.corpus.pk, locked.kind)}
    answered = {t.id for t in targets.values() if t.answered}
    gold = checks.among(access, [item_id for item_id in answered if not targets[item_id].queued])
    real = item_ids - gold.keys()
    stored, before = sql.stored_keys(real, access.name), standing(answered - gold.keys())
    stored |= {(item_id, key) for item_id, check in gold.items() for key in check.keys}
    current, receipt, answers, last = before.copy(), Receipt(), [], {}
    for action in actions:
        target, check = targets.get(action.item), gold.get(action.item)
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
        elif is_stale(access, action, check.answers if check else current[action.item], target):
            receipt.refuse_as_stale(action, _("It has had another answer since it was shown to you."))
        else:
            receipt.saved.append(action.key)
            stored.add((action.item, action.key))
            last[action.item] = action
            if action.skip:
                continue
            if check:
                checks.record(access, check, action)
                continue
            for answer in _answers(access, locked, action, current[action.item], target):
                answers.append(answer)
                current[action.item] = after(current[action.item], answer)
    if answers:
        _move_tickets(locked, access.name, last, record(locked, answers, before), targets)
        queue.count_changes(locked, len(answers))
    leases.release(access.name, [item_id for item_id in last if item_id in gold])
    leases.skip(locked, access.name, [item_id for item_id, action in last.items() if action.skip])
    return receipt


def _answers(
    access: Access, locked: Locked, action: Action, current: list[Standing], target: sql.Target
) -> list[NewAnswer]:
    """Taking an answer back in a round that asks again brings back the one that it replaced."""
    asking = target.asking
    round_id = asking.round_id if asking and (asking.joined or action.settles) else None
    new = NewAnswer(
        action.item,
        access.name,
        action.value,
        action.settles,
        suggestion=action.suggestion,
        seconds=action.seconds,
        key=action.key,
        reason=action.reason,
        blind=is_blind(access, action, current, target),
        round_id=round_id,
        guide=locked.guide,
    )
    if asking and asking.blind and asking.joined and action.value is None and not action.settles:
        return [new, *places.earlier_answer(action.item, access.name, asking.round_id)]
    return [new]


def _hand_out_from_any_round(
    locked: Locked, access: Access, holding: list[int], want: int
) -> tuple[Locked, leases.Handed]:
    """Someone who is through with one round goes on to their next. The open queue has to be asked for."""
    handed = leases.hand_out(locked, access, holding, want)
    if locked.round_id and handed.state != "open":
        for other in places.open_rounds_of(access, locked.kind).exclude(pk=locked.round_id):
            moved = locked._replace(round_id=other.pk)
            if (more := leases.hand_out(moved, access, holding, want)).items:
                return moved, more
    return locked, handed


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
    round: int | None = None,
) -> Outcome:
    """Sending an action again changes nothing. Returns only once everything is on disk."""
    with db.writing():
        locked = queue.lock(access.corpus, kind, access.name, round or 0)
        if choose or round == OPEN_QUEUE:
            locked = locked._replace(round_id=None)
        receipt = _save(access, locked, actions) if actions else Receipt()
        leases.release(access.name, list(release))
        if unskip:
            leases.forget_skips(locked, access.name)
        if choose:
            handed = leases.hand_out_chosen(locked, access.name, list(holding), list(choose))
        elif not (want or holding):
            handed = leases.Handed([], [], "open")
        elif round is None:
            locked, handed = _hand_out_from_any_round(locked, access, list(holding), want)
        else:
            handed = leases.hand_out(locked, access, list(holding), want)
    return Outcome(receipt, handed, locked)
