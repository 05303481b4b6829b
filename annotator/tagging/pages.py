"""The Tag, Dates and Review screens."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.accounts.access import Access, access_to
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, page_of, user_of
from annotator.tagging import practice
from annotator.tagging.cards import cards
from annotator.tagging.guides import is_news_to, versions
from annotator.tagging.history import overruled
from annotator.tagging.places import open_rounds_of
from annotator.tagging.progress import answered_by
from annotator.tagging.screens import SCREENS


def tag(request: HttpRequest, corpus: str, kind: str) -> HttpResponse:
    if practice.must_practise(access_to(user_of(request), corpus), kind):
        return redirect("practice", corpus, kind)
    return _tag(request, corpus, kind=kind)


@corpus_page("tagging/tag.html")
def _tag(request: HttpRequest, access: Access, kind: str) -> Context:
    corpus = access.corpus
    return {
        "rounds": list(
            open_rounds_of(access, kind).annotate(size=Count("places", filter=Q(places__item__retired=False)))
        ),
        "queue_is_open": not corpus.queues.filter(kind=kind, closed=True).exists(),
        "guide": versions(corpus)[-1].number,
        "opens_guide": is_news_to(access),
        "practice_left": not access.is_reviewer and len(practice.practice_of(access, kind).left),
        "overruled": overruled(access, kind).count(),
        "screen": SCREENS[kind],
        "has_entries": access.corpus.entries.exists(),
        "answered": answered_by(access, kind).count(),
        "search": request.GET if "search" in request.GET else None,
    }


@corpus_page("tagging/practice.html")
def practice_page(request: HttpRequest, access: Access, kind: str) -> Context:
    done, right, left = practice.practice_of(access, kind)
    return {
        "screen": SCREENS[kind],
        "data": {"done": done, "right": right, "items": practice.practice_cards(access, left)},
        "opens_guide": left and not done,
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
