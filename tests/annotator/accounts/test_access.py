"""Every address, with every method, as every kind of visitor."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from annotator.accounts.models import Member, Role
from annotator.corpus.models import Corpus
from annotator.study.publishing import releases
from annotator.tagging.models import Edit
from tests.support.diaries import sentence_rows

METHODS = ("GET", "POST", "PATCH", "PUT", "DELETE")
PUBLIC = {"/", "/sign-in/", "/link/secret/", "/language/", "/messages.js", "/health"}
VALUES = {"kind": "sentences", "table": "sentences", "ending": "csv", "pile": "conflicts", "secret": "secret"}
# The least role for what is not open to annotators, by method and by the address below the corpus.
LEAST_ROLE = [
    (Role.ADMIN, r"\w+ (imports|members|invitations|people|settings|data/\d|train|models/\d).*"),
    (Role.ADMIN, r"\w+ (publish|split|evaluations|releases).*"),
    (Role.REVIEWER, r"GET export/model"),
    (Role.ADMIN, r"GET suggest|(POST|PATCH|DELETE) suggest.*"),
    (Role.ADMIN, r"(PATCH|DELETE) |DELETE entries/\d+"),
    (Role.ANNOTATOR, r"GET sentences/rounds/mine"),
    (Role.ADMIN, r"(POST|PATCH|DELETE) sentences/rounds.*|PATCH sentences/gold/use"),
    (Role.REVIEWER, r"\w+ (sentences/|items/\d+/)?(rounds|gold).*"),
    (Role.REVIEWER, r"\w+ (review|flags|check|status|bulk-settlements).*"),
    (Role.REVIEWER, r"\w+ sentences/(conflicts|suspects|agreement|confusion|people|person|majorities).*"),
    (Role.REVIEWER, r"POST edits/\d+/undo"),  # of someone else's edit
]


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            view = getattr(pattern.callback, "cls", None)
            yield (
                prefix + str(pattern.pattern),
                [m for m in METHODS if hasattr(view, m.lower())] if view else ["GET"],
            )


@pytest.fixture
def addresses(admin, corpus, person):
    """Gives each (method, address, what follows the corpus's name), with ids that exist in `diaries`."""
    admin.add_rows(sentence_rows(8, labelled=6), train=True)
    unlabelled = corpus.items.filter(kind="sentences", label=None).order_by("id")
    item, last = unlabelled.first(), unlabelled.last()
    admin.call("POST", f"items/{last.pk}/split", {"at": last.start + 1})
    admin.call("POST", "invitations", {"role": "annotator"})
    ids = {
        "entries": item.entry_id,
        "items": item.pk,
        "edits": Edit.objects.get().pk,
        "flags": admin.call("POST", f"items/{item.pk}/flags", {"note": "?"})["id"],
        "suggestions": corpus.suggestion_sets.create(kind="sentences", name="other").pk,
        "models": corpus.versions.get().pk,
        "jobs": corpus.jobs.first().pk,
        "imports": corpus.imports.get().pk,
        "data": corpus.imports.get().pk,
        "members": person("member").user.memberships.get().pk,
        "invitations": corpus.invitations.get().pk,
        "settlements": corpus.bulk_settlements.create(kind="sentences", key="k", count=0).pk,
        "rounds": corpus.rounds.create(kind="sentences", source="random", seats=1, blind=False, guide=1).pk,
        "deals": admin.call("GET", "split")["deal"],
        "releases": releases.make(corpus, "v1", "mit", with_text=False).pk,
        "tokens": admin.call("POST", "/api/tokens", {"name": "script"})["id"],
    }

    def fill(name="diaries"):
        for route, methods in routes():
            address = re.sub(r"(\w+)/<int:id>", lambda found: f"{found[1]}/{ids[found[1]]}", route)
            address = re.sub(r"<\w+:(\w+)>", lambda found: (VALUES | {"corpus": name})[found[1]], address)
            below = address.partition(f"/{name}")[2].removeprefix("/") if "<str:corpus>" in route else None
            yield from ((method, address, below) for method in methods)

    return fill


def status(client, method, address):
    with transaction.atomic():
        code = client.generic(method, address, "{}", "application/json").status_code
        transaction.set_rollback(True)
    return code


def test_only_the_public_addresses_open_without_signing_in(addresses):
    for method, address, _ in addresses():
        if address not in PUBLIC:
            assert status(Client(), method, address) in (302, 401), (method, address)


@pytest.mark.parametrize("deactivated", [False, True])
def test_an_outsider_finds_nothing_of_a_corpus(addresses, person, corpus, deactivated):
    outsider = person("outsider", Role.ADMIN, Corpus.objects.create(name="other"))
    if deactivated:
        Member.objects.create(corpus=corpus, user=outsider.user, role=Role.ADMIN, active=False)
    for method, address, below in addresses():
        if below is not None:
            assert status(outsider, method, address) == (403 if deactivated else 404), (method, address)


def test_ids_of_another_corpus_reach_nothing_through_ones_own(addresses, person, corpus):
    outsider = person("outsider", Role.ADMIN, Corpus.objects.create(name="other"))
    for method, address, _ in addresses("other"):
        if re.search(r"/\d+", address):
            refusals = (
                (409,) if "/deals/" in address else (400, 404)
            )  # any but one's own latest deal is stale
            assert status(outsider, method, address) in refusals, (method, address)
    action = {"key": "k", "item": corpus.items.first().pk, "answer": "night"}
    reply = outsider.call(
        "POST", "/api/corpora/other/sentences/work", {"actions": [action], "holding": [action["item"]]}
    )
    assert (reply["saved"], list(reply["refused"]), reply["lost"]) == ([], ["k"], [action["item"]])


@pytest.mark.parametrize("role", list(Role))
def test_each_role_may_do_just_its_own_part(addresses, person, role):
    visitor = person("visitor", role)
    for method, address, below in addresses():
        if below is None:
            continue
        least = next((r for r, rule in LEAST_ROLE if re.fullmatch(rule, f"{method} {below}")), Role.ANNOTATOR)
        allowed = role >= least and (method, below) != ("DELETE", "")
        code = status(visitor, method, address)
        assert code < 500
        assert (code != 403) == allowed, (method, address, code)


def test_only_the_sites_admin_adds_a_corpus(admin, person):
    assert admin.send("POST", "/api/corpora", {"name": "more"}).status_code == 403
    assert admin.send("POST", "/api/sample").status_code == 403
    assert (
        person("root", None, is_superuser=True).call("POST", "/api/corpora", {"name": "日記 2"})["name"]
        == "日記 2"
    )
    assert [found["name"] for found in admin.call("GET", "/api/corpora")["results"]] == ["diaries"]


def test_a_blind_corpus_keeps_annotators_from_searches_and_exports(admin, person):
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 20})
    annotator = person("annotator")
    for path in ("export/sentences.csv", "search/sentences", "/c/diaries/explore/", "/c/diaries/data/"):
        assert annotator.send("GET", path).status_code == 403


def test_a_session_needs_the_csrf_token(admin):
    admin.handler.enforce_csrf_checks = True
    assert admin.send("POST", "train").status_code == 403


def test_pages_allow_nothing_inline_or_from_elsewhere(admin):
    policy = admin.get("/c/diaries/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
