from django.urls import path

import annotator.tagging.urls  # noqa: F401  (registers `<kind:...>`)
from annotator.routes import endpoints
from annotator.study.gold import api, pages

corpus_pages = [
    path("gold/", pages.gold, name="gold"),
    path("gold/add/", pages.candidates, name="gold-candidates"),
]
corpus_api = endpoints(
    {
        "<kind:kind>/gold": api.AllGold,
        "<kind:kind>/gold/unmark": api.Unmark,
        "<kind:kind>/gold/use": api.GoldUse,
        "items/<int:id>/gold": api.OneGold,
    }
)
