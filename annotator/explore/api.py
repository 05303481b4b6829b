"""Searching, and analyzing pasted text."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.corpus.models import DATES, SENTENCES, Corpus
from annotator.exchange.api import AnyAccept, FilterSerializer
from annotator.exchange.export import download
from annotator.exchange.filters import Filters
from annotator.explore import figures, results
from annotator.explore.charts import MEASURES, PER_HOUR
from annotator.explore.days import DaySearch, search_days
from annotator.explore.periods import MOST_WITHIN
from annotator.explore.sentences import Options, Search, search
from annotator.search.vocabulary import Numbers

LONGEST_TEXT = 50_000
MOST_TO_TAG = 5000


class SearchSerializer(FilterSerializer):
    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=200,
        help_text='Whole words in any form: A B, A OR B, A -B, "as written", *inside*. Commas compare.',
    )


class SentenceSearchSerializer(SearchSerializer):
    unsure = serializers.BooleanField(
        default=False, help_text="Count predicted slots whose probability is under 0.7 too."
    )
    group = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="weekend, day_of_week, month, season, year, writer, or extra: and a column's heading.",
    )
    value = serializers.CharField(
        default=None, allow_blank=True, trim_whitespace=False, help_text="List only this group's sentences."
    )


class ChartSerializer(SentenceSearchSerializer):
    measure = serializers.ChoiceField(MEASURES, default=PER_HOUR, help_text="What a bar's height shows.")


class DaySearchSerializer(SearchSerializer):
    slot = None  # type: ignore[assignment]
    day = serializers.CharField(
        max_length=100, help_text="A date or range, in any usual form. No year means any year."
    )
    within = serializers.IntegerField(
        default=0, min_value=0, max_value=MOST_WITHIN, help_text="Days to add on each side."
    )


class TextSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=LONGEST_TEXT, trim_whitespace=False)
    published = serializers.DateField(default=None, allow_null=True)


class FoundSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    entry_id = serializers.IntegerField()
    entry = serializers.CharField()
    author = serializers.CharField()
    published = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()
    predicted = serializers.CharField(allow_null=True)
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]


class IdsSerializer(serializers.Serializer):
    ids = serializers.ListField(child=serializers.IntegerField())


def run_search(
    corpus: Corpus, q: str, unsure: bool = False, group: str = "", value: str | None = None, **filters: Any
) -> Search:
    return search(corpus, q, Filters(**filters), Options(unsure, group, value))


def run_chart(corpus: Corpus, measure: str, **asked: Any) -> tuple[Search, str]:
    return run_search(corpus, **asked), measure


def run_day_search(corpus: Corpus, day: str, within: int, q: str, **filters: Any) -> DaySearch:
    return search_days(corpus, day, within, q, Filters(**filters))


def analyze_text(corpus: Corpus, text: str, published: date | None) -> dict[str, Any]:
    from annotator.training.learners import live_stamps, models_of
    from learning.analyze import analyze

    return analyze(text, published, models_of(live_stamps(corpus)))


class ExploreApi(CorpusApi):
    write_role = Role.ANNOTATOR
    content_negotiation_class = AnyAccept

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.access.require_sees_all()

    def sentences(self) -> Search:
        return run_search(self.corpus, **self.valid(SentenceSearchSerializer, self.request.query_params))

    def days(self) -> DaySearch:
        return run_day_search(self.corpus, **self.valid(DaySearchSerializer, self.request.query_params))

    def found(self, ids: Sequence[int] | Numbers, **more: Any) -> Response:
        response = self.paged(ids, lambda page: results.rows(list(map(int, page))))
        response.data.update(more)
        return response


class SearchSentences(ExploreApi):
    @extend_schema(parameters=[SentenceSearchSerializer], responses=FoundSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Matching sentences. `profiles` and `groups` give their shares of each slot, `forms` the forms that
        matched, and `typical` their typical words."""
        found = self.sentences()
        return self.found(
            found.ids,
            profiles=list(map(asdict, found.profiles)),
            groups=list(map(asdict, found.grouped(figures.TABULATED))),
            forms=found.forms,
            typical=found.typical,
        )


class ChartSvg(ExploreApi):
    @extend_schema(
        operation_id="search_chart_svg",
        parameters=[ChartSerializer],
        responses={(200, "image/svg+xml"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """The chart of a search."""
        found, measure = run_chart(self.corpus, **self.valid(ChartSerializer, request.query_params))
        return HttpResponse(
            figures.as_svg(self.corpus, found, measure),
            content_type="image/svg+xml; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="chart.svg"'},
        )


class ChartCsv(ExploreApi):
    @extend_schema(
        operation_id="search_chart_csv",
        parameters=[SentenceSearchSerializer],
        responses={(200, "text/csv"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """The figures behind a search's chart."""
        return download(figures.as_table(self.sentences()), "chart", "csv")


class SearchIds(ExploreApi):
    @extend_schema(parameters=[SentenceSearchSerializer], responses=IdsSerializer)
    def get(self, request: Request) -> Response:
        """The first 5,000 matching sentences that nobody has answered, for tagging."""
        return Response({"ids": results.unanswered(self.sentences().ids.tolist(), MOST_TO_TAG)})


class SearchDays(ExploreApi):
    @extend_schema(parameters=[DaySearchSerializer], responses=FoundSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Content dates that fall on a day or in a range. Exact days come first.

        `timeline` counts them. Search for the `day` of one of its bars to list what that bar counts.
        """
        found = self.days()
        return self.found(found.ids, timeline=found.timeline)


class SentencesCsv(ExploreApi):
    @extend_schema(
        operation_id="search_sentences_csv",
        parameters=[SentenceSearchSerializer],
        responses={(200, "text/csv"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """All matching sentences as CSV."""
        return download(results.as_table(SENTENCES, self.sentences().ids.tolist()), "search", "csv")


class DaysCsv(ExploreApi):
    @extend_schema(
        operation_id="search_dates_csv",
        parameters=[DaySearchSerializer],
        responses={(200, "text/csv"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """All matching dates as CSV."""
        return download(results.as_table(DATES, self.days().ids), "search", "csv")


class Analyze(ExploreApi):
    @extend_schema(request=TextSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """The sentences and dates of any text, as `itsugoro analyze` gives them. Nothing is stored."""
        return Response(analyze_text(self.corpus, **self.valid(TextSerializer, request.data)))
