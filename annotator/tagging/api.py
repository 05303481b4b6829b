"""Tagging, entries, corrections and review."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import db
from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.corpus.models import DATES, Item
from annotator.jobs.start import start
from annotator.tagging import queue, review, serializers
from annotator.tagging.cards import cards, entry_cards
from annotator.tagging.history import answered_by, history
from annotator.tagging.serializers import CardSerializer
from annotator.tagging.work import work

_CARDS = CardSerializer(many=True)


class TaggingApi(CorpusApi):
    write_role = Role.ANNOTATOR

    def item(self, id: int) -> Item:
        return get_object_or_404(self.corpus.items.all(), pk=id)

    def paged_cards(self, item_ids: QuerySet[Any, int]) -> Response:
        return self.paged(item_ids, lambda page: cards(self.access, page))


class ReviewApi(TaggingApi):
    read_role = write_role = Role.REVIEWER


class Work(TaggingApi):
    @extend_schema(request=serializers.WorkSerializer, responses=serializers.OutcomeSerializer)
    def post(self, request: Request, kind: str) -> Response:
        """Save answers, and lease the next items from the queue."""
        asked = dict(self.valid(serializers.WorkSerializer, request.data))
        actions = [serializers.read_action(kind, action) for action in asked.pop("actions")]
        saved, refused, (items, lost, state), edition = work(self.access, kind, actions, **asked)
        shown = cards(self.access, items)
        return Response(
            {
                "saved": saved,
                "refused": refused,
                "items": shown,
                "lost": lost,
                "state": state,
                "edition": edition,
            }
        )


class MyAnswers(TaggingApi):
    @extend_schema(responses=_CARDS)
    def get(self, request: Request, kind: str) -> Response:
        """The items that you have answered, latest first."""
        return self.paged_cards(answered_by(self.access, kind))


class Conflicts(ReviewApi):
    @extend_schema(responses=_CARDS)
    def get(self, request: Request, kind: str) -> Response:
        """Items whose annotators disagree."""
        return self.paged_cards(review.conflicts(self.corpus, kind).values_list("pk", flat=True))


class Suspects(ReviewApi):
    @extend_schema(responses=_CARDS)
    def get(self, request: Request, kind: str) -> Response:
        """Labels that the last check disputed, likeliest mistake first."""
        return self.paged_cards(review.suspects(self.corpus, kind).values_list("pk", flat=True))


class Agreement(ReviewApi):
    @extend_schema(responses=serializers.AgreementSerializer)
    def get(self, request: Request, kind: str) -> Response:
        """Cohen's kappa for each pair of annotators, and Krippendorff's alpha."""
        return Response(asdict(review.agreement(self.corpus, kind)))


class Entries(CorpusApi):
    serializer_class = serializers.EntrySerializer

    @extend_schema(responses=serializers.EntrySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Entries, in the order of import."""
        return self.paged(
            self.corpus.entries.only(*serializers.EntrySerializer.Meta.fields, "corpus").order_by("id")
        )


class OneEntry(CorpusApi):
    serializer_class = serializers.WholeEntrySerializer

    def get(self, request: Request, id: int) -> Response:
        """An entry with its sentences and dates."""
        entry = get_object_or_404(self.corpus.entries, pk=id)
        return Response(
            {**serializers.EntrySerializer(entry).data, "text": entry.text, **entry_cards(self.access, entry)}
        )


class MarkDate(TaggingApi):
    @extend_schema(request=serializers.SpanSerializer, responses=CardSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Mark a missed date, or correct the span of the dates that this one overlaps."""
        from annotator.tagging.spans import mark_date

        entry, span = (
            get_object_or_404(self.corpus.entries, pk=id),
            self.valid(serializers.SpanSerializer, request.data),
        )
        with db.writing():
            item_id = mark_date(queue.lock(self.corpus, DATES), entry, **span)
            start(self.corpus, "rescore", DATES)
        return Response(cards(self.access, [item_id])[0])


class OneItem(TaggingApi):
    @extend_schema(responses=serializers.ItemSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A sentence or date with its history."""
        events = history(self.access, self.item(id))
        return Response({**cards(self.access, [id])[0], "history": events})


class Split(TaggingApi):
    pagination_class = None

    @extend_schema(request=serializers.SplitSerializer, responses=_CARDS)
    def post(self, request: Request, id: int) -> Response:
        """Split a sentence in two. Its answers stay in the history."""
        from annotator.tagging.spans import split_sentence

        at = self.valid(serializers.SplitSerializer, request.data)["at"]
        return Response(cards(self.access, split_sentence(self.corpus, self.item(id).pk, at)))


class Join(TaggingApi):
    pagination_class = None

    @extend_schema(request=None, responses=_CARDS)
    def post(self, request: Request, id: int) -> Response:
        """Join a sentence with the next. Their answers stay in the history."""
        from annotator.tagging.spans import join_with_next

        return Response(cards(self.access, join_with_next(self.corpus, self.item(id).pk)))


class FlagItem(TaggingApi):
    @extend_schema(request=serializers.FlagSerializer, responses={201: serializers.FlagSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Flag an item with a note for the reviewers."""
        note = self.valid(serializers.FlagSerializer, request.data)["note"]
        flag = self.corpus.flags.create(item=self.item(id), annotator=self.access.name, note=note)
        return Response(serializers.FlagSerializer(flag).data, 201)


class Flags(ReviewApi):
    serializer_class = serializers.FlagSerializer

    @extend_schema(responses=serializers.FlagSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Open flags, newest first."""
        return self.paged(self.corpus.flags.filter(open=True))


class OneFlag(ReviewApi):
    serializer_class = serializers.FlagSerializer

    def delete(self, request: Request, id: int) -> Response:
        """Close a flag. Its note stays in the item's history."""
        flag = get_object_or_404(self.corpus.flags, pk=id)
        flag.open = False
        flag.save(update_fields=["open"])
        return Response(status=204)
