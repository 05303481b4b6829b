"""Review, and the pages that it opens."""

from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.serializers import ValidationError

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.models import ANSWERS, KINDS, Item
from annotator.jobs.models import Job
from annotator.study.diagnosis import figures, majorities, people, serializers
from annotator.study.diagnosis.agreement import ASPECTS, agreement_in
from annotator.study.diagnosis.confusion import Confusion, commonest_mix
from annotator.study.diagnosis.listing import listed, without_blind
from annotator.study.diagnosis.scope import Scope, scope_of
from annotator.study.diagnosis.votes import NamedVotes, blind_votes
from annotator.tagging.history import overruled
from annotator.tagging.review import conflicts, suspects
from annotator.tagging.screens import SCREENS

_LISTED_SETTLEMENTS, _LISTED_PAIRS = 50, 10


def _query(request: HttpRequest, shape: Any) -> dict[str, Any]:
    asked = shape(data=request.GET)
    if not asked.is_valid():
        raise Http404
    return dict(asked.validated_data)


def _about(scope: Scope) -> Context:
    """What every page says about its scope. `in_round` continues a query string."""
    return {
        "kind": scope.kind,
        "screen": SCREENS[scope.kind],
        "round_id": scope.round_id,
        "round": scope.corpus.rounds.filter(pk=scope.round_id).first() if scope.round_id else None,
        "in_round": "" if scope.round_id is None else f"&round={scope.round_id}",
    }


def _flags(request: HttpRequest, access: Access) -> Context:
    page = page_of(request, access.corpus.flags.filter(open=True))
    items = Item.objects.filter(pk__in=[flag.item_id for flag in page]).with_text().in_bulk()
    return {
        "page": page,
        "flags": [(flag, items[flag.item_id], SCREENS[items[flag.item_id].kind]) for flag in page],
    }


def _to_settle(scope: Scope) -> Context:
    corpus, kind = scope.corpus, scope.kind
    job = corpus.jobs.filter(name="check").first()
    return {
        "majorities": majorities.clear_majorities(scope).count(),
        "settlements": corpus.bulk_settlements.filter(kind=kind).order_by("-id")[:_LISTED_SETTLEMENTS],
        "suspects": suspects(corpus, kind).count(),
        "queue": corpus.queues.filter(kind=kind).first(),
        "job": job if job and job.state != Job.DONE else None,
    }


def _confusion(scope: Scope, blind: NamedVotes, first: str | None, second: str | None) -> Context:
    """Of two people, each gets a side; of more, it is between anyone and anyone else until two are chosen."""
    overall = Confusion(blind).counts()
    if first is None and second is None and len(blind.names) == 2:
        first, second = blind.names
    counts = overall if first is None and second is None else Confusion(blind, first, second).counts()
    found: Context = {"first": first, "second": second, "names": blind.names}
    if mix := commonest_mix(overall):
        column, row = (ANSWERS[scope.kind][answer] for answer in mix.answers)
        link = figures.address("cell", scope, row=row, column=column)
        found["mix"] = {"one": column, "other": row, "items": mix.items, "address": link}
    return found | {"matrix": figures.matrix(scope, counts, first, second)}


@corpus_page("diagnosis/review.html", Role.REVIEWER)
def review(request: HttpRequest, access: Access) -> Context:
    corpus, query = access.corpus, _query(request, serializers.ReviewQuerySerializer)
    named = corpus.rounds.filter(pk=query["round"]).first() if query["round"] else None
    scope = scope_of(corpus, named.kind if named else query["kind"], query["round"])
    blind = blind_votes(scope)
    found = agreement_in(blind, scope.kind, scope.conflicts().count())
    overviews = people.overviews(scope, found.pairs, people.names_in(scope))
    return {
        **_about(scope),
        **_to_settle(scope),
        **_confusion(scope, blind, query["first"], query["second"]),
        **_flags(request, access),
        "tabs": [(kind, conflicts(corpus, kind).count()) for kind in KINDS],
        "rounds": corpus.rounds.filter(kind=scope.kind, removed=False),
        "agreement": found,
        "reading": figures.reading(found.interval),
        "aspects": [(ASPECTS[scope.kind][figure.name], figure) for figure in found.aspects],
        "people": overviews,
        "pairs": sorted(found.pairs, key=lambda pair: -pair.items)[:_LISTED_PAIRS],
        "changed": query["changed"],
        "has_gold": any(one.gold.items or one.practice.items for one in overviews),
    }


@corpus_page("diagnosis/cell.html", Role.REVIEWER)
def cell(request: HttpRequest, access: Access, kind: str) -> Context:
    query = _query(request, serializers.CellQuerySerializer)
    scope = scope_of(access.corpus, kind, query["round"])
    try:
        row, column = (serializers.answer_number(kind, query[side]) for side in ("row", "column"))
    except ValidationError:
        raise Http404 from None
    item_ids = Confusion(blind_votes(scope), query["first"], query["second"]).item_ids(row, column)
    page = page_of(request, without_blind(access, kind, item_ids))
    return {
        **_about(scope),
        "cell": query,
        "page": page,
        "hidden": len(item_ids) - page.paginator.count,
        "total": len(item_ids),
        "rows": listed(scope, list(page)),
    }


@corpus_page("diagnosis/person.html", Role.REVIEWER)
def person(request: HttpRequest, access: Access, kind: str) -> Context:
    query = _query(request, serializers.PersonAnswersQuerySerializer)
    scope, name, show = scope_of(access.corpus, kind, query["round"]), query["name"], query["show"]
    profile = people.profile(access, scope, name)
    page = page_of(request, people.answered_items(access, scope, name, show))
    return {
        **_about(scope),
        "kinds": KINDS,
        "profile": profile,
        "accuracies": [(_("Right on gold"), profile.gold), (_("Right in practice"), profile.practice)],
        "counted": profile.answers - profile.hidden,
        "others": [(next(n for n in pair.annotators if n != name), pair) for pair in profile.pairs],
        "missed": people.answered_items(access, scope, name, "missed").count(),
        "show": show,
        "page": page,
        "rows": people.listed_answers(scope, name, show, list(page)),
    }


@corpus_page("diagnosis/majorities.html", Role.REVIEWER)
def clear_majorities(request: HttpRequest, access: Access, kind: str) -> Context:
    scope = scope_of(access.corpus, kind, _query(request, serializers.ScopeQuerySerializer)["round"])
    proposal = majorities.propose(scope)
    page = page_of(request, list(proposal.labels))
    rows = [(row, ANSWERS[kind][proposal.labels[row.id]]) for row in listed(scope, list(page))]
    about = _about(scope)
    review_address = f"{reverse('review', args=[access.corpus.name])}?kind={kind}{about['in_round']}"
    return {**about, "proposal": proposal, "page": page, "rows": rows, "after": review_address}


@corpus_page("diagnosis/overruled.html")
def own_overruled(request: HttpRequest, access: Access, kind: str) -> Context:
    scope, page = Scope(access.corpus, kind), page_of(request, overruled(access, kind))
    return {**_about(scope), "kinds": KINDS, "page": page, "rows": listed(scope, list(page), access.name)}
