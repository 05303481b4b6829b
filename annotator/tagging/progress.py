"""How far tagging has come, as far as one person may know it."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum

from annotator.accounts.access import Access
from annotator.corpus.models import ANSWERS, TAGGABLE, Item
from annotator.tagging.blindness import hidden_items, own_answers


@dataclass(frozen=True)
class VisibleProgress:
    """Where others' answers are hidden from the person, their own answer counts as the label.

    `counts` has every answer of the kind. `left` is how many items still wait for this person's answer.
    """

    counts: dict[str, int]
    labelled: int
    conflicts: int
    left: int


def visibly_answered(access: Access, kind: str) -> QuerySet[Item]:
    """The items on which this person can see an answer."""
    answered = access.corpus.items.filter(kind=kind, votes__gt=0)
    return answered.filter(~hidden_items(access) | own_answers(access))


def hidden_answered(access: Access, kind: str) -> QuerySet[Item]:
    """The answered items whose label this person may not see."""
    return access.corpus.items.filter(hidden_items(access), kind=kind, votes__gt=0)


def _left(access: Access, kind: str) -> int:
    taggable: int = access.corpus.entries.aggregate(total=Sum(TAGGABLE[kind], default=0))["total"]
    answered = access.corpus.items.filter(kind=kind, votes__gt=0, body=True)
    with_a_seat = answered.filter(~own_answers(access), ticket__isnull=False)
    return taggable - answered.count() + with_a_seat.count()


def visible_progress(access: Access, kind: str) -> VisibleProgress:
    answered = access.corpus.items.filter(kind=kind, votes__gt=0)
    own = access.corpus.answers.filter(
        annotator=access.name, current=True, settles=False, item__in=hidden_answered(access, kind)
    )
    shown = answered.exclude(hidden_items(access))
    labels = Counter(dict(shown.values_list("label").annotate(Count("pk"))))
    labels.update(dict(own.values_list("value").annotate(Count("pk"))))
    conflicts = labels.pop(None, 0)
    if access.is_reviewer:  # theirs to settle, even while another answer is awaited
        conflicts = answered.filter(label=None).count()
    counts = {name: labels[value] for value, name in enumerate(ANSWERS[kind])}
    return VisibleProgress(counts, labels.total(), conflicts, _left(access, kind))
