"""The Publish screen."""

from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page
from annotator.exchange import splits
from annotator.study.publishing.licences import LICENCES


@corpus_page("study/publish.html", Role.ADMIN)
def publish(request: HttpRequest, access: Access) -> Context:
    corpus = access.corpus
    releases = list(corpus.releases.all())
    return {
        "split": splits.overview(corpus) if corpus.entries.exists() else None,
        "has_answers": corpus.answers.filter(current=True).exists(),
        "releases": [(release, LICENCES[release.licence]) for release in releases],
        "licences": LICENCES,
        "last_licence": releases[0].licence if releases else "",
    }
