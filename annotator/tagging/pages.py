"""The Tag, Dates, Entry and Review screens."""

from django.db.models import Count, Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.models import DATES, KINDS, SENTENCES, TAGGABLE, Entry
from annotator.tagging.cards import cards, entry_cards
from annotator.tagging.history import overruled
from annotator.tagging.progress import answered_by, visibly_answered
from annotator.tagging.screens import SCREENS


@corpus_page("tagging/tag.html")
def tag(request: HttpRequest, access: Access, kind: str) -> Context:
    return {
        "screen": SCREENS[kind],
        "has_entries": access.corpus.entries.exists(),
        "answered": answered_by(access, kind).count(),
        "search": request.GET if "search" in request.GET else None,
    }


@corpus_page("tagging/tag.html", Role.REVIEWER)
def settle(request: HttpRequest, access: Access, kind: str, pile: str) -> Context:
    return {"screen": SCREENS[kind], "has_entries": True, "answered": 0}


@corpus_page("tagging/entries.html")
def entries(request: HttpRequest, access: Access) -> Context:
    query = request.GET.get("q", "").strip()
    chosen = access.corpus.entries.order_by("id")
    if query:
        chosen = chosen.filter(
            Q(title__icontains=query) | Q(author__icontains=query) | Q(key__icontains=query)
        )
    page = page_of(request, chosen.values_list("pk", flat=True))
    shown = Entry.objects.filter(pk__in=list(page)).defer("text", "tokens", "layout").order_by("id")
    answered = visibly_answered(access, SENTENCES).filter(entry__in=list(page), body=True)
    counts = dict(answered.values_list("entry").annotate(Count("pk")))
    return {"page": page, "entries": [(entry, counts.get(entry.pk, 0)) for entry in shown], "query": query}


@corpus_page("tagging/entry.html")
def entry(request: HttpRequest, access: Access, id: int) -> Context:
    found = get_object_or_404(access.corpus.entries, pk=id)
    neighbours = access.corpus.entries.values_list("pk", flat=True)
    kind = DATES if "dates" in request.GET else SENTENCES
    return {
        "entry": found,
        "kind": kind,
        "screen": SCREENS[kind],
        "tabs": [(tab, SCREENS[tab], getattr(found, TAGGABLE[tab])) for tab in KINDS],
        "data": {"text": found.text, **entry_cards(access, found)},
        "labels": access.corpus.answers.filter(item__entry=found, current=True).count(),
        "previous": neighbours.filter(pk__lt=id).order_by("-id").first(),
        "next": neighbours.filter(pk__gt=id).order_by("id").first(),
    }


@corpus_page("tagging/answers.html")
def answers(request: HttpRequest, access: Access, kind: str) -> Context:
    page = page_of(request, answered_by(access, kind))
    return {
        "screen": SCREENS[kind],
        "page": page,
        "data": {kind: cards(access, [row[0] for row in page])},
        "overruled": overruled(access, kind).count(),
    }
