"""The Rounds and Guide screens."""

from difflib import unified_diff
from itertools import islice

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page
from annotator.corpus.models import KINDS, SENTENCES
from annotator.study.rounds import summary
from annotator.study.rounds.choosing import MOST_ITEMS
from annotator.study.rounds.running import active_names
from annotator.tagging.guides import versions
from annotator.tagging.models import Round
from annotator.tagging.screens import SCREENS

_MOST_WRITERS = 300  # listed in the form; the API takes any
_SOURCES = {
    Round.RANDOM: _("A random sample"),
    Round.SEARCH: _("A search"),
    Round.WRITERS: _("Some writers"),
    Round.MODEL: _("The model's choice"),
    Round.AGAIN: _("An earlier round, again"),
}


def kind_in(request: HttpRequest) -> str:
    kind = request.GET.get("kind", "")
    return kind if kind in KINDS else SENTENCES


@corpus_page("study/rounds.html", Role.REVIEWER)
def rounds(request: HttpRequest, access: Access) -> Context:
    corpus, kind = access.corpus, kind_in(request)
    queue, *others = summary.all_of(corpus, kind)
    writers = corpus.entries.exclude(author="").order_by("author").values_list("author", flat=True).distinct()
    names = active_names(corpus)
    annotators = (
        set(corpus.members.filter(role=Role.ANNOTATOR).values_list("name", flat=True)) & names or names
    )
    closed = [round for round in others if not round.open]
    possible = {Round.SEARCH: kind == SENTENCES, Round.WRITERS: writers.exists(), Round.AGAIN: bool(closed)}
    return {
        "kind": kind,
        "kinds": KINDS,
        "queue": queue,
        "rounds": others,
        "closed": closed,
        "removed": corpus.rounds.filter(kind=kind, removed=True),
        "has_entries": corpus.entries.exists(),
        "sources": {source: title for source, title in _SOURCES.items() if possible.get(source, True)},
        "writers": list(writers[:_MOST_WRITERS]),
        "seats": min(len(annotators), 3),
        "names": sorted(names),
        "chosen": annotators,
        "most_items": MOST_ITEMS,
    }


@corpus_page("study/round.html", Role.REVIEWER)
def one_round(request: HttpRequest, access: Access, id: int) -> Context:
    round = get_object_or_404(access.corpus.rounds, pk=id)
    chosen = set(round.participants.values_list("annotator", flat=True))
    return {
        "round": summary.of_round(round),
        "source": _SOURCES[round.source],
        "screen": SCREENS[round.kind],
        "names": sorted(active_names(access.corpus) | chosen),
        "chosen": chosen,
    }


def _changes(old: str, new: str) -> list[tuple[str, str]]:
    """The lines that went and came, each after its sign."""
    lines = islice(unified_diff(old.splitlines(), new.splitlines(), n=0), 2, None)
    return [(line[0], line[1:]) for line in lines if line[0] in "+-" and line[1:].strip()]


@corpus_page("study/guide.html")
def guide(request: HttpRequest, access: Access) -> Context:
    found = versions(access.corpus)
    before = ["", *(version.rules for version in found)]
    shown = [
        (version, _changes(old, version.rules) if version.number > 1 else [])
        for old, version in zip(before, found, strict=False)
    ]
    return {"versions": shown[::-1]}
