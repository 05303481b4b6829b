"""The Entries and Entry screens."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from annotator.accounts.access import Access
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.models import DATES, KINDS, SENTENCES, TAGGABLE, Correction
from annotator.tagging import entry_list
from annotator.tagging.entry_parts import entry_page
from annotator.tagging.models import Answer
from annotator.tagging.screens import SCREENS


@corpus_page("tagging/entries.html")
def entries(request: HttpRequest, access: Access) -> Context:
    query, unfinished = request.GET.get("q", "").strip(), "unfinished" in request.GET
    sort = next((name for name in entry_list.ORDERS if name == request.GET.get("sort")), "imported")
    page = page_of(request, entry_list.entry_ids(access, query, sort, unfinished))
    return {
        "page": page,
        "entries": entry_list.with_answered(access, list(page)),
        "has_entries": access.corpus.entries.exists(),
        "orders": entry_list.ORDERS,
        "query": query,
        "sort": sort,
        "unfinished": unfinished,
    }


@corpus_page("tagging/entry.html")
def entry(request: HttpRequest, access: Access, id: int) -> Context:
    found = get_object_or_404(access.corpus.entries.defer("tokens", "layout"), pk=id)
    neighbours = access.corpus.entries.values_list("pk", flat=True)
    kind = DATES if "dates" in request.GET else SENTENCES
    corrections = Correction.objects.filter(item__entry=found, item__retired=False, undone_at=None)
    return {
        "entry": found,
        "kind": kind,
        "screen": SCREENS[kind],
        "tabs": [(tab, SCREENS[tab], getattr(found, TAGGABLE[tab])) for tab in KINDS],
        "data": entry_page(access, found, kind, request.GET.get("page")),
        "labels": Answer.objects.filter(item__entry=found, current=True).count() + corrections.count(),
        "previous": neighbours.filter(pk__lt=id).order_by("-id").first(),
        "next": neighbours.filter(pk__gt=id).order_by("id").first(),
    }
