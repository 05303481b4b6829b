"""Settling every conflict that has a clear majority at once, and undoing that."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core import signing
from django.db.models import Count, Exists, F, Max, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import ANSWERS
from annotator.errors import RefusedError
from annotator.study.diagnosis.scope import Scope
from annotator.study.models import BulkSettlement
from annotator.tagging import places, queue
from annotator.tagging.answers import NewAnswer, Verdict, record, verdict
from annotator.tagging.models import Answer, Flag, Gold, Place
from annotator.tagging.queue import Locked

_KEY_START = "majority:"


@dataclass(frozen=True)
class Proposal:
    """What would be settled. `seen` stands for exactly this, and `left` is how many conflicts would remain."""

    labels: dict[int, int]
    by_answer: dict[str, int]
    left: int
    seen: str

    @property
    def count(self) -> int:
        return len(self.labels)


class Settled(NamedTuple):
    """`changed` counts the items that were left alone, since they are no longer as they were shown."""

    bulk: BulkSettlement
    changed: int


def is_by_majority(settlement: Answer) -> bool:
    return (settlement.key or "").startswith(_KEY_START)


def clear_majorities(scope: Scope) -> QuerySet[Any, tuple[int, int]]:
    """Each conflict on which more than half agree, with their answer.

    One that awaits another answer, or that someone has flagged, is not clear.
    """
    flagged = Flag.objects.filter(item=OuterRef("pk"), open=True)
    complete = scope.conflicts().filter(~Exists(flagged), votes__gt=2, ticket=None)
    sides = complete.filter(answers__current=True).values("pk", "votes", "answers__value")
    larger = sides.annotate(twice=Count("*") * 2).filter(twice__gt=F("votes"))
    return larger.values_list("pk", "answers__value")  # type: ignore[return-value]


def _salt(scope: Scope) -> str:
    return f"majorities {scope.corpus.pk} {scope.kind}"


def propose(scope: Scope) -> Proposal:
    with db.snapshot():
        last_answer = Answer.objects.aggregate(last=Max("pk", default=0))["last"]
        labels = dict(clear_majorities(scope))
        left = scope.conflicts().count() - len(labels)
    counts = Counter(labels.values())
    by_answer = {name: counts[value] for value, name in enumerate(ANSWERS[scope.kind]) if counts[value]}
    seen = signing.dumps([last_answer, list(labels.items())], salt=_salt(scope), compress=True)
    return Proposal(labels, by_answer, left, seen)


def _record(
    locked: Locked, reviewer: str, labels: Sequence[tuple[int, int | None]], key: str | None, reason: str
) -> list[Verdict]:
    """Store a settlement, or with no value its taking back, for each item."""
    open_places = Place.objects.filter(round__corpus=locked.corpus, open=True)
    rounds = dict(open_places.values_list("item", "round"))
    common = NewAnswer(
        0, reviewer, None, settles=True, key=key, blind=False, guide=locked.guide, reason=reason
    )
    answers = [
        common._replace(item_id=item, value=value, round_id=rounds.get(item)) for item, value in labels
    ]
    current = record(locked, answers)
    places.sync(locked, [item for item in current if item in rounds])
    queue.count_changes(locked, len(answers))
    return [verdict(standing) for standing in current.values()]


def settle(access: Access, kind: str, seen: str, reason: str) -> Settled:
    """Settle what a proposal showed, and nothing else. Sending it again changes nothing."""
    scope = Scope(access.corpus, kind)
    try:
        last_answer, shown = signing.loads(seen, salt=_salt(scope))
    except signing.BadSignature:
        raise RefusedError(
            _("This is not a list of majorities that was shown here. Open it again.")
        ) from None
    key = _KEY_START + hashlib.sha256(f"{access.name} {seen}".encode()).hexdigest()[:32]
    with db.writing():
        locked = queue.lock(access.corpus, kind)
        if done := access.corpus.bulk_settlements.filter(key=key, undone_at=None).first():
            return Settled(done, len(shown) - done.count)
        clear = dict(clear_majorities(scope))
        answered_since = set(Answer.objects.filter(pk__gt=last_answer).values_list("item", flat=True))
        still = [
            (item, value) for item, value in shown if clear.get(item) == value and item not in answered_since
        ]
        if not still:
            raise RefusedError(
                _("Nothing was settled: none of these is still as it was shown. Reload the page.")
            )
        _record(locked, access.name, still, key, reason)
        bulk = access.corpus.bulk_settlements.create(
            kind=kind, key=key, annotator=access.name, count=len(still)
        )
    return Settled(bulk, len(shown) - len(still))


def undo(access: Access, bulk: BulkSettlement) -> int:
    """Take its settlements back. Returns how many items lost their label.

    An item that has since been settled again or marked as gold keeps its label.
    """
    with db.writing():
        locked = queue.lock(access.corpus, bulk.kind)
        pending = BulkSettlement.objects.filter(pk=bulk.pk, undone_at=None)
        if not pending.update(undone_by=access.name, undone_at=timezone.now()):
            raise RefusedError(_("That change has already been undone."))
        standing = access.corpus.answers.filter(annotator=bulk.annotator, current=True, key=bulk.key)
        is_gold = Exists(Gold.objects.in_force().filter(item=OuterRef("item"), value=OuterRef("value")))
        # A settlement can only be taken back in its author's name, so the history says who did it.
        reason = _("Undone by %(name)s, with the other majorities.") % {"name": access.name}
        items = standing.exclude(is_gold).values_list("item", flat=True)
        verdicts = _record(locked, bulk.annotator, [(item, None) for item in items], None, reason)
    return sum(one.label is None for one in verdicts)
