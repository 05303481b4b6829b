"""Marking labels as gold, and taking the mark off."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import Corpus, Item, answer_name
from annotator.errors import RefusedError
from annotator.tagging import queue
from annotator.tagging.models import Answer, Gold

MOST_GOLD = 1000  # of a kind, so that dealing one stays quick
ORIGINS = {"settled": Q(settles=True, batch=None), "imported": Q(batch__isnull=False)}


class Mark(NamedTuple):
    """`answer` is the label as its sender saw it. With no `explanation`, the one on offer is taken."""

    item: int
    answer: str | None = None
    explanation: str | None = None


def marked(corpus: Corpus, kind: str) -> QuerySet[Gold]:
    """Those that have lapsed too, latest first."""
    return corpus.gold.filter(item__kind=kind, removed=False).order_by("-marked_at", "item")


def eligible(corpus: Corpus, kind: str, origin: str = "") -> QuerySet[Item]:
    """Settled or imported labels that nobody is still being asked for.

    `on_offer` is the explanation that one had before, else the reason for its ruling.
    """
    answers = Answer.objects.filter(item=OuterRef("pk"), current=True)
    vouched = answers.filter(ORIGINS[origin] if origin else ORIGINS["settled"] | ORIGINS["imported"])
    reason = Subquery(answers.filter(settles=True).order_by("-id").values("reason")[:1])
    before = Subquery(Gold.objects.filter(item=OuterRef("pk"), value=OuterRef("label")).values("explanation"))
    items = corpus.items.filter(Exists(vouched), kind=kind, votes__gt=0, label__isnull=False, ticket=None)
    return items.annotate(
        on_offer=Coalesce(NullIf(before, Value("")), reason, Value(""), output_field=TextField())
    )


def candidates(corpus: Corpus, kind: str, origin: str = "") -> QuerySet[Item]:
    return eligible(corpus, kind, origin).exclude(pk__in=corpus.gold.in_force().values("item"))


def spread(items: QuerySet[Item], count: int) -> list[Mark]:
    """At random, and as evenly over the answers as they allow, so that a rare answer is taught too."""
    by_label = defaultdict(list)
    for item_id, label in items.values_list("pk", "label"):
        by_label[label].append(item_id)
    groups = [random.sample(ids, min(len(ids), count)) for ids in by_label.values()]
    random.shuffle(groups)
    return [Mark(item_id) for turn in zip_longest(*groups) for item_id in turn if item_id][:count]


def mark(access: Access, kind: str, marks: Sequence[Mark]) -> list[int]:
    """All of them, or none. Returns their ids."""
    corpus, now, by_item = access.corpus, timezone.now(), {one.item: one for one in marks}
    with db.writing():
        queue.lock(corpus, kind)
        items = eligible(corpus, kind).filter(pk__in=by_item)
        found = {pk: rest for pk, *rest in items.values_list("pk", "label", "on_offer")}  # type: ignore[misc]
        if not found or found.keys() != by_item.keys():
            raise RefusedError(
                _("Only a settled or imported label can be gold, once nobody is being asked for it.")
            )
        if any(one.answer not in (None, answer_name(kind, found[one.item][0])) for one in marks):
            raise RefusedError(_("The label has changed since it was shown to you."))
        if marked(corpus, kind).exclude(item__in=by_item).count() + len(by_item) > MOST_GOLD:
            raise RefusedError(_("At most %(number)s labels can be gold.") % {"number": f"{MOST_GOLD:,}"})
        rows = []
        for item_id, (label, on_offer) in found.items():
            given = by_item[item_id].explanation
            explanation = on_offer if given is None else given
            rows.append(
                Gold(
                    item_id=item_id,
                    corpus=corpus,
                    value=label,
                    explanation=explanation,
                    marked_by=access.name,
                    marked_at=now,
                )
            )
        changing = ["value", "explanation", "marked_by", "marked_at", "removed"]
        Gold.objects.bulk_create(rows, update_conflicts=True, update_fields=changing, unique_fields=["item"])
    return list(by_item)
