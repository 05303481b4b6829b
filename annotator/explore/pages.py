"""The Explore screens. A search is its address, so it can be kept and shared."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict
from rest_framework.serializers import Serializer

from annotator.accounts.access import Access
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.models import DATES, SENTENCES
from annotator.corpus.selection import authors
from annotator.errors import RefusedError
from annotator.explore import api, figures, groups, results
from annotator.explore.profiles import Profile
from annotator.explore.sentences import Search
from annotator.suggestions.standing import standing_of


def _run(
    access: Access, asked: type[Serializer], data: QueryDict | None, function: Callable[..., Any]
) -> Context:
    access.require_sees_all()
    if data is None:
        return {}
    checked = asked(data=data)
    if not checked.is_valid():
        return {"problems": [message for messages in checked.errors.values() for message in messages]}
    try:
        return {"found": function(access.corpus, **checked.validated_data)}
    except RefusedError as error:
        return {"problems": [str(error)]}


def _listed(request: HttpRequest, access: Access, kind: str, context: Context) -> Context:
    if not access.corpus.entries.exists():
        return {"empty": True}
    context |= {"kind": kind, "authors": authors(access.corpus), "standing": standing_of(access.corpus, kind)}
    if "found" in context:
        page = page_of(request, context["found"].ids)
        context |= {"page": page, "rows": results.rows([int(item_id) for item_id in page.object_list])}
    return context


def _address(request: HttpRequest, profile: Profile) -> str:
    """Of the search that lists a profile's sentences, ready for a slot to be added."""
    if profile.name and profile.group is None:
        return ""
    asked = {
        name: value for name, value in request.GET.items() if value and name not in ("slot", "page", "value")
    }
    if profile.query is None:
        asked = {
            name: value for name, value in asked.items() if name not in ("q", "author", "since", "until")
        }
    else:
        asked["q"] = profile.query
    if profile.group is not None:
        asked["value"] = profile.group
    return f"?{urlencode(asked)}&" if asked else "?"


def _forms(found: Search) -> list[Context]:
    """Each with the search that leaves it out."""
    texts = [query.text for query in found.queries]
    return [
        form | {"without": ", ".join(f'{t} -"{form["form"]}"' if t == form["query"] else t for t in texts)}
        for form in found.forms
    ]


@corpus_page("explore/sentences.html")
def sentences(request: HttpRequest, access: Access) -> Context:
    context = _run(access, api.ChartSerializer, request.GET, api.run_chart)
    if "found" not in context:
        return _listed(request, access, SENTENCES, context | {"groupings": groups.TITLES})
    found, measure = context["found"]
    context = _listed(request, access, SENTENCES, {"found": found})
    for row in context.get("rows", ()):
        row["pieces"] = found.marked(row["id"], row["text"])
    chart = figures.chart(found, measure)
    return context | {
        "groupings": found.groupings,
        "chart": chart,
        "panels": [(panel, _address(request, panel.profile)) for panel in chart.panels],
        "forms": _forms(found),
    }


@corpus_page("explore/days.html")
def days(request: HttpRequest, access: Access) -> Context:
    data = request.GET if request.GET.get("day") else None
    context = _listed(request, access, DATES, _run(access, api.DaySearchSerializer, data, api.run_day_search))
    if "found" in context:
        context["most"] = max(
            (bar["labelled"] + bar["predicted"] for bar in context["found"].timeline), default=1
        )
    return context


@corpus_page("explore/text.html")
def text(request: HttpRequest, access: Access) -> Context:
    return _run(access, api.TextSerializer, request.POST or None, api.analyze_text) | {
        "longest": api.LONGEST_TEXT
    }
