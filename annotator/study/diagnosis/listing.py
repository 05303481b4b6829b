"""Items as the lists of a diagnosis show them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, IntegerField, Q, QuerySet
from django.db.models.functions import Least, Substr

from annotator.accounts.access import Access
from annotator.corpus.models import Item, answer_name
from annotator.study.diagnosis.majorities import is_by_majority
from annotator.study.diagnosis.scope import Scope
from annotator.study.diagnosis.votes import blind_answers
from annotator.tagging.blindness import hidden_items
from annotator.tagging.models import Answer, Ticket

_AROUND = 60  # characters on each side


@dataclass(frozen=True)
class Opinion:
    """`answer` is the person's answer now, and `blind` the one that counts towards agreement."""

    annotator: str
    answer: str | None
    blind: str | None


@dataclass(frozen=True)
class Ruling:
    annotator: str
    answer: str | None
    reason: str
    by_majority: bool
    at: datetime


@dataclass(frozen=True)
class Listed:
    """The last of `rulings` is the one in force."""

    id: int
    entry: int
    title: str
    before: str
    text: str
    after: str
    label: str | None
    answers: list[Opinion]
    rulings: list[Ruling]

    @property
    def seen(self) -> list[dict[str, object]]:
        """Its standing answers, as an action says that it saw them."""
        own = [(a.annotator, a.answer, False) for a in self.answers if a.answer]
        settled = [(r.annotator, r.answer, True) for r in self.rulings]
        return [{"annotator": who, "answer": what, "settles": how} for who, what, how in own + settled]


def still_blind(access: Access, kind: str) -> QuerySet[Item, int]:
    """The ids of the answered items that this reviewer may yet be asked about. All of those are queued."""
    queued = Ticket.objects.filter(queue__corpus=access.corpus, queue__kind=kind).values("item")
    return Item.objects.filter(hidden_items(access), pk__in=queued, votes__gt=0).values_list("pk", flat=True)


def without_blind(access: Access, kind: str, item_ids: list[int]) -> list[int]:
    hidden = set(still_blind(access, kind))
    return [item_id for item_id in item_ids if item_id not in hidden]


def _in_context(item_ids: Sequence[int]) -> dict[int, Any]:
    lead = Least("start", _AROUND, output_field=IntegerField())
    items = Item.objects.with_text().annotate(
        title=F("entry__title"),
        before=Substr("entry__text", F("start") - lead + 1, lead),
        after=Substr("entry__text", F("end") + 1, _AROUND),
    )
    return items.in_bulk(item_ids)


def listed(scope: Scope, item_ids: Sequence[int], only: str | None = None) -> list[Listed]:
    """With `only`, they hold just that person's answer and the ruling in force."""
    own: dict[int, dict[str, int | None]] = defaultdict(dict)
    blind: dict[int, dict[str, int | None]] = defaultdict(dict)
    rulings = defaultdict(list)
    for answer in Answer.objects.filter(item__in=item_ids, current=True).order_by("id"):
        if answer.settles:
            name, by_majority = answer_name(scope.kind, answer.value), is_by_majority(answer)
            rulings[answer.item_id].append(
                Ruling(answer.annotator, name, answer.reason, by_majority, answer.answered_at)
            )
        else:
            own[answer.item_id][answer.annotator] = answer.value
    for answer in blind_answers(scope, Q(item__in=item_ids)):
        blind[answer.item_id][answer.annotator] = answer.value

    def opinion(item_id: int, name: str) -> Opinion:
        now, then = own[item_id].get(name), blind[item_id].get(name)
        return Opinion(name, answer_name(scope.kind, now), answer_name(scope.kind, then))

    def one(item: Any) -> Listed:
        names = [only] if only else sorted(own[item.pk] | blind[item.pk])
        return Listed(
            id=item.pk,
            entry=item.entry_id,
            title=item.title or item.entry_key,
            before=item.before,
            text=item.text,
            after=item.after,
            label=answer_name(scope.kind, item.label),
            answers=[opinion(item.pk, name) for name in names],
            rulings=rulings[item.pk][-1:] if only else rulings[item.pk],
        )

    items = _in_context(item_ids)
    return [one(items[item_id]) for item_id in item_ids if item_id in items]
