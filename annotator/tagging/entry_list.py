"""A corpus's entries, searched, sorted and narrowed to those that are unfinished."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from annotator.accounts.access import Access
from annotator.corpus.models import SENTENCES, Entry
from annotator.tagging.progress import visibly_answered


class Order(NamedTuple):
    title: Promise
    columns: tuple[str, ...] = ()
    by_work_left: bool = False


ORDERS = {
    "imported": Order(_("As imported")),
    "newest": Order(_("Newest first"), ("-published",)),
    "oldest": Order(_("Oldest first"), ("is_undated", "published")),
    "title": Order(_("By title"), ("title", "key")),
    "author": Order(_("By author"), ("author", "published")),
    "longest": Order(_("Longest first"), ("-body_count",)),
    "left": Order(_("Fewest left to answer"), by_work_left=True),
}


def _answered(access: Access, **conditions: object) -> dict[int, int]:
    answered = visibly_answered(access, SENTENCES).filter(body=True, **conditions)
    return dict(answered.values_list("entry").annotate(Count("pk")))


def entry_ids(access: Access, q: str, sort: str, unfinished: bool) -> QuerySet[Entry, int] | list[int]:
    """An entry is unfinished while it has a sentence on which this person can see no answer."""
    order = ORDERS[sort]
    chosen = access.corpus.entries.alias(is_undated=Q(published="")).order_by(*order.columns, "id")
    if q:
        chosen = chosen.filter(Q(title__icontains=q) | Q(author__icontains=q) | Q(key__icontains=q))
    if not (unfinished or order.by_work_left):
        return chosen.values_list("pk", flat=True)
    answered = _answered(access)
    left = {pk: total - answered.get(pk, 0) for pk, total in chosen.values_list("pk", "body_count")}
    ids = [pk for pk in left if left[pk] or not unfinished]
    return sorted(ids, key=lambda pk: (not left[pk], left[pk])) if order.by_work_left else ids


def with_answered(access: Access, ids: Sequence[int]) -> list[tuple[Entry, int]]:
    """Each entry, without its text, and how many of its sentences are answered."""
    entries = Entry.objects.defer("text", "tokens", "layout", "extra").in_bulk(ids)
    answered = _answered(access, entry__in=ids)
    return [(entries[pk], answered.get(pk, 0)) for pk in ids if pk in entries]
