"""The Gold screen."""

from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.models import KINDS, Item, answer_name
from annotator.study.gold import marking
from annotator.study.gold.api import MOST_GOLD_PERCENT, MOST_PRACTICE, described
from annotator.study.rounds.pages import kind_in
from annotator.tagging.practice import practice_size
from annotator.tagging.queue import queue_of
from annotator.tagging.screens import SCREENS


def _shared(request: HttpRequest) -> Context:
    kind = kind_in(request)
    return {"kind": kind, "kinds": KINDS, "screen": SCREENS[kind]}


@corpus_page("study/gold.html", Role.REVIEWER)
def gold(request: HttpRequest, access: Access) -> Context:
    corpus, kind = access.corpus, kind_in(request)
    marked = marking.marked(corpus, kind)
    page, latest = page_of(request, marked), marked.first()
    in_force = corpus.gold.in_force().filter(item__kind=kind).count()
    practice = practice_size(corpus, kind)
    return _shared(request) | {
        "page": page,
        "rows": described(corpus, list(page)),
        "in_force": in_force,
        "practice": practice,
        "for_checks": in_force - practice,
        "use": queue_of(corpus, kind),
        "latest": latest and latest.marked_at.isoformat(),
        "together": latest and marked.filter(marked_at=latest.marked_at).count(),
        "most_percent": MOST_GOLD_PERCENT,
        "most_practice": MOST_PRACTICE,
    }


@corpus_page("study/gold-candidates.html", Role.REVIEWER)
def candidates(request: HttpRequest, access: Access) -> Context:
    """Rulings come first, since they are the hard cases and have their reasons."""
    corpus, kind = access.corpus, kind_in(request)
    counts = {origin: marking.candidates(corpus, kind, origin).count() for origin in marking.ORIGINS}
    origin = request.GET.get("origin", "")
    origin = origin if origin in counts else "settled" if counts["settled"] else "imported"
    items = marking.candidates(corpus, kind, origin).order_by("id")
    page = page_of(request, items)
    texts = dict(Item.objects.filter(pk__in=[item.pk for item in page]).with_text().values_list("pk", "text"))  # type: ignore[misc]
    rows = [(item, texts.get(item.pk, ""), answer_name(kind, item.label)) for item in page]
    return _shared(request) | {
        "page": page,
        "rows": rows,
        "counts": counts,
        "origin": origin,
        "most": marking.MOST_GOLD,
    }
