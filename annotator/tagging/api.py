"""Tagging and review."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.corpus.models import Item
from annotator.tagging import review, serializers
from annotator.tagging.cards import cards
from annotator.tagging.history import history
from annotator.tagging.models import OPEN_QUEUE
from annotator.tagging.progress import answered_by
from annotator.tagging.serializers import CardSerializer
from annotator.tagging.timing import with_days_and_times
from annotator.tagging.work import work

_CARDS = CardSerializer(many=True)


class TaggingApi(CorpusApi):
    write_role = Role.ANNOTATOR

    def item(self, id: int) -> Item:
        return get_object_or_404(self.corpus.items.all(), pk=id)

    def paged_cards(self, item_ids: QuerySet[Any, int], settling: bool = False) -> Response:
        return self.paged(item_ids, lambda page: cards(self.access, page, settling=settling))


class ReviewApi(TaggingApi):
    read_role = write_role = Role.REVIEWER


class Work(TaggingApi):
    @extend_schema(request=serializers.WorkSerializer, responses=serializers.OutcomeSerializer)
    def post(self, request: Request, kind: str) -> Response:
        """Save answers, and lease the next items from the queue."""
        asked = dict(self.valid(serializers.UncheckedWorkSerializer, request.data))
        actions = serializers.read_actions(kind, asked.pop("actions"))
        receipt, (items, lost, state), queue = work(self.access, kind, actions.valid, **asked)
        stale = {
            action.key: card
            for action in receipt.stale
            for card in cards(self.access, [action.item], settling=action.settles)
        }
        return Response(
            {
                "saved": receipt.saved,
                "refused": actions.refused | receipt.refused,
                "stale": stale,
                "items": cards(self.access, items),
                "lost": lost,
                "state": state,
                "edition": queue.edition,
                "round": queue.round_id or OPEN_QUEUE,
                "guide": queue.guide,
            }
        )


class Hints(TaggingApi):
    pagination_class = None

    @extend_schema(
        parameters=[serializers.HintsQuerySerializer], responses=serializers.HintsSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """Time cues and nearby labels for sentences; the place on the page and the like ones for dates."""
        from annotator.tagging.hints import hints  # loads the analyzers, which few requests need

        item_ids = self.valid(serializers.HintsQuerySerializer, request.query_params)["item"]
        return Response([asdict(found) for found in hints(self.access, item_ids)])


class MyAnswers(TaggingApi):
    @extend_schema(responses=_CARDS)
    def get(self, request: Request, kind: str) -> Response:
        """The items that you have answered, latest first."""
        return self.paged(
            answered_by(self.access, kind), lambda page: cards(self.access, [row[0] for row in page])
        )


class Conflicts(ReviewApi):
    @extend_schema(parameters=[serializers.RoundQuerySerializer], responses=_CARDS)
    def get(self, request: Request, kind: str) -> Response:
        """Items whose annotators disagree."""
        round_id = self.valid(serializers.RoundQuerySerializer, request.query_params)["round"]
        conflicts = review.conflicts(self.corpus, kind, round_id)
        return self.paged_cards(conflicts.values_list("pk", flat=True), settling=True)


class Suspects(ReviewApi):
    @extend_schema(responses=_CARDS)
    def get(self, request: Request, kind: str) -> Response:
        """Labels that the last check disputed, likeliest mistake first."""
        return self.paged_cards(
            review.suspects(self.corpus, kind).values_list("pk", flat=True), settling=True
        )


class OneItem(TaggingApi):
    @extend_schema(parameters=[serializers.HistoryQuerySerializer], responses=serializers.ItemSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A sentence or date with its history."""
        settling = self.valid(serializers.HistoryQuerySerializer, request.query_params)["settling"]
        events = history(self.access, self.item(id), settling)
        [card] = with_days_and_times(self.access, cards(self.access, [id], settling=settling))
        return Response({**card, "history": events})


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
