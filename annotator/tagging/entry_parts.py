"""An entry's sentences or dates, a page at a time."""

from typing import Any

from django.core.paginator import Paginator

from annotator.accounts.access import Access
from annotator.corpus.models import Entry
from annotator.tagging.cards import cards
from annotator.tagging.timing import with_days_and_times

PAGE_SIZE = 200
_CONTEXT = 60  # characters beyond a page's items, as a card shows


def entry_page(
    access: Access, entry: Entry, kind: str, page: Any = None, item: int | None = None
) -> dict[str, Any]:
    """The page of that number, or the one where `item` stands or stood.

    The pages' texts together cover the entry, so that a date can be marked anywhere.
    """
    items = entry.items.filter(kind=kind, retired=False, body=True).order_by("start")
    if item and (wanted := entry.items.filter(pk=item).first()):
        page = items.filter(end__lte=wanted.start).count() // PAGE_SIZE + 1
    found = Paginator(items.values_list("pk", "start"), PAGE_SIZE).get_page(page)
    rows = list(found)
    following = items.values_list("pk", "start")[found.end_index()] if found.has_next() else None
    start = max(rows[0][1] - _CONTEXT, 0) if found.has_previous() else 0
    end = following[1] + _CONTEXT if following else len(entry.text)
    return {
        "page": found.number,
        "pages": found.paginator.num_pages,
        "start": start,
        "text": entry.text[start:end],
        "following": following[0] if following else None,
        "cards": with_days_and_times(
            access, cards(access, [pk for pk, _ in rows], entry.text), as_events=True
        ),
    }
