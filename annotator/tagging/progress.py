"""How far tagging has come, as far as one person may know it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from annotator.accounts.access import Access
from annotator.corpus.models import ANSWERS, TAGGABLE, Item
from annotator.tagging.blindness import hidden_items, own_answers
from annotator.tagging.models import GoldAnswer, Ticket


@dataclass(frozen=True)
class VisibleProgress:
    """Where others' answers are hidden from the person, their own answer counts as the label.

    `counts` has every answer of the kind. `left` is how many items still wait for this person's answer.
    """

    counts: dict[str, int]
    labelled: int
    conflicts: int
    left: int


def _own_checks(access: Access, kind: str) -> QuerySet[GoldAnswer]:
    """They count wherever a person sees their own work, or the counts would tell which items are gold."""
    return access.corpus.gold_answers.filter(
        annotator=access.name, current=True, practice=False, item__kind=kind
    )


def answered_by(access: Access, kind: str) -> QuerySet[Any, tuple[Any, ...]]:
    """Rows that begin with the id of an item that this person has answered, latest first."""
    columns, checks = ("item_id", "answered_at", "id"), _own_checks(access, kind)
    mine = access.corpus.answers.filter(annotator=access.name, current=True, settles=False, item__kind=kind)
    real = mine.exclude(item__in=checks.values("item")).values_list(*columns)
    return real.union(checks.values_list(*columns), all=True).order_by("-answered_at", "-id")


def visibly_answered(access: Access, kind: str) -> QuerySet[Item]:
    """The items on which this person can see an answer."""
    answered = access.corpus.items.filter(kind=kind, votes__gt=0)
    return answered.filter(
        ~hidden_items(access) | own_answers(access) | Q(pk__in=_own_checks(access, kind).values("item"))
    )


def hidden_answered(access: Access, kind: str) -> QuerySet[Item]:
    """The answered items whose label this person may not see."""
    return access.corpus.items.filter(hidden_items(access), kind=kind, votes__gt=0)


def _left(access: Access, kind: str) -> int:
    taggable: int = access.corpus.entries.aggregate(total=Sum(TAGGABLE[kind], default=0))["total"]
    answered = access.corpus.items.filter(kind=kind, votes__gt=0, body=True)
    tickets = Ticket.objects.filter(queue__corpus=access.corpus, queue__kind=kind)
    waiting = Q(~own_answers(access, "item"), item__votes__gt=0, item__body=True)
    left = taggable - answered.count() + tickets.filter(waiting).count()
    if not access.is_reviewer:
        gold = access.corpus.gold.in_force().filter(waiting, item__kind=kind, item__ticket=None)
        left += gold.exclude(item__in=_own_checks(access, kind).values("item")).count()
    return left


def visible_progress(access: Access, kind: str) -> VisibleProgress:
    answered = access.corpus.items.filter(kind=kind, votes__gt=0)
    own = access.corpus.answers.filter(
        annotator=access.name, current=True, settles=False, item__in=hidden_answered(access, kind)
    )
    shown = answered.exclude(hidden_items(access))
    labels = Counter(dict(shown.values_list("label").annotate(Count("pk"))))
    labels.update(dict(own.values_list("value").annotate(Count("pk"))))
    checks = _own_checks(access, kind).exclude(item__in=own.values("item"))
    labels.update(
        dict(checks.filter(item__in=hidden_answered(access, kind)).values_list("value").annotate(Count("pk")))
    )
    conflicts = labels.pop(None, 0)
    if access.is_reviewer:  # theirs to settle, even while another answer is awaited
        conflicts = answered.filter(label=None).count()
    counts = {name: labels[value] for value, name in enumerate(ANSWERS[kind])}
    return VisibleProgress(counts, labels.total(), conflicts, _left(access, kind))
