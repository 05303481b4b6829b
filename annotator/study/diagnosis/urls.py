from django.urls import path

import annotator.tagging.urls  # noqa: F401  (registers <kind:...>)
from annotator.routes import endpoints
from annotator.study.diagnosis import api, pages

corpus_pages = [
    path("review/", pages.review, name="review"),
    path("review/<kind:kind>/cell/", pages.cell, name="cell"),
    path("review/<kind:kind>/person/", pages.person, name="person"),
    path("review/<kind:kind>/majorities/", pages.clear_majorities, name="majorities"),
    path("answers/<kind:kind>/overruled/", pages.own_overruled, name="overruled"),
]
corpus_api = endpoints(
    {
        "<kind:kind>/agreement": api.Agreement,
        "<kind:kind>/confusion": api.ConfusionMatrix,
        "<kind:kind>/confusion/items": api.ConfusionCell,
        "<kind:kind>/people": api.People,
        "<kind:kind>/person": api.Person,
        "<kind:kind>/person/answers": api.PersonAnswers,
        "<kind:kind>/majorities": api.Majorities,
        "<kind:kind>/majorities/items": api.MajorityItems,
        "<kind:kind>/overruled": api.Overruled,
        "bulk-settlements": api.BulkSettlements,
        "bulk-settlements/<int:id>/undo": api.UndoBulkSettlement,
    }
)
