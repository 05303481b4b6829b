from django.urls import path

from annotator.explore import api, pages
from annotator.routes import endpoints

corpus_pages = [
    path("explore/", pages.sentences, name="explore"),
    path("explore/dates/", pages.days, name="explore-days"),
    path("explore/text/", pages.text, name="explore-text"),
]
corpus_api = endpoints(
    {
        "search/sentences": api.SearchSentences,
        "search/sentences.csv": api.SentencesCsv,
        "search/chart.svg": api.ChartSvg,
        "search/chart.csv": api.ChartCsv,
        "search/ids": api.SearchIds,
        "search/dates": api.SearchDays,
        "search/dates.csv": api.DaysCsv,
        "analyze": api.Analyze,
    }
)
