"""The Tag, Dates and Review screens."""

from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.tagging.cards import cards
from annotator.tagging.history import overruled
from annotator.tagging.progress import answered_by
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


@corpus_page("tagging/answers.html")
def answers(request: HttpRequest, access: Access, kind: str) -> Context:
    page = page_of(request, answered_by(access, kind))
    return {
        "screen": SCREENS[kind],
        "page": page,
        "data": {kind: cards(access, [row[0] for row in page])},
        "overruled": overruled(access, kind).count(),
    }
