from django.urls import path

from annotator.routes import endpoints
from annotator.training import api, pages

corpus_pages = [
    path("words/", pages.words, name="words"),
    path("models/", pages.models, name="models"),
]
corpus_api = endpoints(
    {
        "train": api.Train,
        "check": api.Check,
        "models": api.Versions,
        "models/<int:id>/activate": api.RollBack,
        "words": api.Words,
        "words/undo": api.UndoWord,
    }
)
