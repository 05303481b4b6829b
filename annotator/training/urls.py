from django.urls import path

from annotator.routes import endpoints
from annotator.training import api, word_views

corpus_pages = [
    path("words/", word_views.page, name="words"),
]
corpus_api = endpoints(
    {
        "train": api.Train,
        "check": api.Check,
        "models": api.Versions,
        "models/<int:id>/activate": api.RollBack,
        "words": word_views.Words,
        "words/undo": word_views.UndoWord,
    }
)
