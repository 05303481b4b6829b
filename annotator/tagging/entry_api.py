"""Reading entries."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.views import CorpusApi
from annotator.corpus.models import KINDS, Entry
from annotator.tagging import entry_list
from annotator.tagging.cards import cards
from annotator.tagging.entry_parts import entry_page
from annotator.tagging.serializers import EntrySerializer, TimedCardSerializer
from annotator.tagging.timing import with_days_and_times


class EntriesQuerySerializer(serializers.Serializer):
    q = serializers.CharField(default="", allow_blank=True, help_text="Part of a title, an author or an id.")
    sort = serializers.ChoiceField(list(entry_list.ORDERS), default="imported")
    unfinished = serializers.BooleanField(
        default=False, help_text="Only those with sentences left to answer."
    )


class ListedEntrySerializer(EntrySerializer):
    answered = serializers.IntegerField(help_text="Of the `body_count` sentences that can be tagged.")

    class Meta(EntrySerializer.Meta):
        fields = [*EntrySerializer.Meta.fields, "body_count", "answered"]


class WholeEntrySerializer(EntrySerializer):
    sentences = TimedCardSerializer(many=True)
    dates = TimedCardSerializer(many=True)

    class Meta(EntrySerializer.Meta):
        fields = [*EntrySerializer.Meta.fields, "text", "sentences", "dates"]


class EntryPageQuerySerializer(serializers.Serializer):
    page = serializers.IntegerField(default=1, min_value=1)
    item = serializers.IntegerField(
        default=None, min_value=1, max_value=2**63 - 1, help_text="Gives the page that holds this item."
    )


class EntryPageSerializer(serializers.Serializer):
    page = serializers.IntegerField()
    pages = serializers.IntegerField()
    start = serializers.IntegerField(help_text="Where `text` begins in the entry.")
    text = serializers.CharField()
    following = serializers.IntegerField(allow_null=True, help_text="The first item of the next page.")
    cards = TimedCardSerializer(
        many=True, help_text="Each has the day and time that it would have as an event."
    )


class Entries(CorpusApi):
    serializer_class = ListedEntrySerializer

    @extend_schema(parameters=[EntriesQuerySerializer], responses=ListedEntrySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Entries, in the order of import unless sorted."""
        asked = self.valid(EntriesQuerySerializer, request.query_params)
        return self.paged(entry_list.entry_ids(self.access, **asked), self._listed)

    def _listed(self, ids: list[int]) -> list[dict[str, Any]]:
        return [
            {**EntrySerializer(entry).data, "body_count": entry.body_count, "answered": answered}
            for entry, answered in entry_list.with_answered(self.access, ids)
        ]


class EntryApi(CorpusApi):
    pagination_class = None

    def entry(self, id: int) -> Entry:
        return get_object_or_404(self.corpus.entries.defer("tokens", "layout"), pk=id)


class OneEntry(EntryApi):
    serializer_class = WholeEntrySerializer

    def get(self, request: Request, id: int) -> Response:
        """An entry with its sentences and dates."""
        entry = self.entry(id)
        found = {**EntrySerializer(entry).data, "text": entry.text}
        for kind in KINDS:
            ids = entry.items.filter(kind=kind, retired=False).order_by("start").values_list("pk", flat=True)
            found[kind] = with_days_and_times(self.access, cards(self.access, list(ids), entry.text))
        return Response(found)


class EntryPage(EntryApi):
    @extend_schema(parameters=[EntryPageQuerySerializer], responses=EntryPageSerializer)
    def get(self, request: Request, id: int, kind: str) -> Response:
        """The sentences or dates that can be tagged, 200 at a time."""
        asked = self.valid(EntryPageQuerySerializer, request.query_params)
        return Response(entry_page(self.access, self.entry(id), kind, **asked))
