"""What has been said about an item, and what a person has said."""

from typing import Any

from django.db.models import Q, QuerySet

from annotator.accounts.access import Access
from annotator.corpus.models import Item, answer_name
from annotator.tagging.answers import standing
from annotator.tagging.cards import hides_others
from annotator.tagging.models import Answer, Flag, Ticket


def history(access: Access, item: Item) -> list[dict[str, Any]]:
    """Answers and notes, oldest first, with those on the retired items that stood in its place."""
    replaced = Q(retired=True, start__lt=item.end, end__gt=item.start)
    items = Item.objects.filter(Q(pk=item.pk) | replaced, entry=item.entry_id, kind=item.kind)
    texts = {found.pk: item.entry.text[found.start : found.end] for found in items}
    seen = Q(item__in=list(texts))
    if hides_others(access, item.pk, standing([item.pk])[item.pk], Ticket.objects.filter(item=item).exists()):
        seen &= Q(annotator=access.name)
    blank = {
        "answer": None,
        "suggestion": None,
        "settles": False,
        "current": False,
        "source": "",
        "note": None,
    }
    events: list[dict[str, Any]] = [
        blank
        | {"annotator": a.annotator, "at": a.answered_at, "text": texts[a.item_id], "source": a.source}
        | {"answer": answer_name(item.kind, a.value), "suggestion": answer_name(item.kind, a.suggestion)}
        | {"settles": a.settles, "current": a.current}
        for a in Answer.objects.filter(seen).order_by("id")
    ]
    events += [
        blank
        | {"annotator": flag.annotator, "at": flag.created, "text": texts[flag.item_id], "note": flag.note}
        for flag in Flag.objects.filter(seen)
    ]
    return sorted(events, key=lambda event: event["at"])


def answered_by(access: Access, kind: str) -> QuerySet[Answer, int]:
    """The ids of the items that this person has answered, latest first."""
    mine = access.corpus.answers.filter(annotator=access.name, current=True, settles=False, item__kind=kind)
    return mine.order_by("-id").values_list("item_id", flat=True)
