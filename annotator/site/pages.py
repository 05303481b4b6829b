"""The first screen, the list of corpora, settings and the health check."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from annotator.accounts.access import Access, corpora_of, deactivated_in
from annotator.accounts.links import has_admin
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, user_of
from annotator.corpus.counts import progress
from annotator.corpus.models import SENTENCES
from annotator.jobs.models import live_workers


@login_not_required
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return (
            redirect("sign-in")
            if has_admin()
            else render(request, "accounts/sign-in.html", {"has_admin": False})
        )
    found = list(corpora_of(user_of(request))[:2])
    return (
        redirect("home", found[0].name)
        if len(found) == 1 and found[0].entries.exists()
        else redirect("corpora")
    )


def corpora(request: HttpRequest) -> HttpResponse:
    found = [(corpus, progress(corpus, SENTENCES)) for corpus in corpora_of(user_of(request))]
    context = {
        "corpora": found,
        "shut_out": [deactivated_in(m.corpus) for m in user_of(request).memberships.filter(active=False)],
        "has_sample": any(corpus.is_sample for corpus, _ in found),
        "has_default": any(corpus.name == "default" for corpus, _ in found),
    }
    return render(request, "site/corpora.html", context)


@corpus_page("site/settings.html", Role.ADMIN)
def settings(request: HttpRequest, access: Access) -> Context:
    corpus = access.corpus
    return {"entries": corpus.entries.count(), "labels": corpus.answers.filter(current=True).count()}


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        return JsonResponse({"database": True, "workers": live_workers()})
    except Error:
        return JsonResponse({"database": False, "workers": 0}, status=503)
