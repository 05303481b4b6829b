"""The Models screen: our own versions, with other models' sets beside them."""

from django.conf import settings
from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.views import Context, corpus_page
from annotator.corpus.models import KINDS
from annotator.outside.comparing import summaries
from annotator.suggestions.standing import standing_of
from annotator.training.pages import own_models


@corpus_page("outside/models.html")
def models(request: HttpRequest, access: Access) -> Context:
    standings = [standing for kind in KINDS if (standing := standing_of(access.corpus, kind))]
    return {
        **own_models(access),
        "summaries": summaries(access, list(access.corpus.suggestion_sets.all())),
        "standings": standings,
        "outside_stands": [standing.kind for standing in standings],
        "has_endpoint": bool(settings.LLM_URL),
    }
