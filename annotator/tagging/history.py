"""What has been said about an item, and what a person has said."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from annotator.accounts.access import Access
from annotator.corpus.models import Item, answer_name
from annotator.tagging.models import Answer, Edit, Flag, Lease
from annotator.tagging.visible import visible_history

Event = dict[str, Any]
_BLANK = {
    "answer": None,
    "suggestion": None,
    "settles": False,
    "current": False,
    "source": "",
    "note": None,
    "reason": "",
    "edit": None,
    "action": None,
}


def _edit_events(access: Access, item: Item, texts: dict[int, str]) -> Iterator[Event]:
    """`current` marks the edit that made this item, if this person may undo it."""
    for edit in Edit.objects.filter(entry=item.entry_id, kind=item.kind).order_by("id"):
        if texts.keys() & {*edit.removed, *edit.made}:
            text = " / ".join(texts[item_id] for item_id in edit.removed or edit.made if item_id in texts)
            event = _BLANK | {"edit": edit.pk, "text": text}
            undoable = item.pk in edit.made and not edit.undone_at and may_undo(access, edit)
            yield event | {
                "annotator": edit.annotator,
                "at": edit.edited_at,
                "action": edit.action,
                "current": undoable,
            }
            if edit.undone_at:
                yield event | {"annotator": edit.undone_by, "at": edit.undone_at, "action": "undo"}


def may_undo(access: Access, edit: Edit) -> bool:
    return access.is_reviewer or edit.annotator == access.name


def history(access: Access, item: Item, settling: bool = False) -> list[Event]:
    """Answers, notes and edits, oldest first, with those on the retired items that stood in its place."""
    replaced = Q(retired=True, start__lt=item.end, end__gt=item.start)
    items = Item.objects.filter(Q(pk=item.pk) | replaced, entry=item.entry_id, kind=item.kind)
    texts = {found.pk: item.entry.text[found.start : found.end] for found in items}
    answers, only_own = visible_history(access, item.pk, list(texts), settling)
    flags = Flag.objects.filter(Q(annotator=access.name) if only_own else Q(), item__in=list(texts))
    events: list[Event] = [
        _BLANK
        | {"annotator": a.annotator, "at": a.answered_at, "text": texts[a.item_id], "source": a.source}
        | {"answer": answer_name(item.kind, a.value), "suggestion": answer_name(item.kind, a.suggestion)}
        | {"settles": a.settles, "current": a.current, "reason": a.reason}
        for a in answers
    ]
    events += [
        _BLANK
        | {"annotator": flag.annotator, "at": flag.created, "text": texts[flag.item_id], "note": flag.note}
        for flag in flags
    ]
    return sorted([*events, *_edit_events(access, item, texts)], key=lambda event: event["at"])


def overruled(access: Access, kind: str) -> QuerySet[Answer, int]:
    """The ids of the items settled against this person's answer, latest settlement first.

    One that is being asked again is left out, since they may have to answer it blind.
    """
    mine = access.corpus.answers.filter(annotator=access.name, current=True, settles=False, item__kind=kind)
    held = Exists(Lease.objects.filter(item=OuterRef("item"), annotator=access.name))
    # A label that differs from a standing answer can only come from a settlement.
    differing = mine.filter(~held, item__label__isnull=False, item__ticket=None).exclude(
        value=F("item__label")
    )
    settlements = Answer.objects.filter(item=OuterRef("item"), current=True, settles=True).order_by("-id")
    return differing.order_by(Subquery(settlements.values("id")[:1]).desc()).values_list("item", flat=True)
