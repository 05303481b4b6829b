from django.urls import path

from annotator.outside import api, pages
from annotator.routes import endpoints

corpus_pages = [path("models/", pages.models, name="models")]
corpus_api = endpoints(
    {
        "suggestions": api.Sets,
        "suggestions/<int:id>": api.OneSet,
        "suggestions/<int:id>/stop": api.Stop,
        "suggest": api.Suggest,
    }
)
