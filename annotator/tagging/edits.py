"""Carrying out a planned edit of sentences or dates, and undoing it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.accounts.models import IMPORT_ANNOTATOR
from annotator.corpus.models import Entry, Import, Item
from annotator.errors import RefusedError
from annotator.jobs.start import start as start_job
from annotator.tagging import correcting, places, queue
from annotator.tagging.answers import NewAnswer, has_enough, last_words, record, stand_again, store_verdicts
from annotator.tagging.models import TAGGED, Answer, Edit, Flag
from annotator.tagging.picks import Pick
from annotator.tagging.queue import Locked
from annotator.tagging.spans import Plan, answers_on


class UnconfirmedError(RefusedError):
    """An edit would remove answers that its author has not agreed to remove."""

    def __init__(self, lost: Sequence[Answer]) -> None:
        names = ", ".join(sorted({answer.annotator for answer in lost}))
        super().__init__(
            _("Answers that this removes: %(number)d, by %(names)s. They stay in the history.")
            % {"number": len(lost), "names": names}
        )
        self.answer_ids = [answer.pk for answer in lost]


class Reversal(NamedTuple):
    """What undoing an edit would do. `lost` are the answers given since, which the old items do not have."""

    edit: Edit
    going: list[Item]
    coming: list[Item]
    lost: list[Answer]


def check_loss(access: Access, lost: Sequence[Answer], agreed: Sequence[int] | None) -> None:
    """`agreed` are the ids of the answers that the person was asked about; None if the sender never asks."""
    if not access.is_reviewer and any(answer.annotator != access.name or answer.settles for answer in lost):
        raise PermissionDenied(
            _("This would remove other people's answers, which only a reviewer may do. Flag it with H.")
        )
    if agreed is not None and any(answer.pk not in agreed for answer in lost):
        raise UnconfirmedError(lost)


def _swap(locked: Locked, entry: Entry, going: list[Item], coming: list[Item], by_hand: bool) -> None:
    """Retire some items and bring others to life, with the answers that their history gives them."""
    from annotator.tagging.reshaping import RESHAPE  # loads the analyzers, which few requests need

    gone, come = [item.pk for item in going], [item.pk for item in coming]
    Answer.objects.filter(item__in=gone).update(current=False)
    Item.objects.filter(pk__in=gone).update(retired=True)
    store_verdicts({item_id: [] for item_id in gone})
    queue.take_out(gone)
    Item.objects.filter(pk__in=come).update(retired=False)
    RESHAPE[locked.kind](entry, going, coming)
    current = stand_again(come)
    places.inherit(locked, going, coming)
    for item in Item.objects.filter(pk__in=come, body=True):
        answers = current[item.pk]
        being_asked = all(answer.source == TAGGED for answer in answers) if answers else by_hand
        if being_asked and not has_enough(locked.corpus, item.pk, answers):
            queue.put_first(locked, [Pick(item.pk, item.audit)])
    changes = sum(item.votes > 0 for item in going) + sum(map(bool, current.values()))
    queue.count_changes(locked, changes, learn=False)
    start_job(locked.corpus, "rescore", locked.kind)


def carry_out(locked: Locked, plan: Plan, annotator: str, batch: Import | None = None) -> Edit:
    """The plan must have been made while the queue was locked."""
    audit = bool(plan.carried) and plan.old[0].audit  # or a held-out label would start to train models
    corrections = correcting.to_carry(plan.old)
    made = [
        plan.entry.items.create(corpus=locked.corpus, kind=plan.kind, start=start, end=end, audit=audit)
        for start, end in plan.spans
    ]
    copies = [NewAnswer._make(getattr(answer, name) for name in NewAnswer._fields) for answer in plan.carried]
    record(locked, [copy._replace(item_id=made[0].pk) for copy in copies])
    correcting.carry(corrections, made)
    _swap(locked, plan.entry, plan.old, _items([item.pk for item in made]), by_hand=batch is None)
    return Edit.objects.create(
        entry=plan.entry,
        kind=plan.kind,
        action=plan.action,
        removed=[item.pk for item in plan.old],
        made=[item.pk for item in made],
        annotator=annotator,
        batch=batch,
    )


def _items(item_ids: list[int]) -> list[Item]:
    return list(Item.objects.filter(pk__in=item_ids).order_by("start"))


def plan_reversal(edit: Edit) -> Reversal:
    if edit.undone_at:
        raise RefusedError(_("That change has already been undone."))
    going, coming = _items(edit.made), _items(edit.removed)
    others = edit.entry.items.filter(kind=edit.kind, retired=False).exclude(pk__in=edit.made)
    if any(item.retired for item in going) or any(
        others.filter(start__lt=item.end, end__gt=item.start).exists() for item in coming
    ):
        raise RefusedError(_("This text has been changed again since. Undo the later change first."))
    correcting.check_none_lost(going, coming)
    # A carried answer is a copy, down to its time.
    kept = {(answer.annotator, answer.value, answer.answered_at) for answer in last_words(edit.removed)}
    lost = [a for a in answers_on(going) if (a.annotator, a.value, a.answered_at) not in kept]
    return Reversal(edit, going, coming, lost)


def reverse(locked: Locked, reversal: Reversal, annotator: str) -> None:
    edit = reversal.edit
    _swap(locked, edit.entry, reversal.going, reversal.coming, by_hand=edit.batch_id is None)
    edit.undone_by, edit.undone_at = annotator, timezone.now()
    edit.save(update_fields=["undone_by", "undone_at"])


def import_date(locked: Locked, plan: Plan, batch: Import) -> int:
    """The id of the planned date, which is made under the import if it is not there yet."""
    if plan.changes_nothing:
        return plan.old[0].pk
    made: list[int] = carry_out(locked, plan, IMPORT_ANNOTATOR, batch).made
    return made[0]


def _forget(edit: Edit) -> None:
    """Delete an undone edit with the items that it made, unless someone has said something about them."""
    copied = Answer.objects.filter(item__in=edit.removed).values("answered_at")
    own_answers = Answer.objects.filter(item__in=edit.made).exclude(answered_at__in=copied)
    if not own_answers.exists() and not Flag.objects.filter(item__in=edit.made).exists():
        Item.objects.filter(pk__in=edit.made).delete()
        edit.delete()


def reverse_import(batch: Import) -> None:
    """Undo an import's edits, once its answers are gone. Those that people have built on since are kept."""
    for edit_id, kind in batch.edits.filter(undone_at=None).order_by("-id").values_list("pk", "kind"):
        with db.writing(), suppress(RefusedError, Edit.DoesNotExist):
            locked = queue.lock(batch.corpus, kind)
            reversal = plan_reversal(Edit.objects.get(pk=edit_id))
            if not reversal.lost:
                reverse(locked, reversal, IMPORT_ANNOTATOR)
                _forget(reversal.edit)
