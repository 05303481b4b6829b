from django.urls import path

import annotator.tagging.urls  # noqa: F401  (registers `<kind:...>`)
from annotator.routes import endpoints
from annotator.study.rounds import api, pages

corpus_pages = [
    path("rounds/", pages.rounds, name="rounds"),
    path("rounds/<int:id>/", pages.one_round, name="round"),
    path("guide/", pages.guide, name="guide"),
]
corpus_api = endpoints(
    {
        "<kind:kind>/rounds": api.Rounds,
        "<kind:kind>/rounds/mine": api.OwnRounds,
        "<kind:kind>/rounds/<int:id>": api.OneRound,
        "<kind:kind>/rounds/<int:id>/items": api.RoundItems,
        "guides": api.Guides,
    }
)
