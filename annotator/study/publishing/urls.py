from django.urls import path

from annotator.routes import endpoints
from annotator.study.publishing import api, pages

corpus_pages = [path("publish/", pages.publish, name="publish")]
corpus_api = endpoints(
    {
        "split": api.StoredSplit,
        "split/deals": api.Deals,
        "split/deals/<int:id>": api.OneDeal,
        "evaluations": api.Evaluations,
        "releases": api.Releases,
        "releases/<int:id>": api.OneRelease,
        "releases/<int:id>/download": api.ReleaseDownload,
    }
)
