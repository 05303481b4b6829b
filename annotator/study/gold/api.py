"""Gold, and how it is used."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.corpus.models import ANSWER_NAMES, Corpus, Item, answer_name
from annotator.errors import RefusedError
from annotator.study.gold import marking
from annotator.tagging.api import ReviewApi
from annotator.tagging.models import Gold, Queue
from annotator.tagging.queue import queue_of

MOST_GOLD_PERCENT, MOST_PRACTICE = 50, 100


def _item_id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**63 - 1)


class GoldMarkSerializer(serializers.Serializer):
    answer = serializers.ChoiceField(
        list(ANSWER_NAMES),
        default=None,
        allow_null=True,
        help_text="The label that you saw. Refused if it has changed.",
    )
    explanation = serializers.CharField(
        default=None,
        allow_null=True,
        allow_blank=True,
        max_length=2000,
        help_text="By default, the ruling's reason.",
    )


class GoldItemMarkSerializer(GoldMarkSerializer):
    item = _item_id()


class GoldMarksSerializer(serializers.Serializer):
    items = serializers.ListField(child=GoldItemMarkSerializer(), default=list, max_length=marking.MOST_GOLD)
    count = serializers.IntegerField(
        default=None,
        min_value=1,
        max_value=marking.MOST_GOLD,
        help_text="In place of `items`: so many at random, spread over the answers.",
    )
    origin = serializers.ChoiceField(
        list(marking.ORIGINS), default="", allow_blank=True, help_text="With `count`."
    )


class GoldUnmarkSerializer(serializers.Serializer):
    items = serializers.ListField(child=_item_id(), default=list, max_length=marking.MOST_GOLD)
    marked_at = serializers.DateTimeField(default=None, help_text="Also all that were marked at this moment.")


class GoldSerializer(serializers.Serializer):
    item = serializers.IntegerField()
    entry = serializers.IntegerField()
    text = serializers.CharField()
    answer = serializers.ChoiceField(list(ANSWER_NAMES))
    explanation = serializers.CharField()
    in_force = serializers.BooleanField(help_text="False while the item's label is no longer `answer`.")
    marked_by = serializers.CharField()
    marked_at = serializers.DateTimeField()
    answers = serializers.IntegerField(help_text="How many people have answered it as gold.")
    right = serializers.IntegerField()


class GoldUseSerializer(serializers.ModelSerializer):
    gold_percent = serializers.IntegerField(
        min_value=0,
        max_value=MOST_GOLD_PERCENT,
        help_text="The share of annotators' items that is gold, unmarked.",
    )
    practice = serializers.IntegerField(
        min_value=0, max_value=MOST_PRACTICE, help_text="How many a newcomer practises on."
    )

    class Meta:
        model = Queue
        fields = ["gold_percent", "practice"]


def described(corpus: Corpus, page: Sequence[Gold]) -> list[dict[str, Any]]:
    ids = [gold.pk for gold in page]
    items: dict[int, Any] = Item.objects.filter(pk__in=ids).with_text().in_bulk()
    scored = corpus.gold_answers.scored().filter(item__in=ids).values_list("item")
    tallies = {
        pk: rest for pk, *rest in scored.annotate(all=Count("pk"), good=Count("pk", filter=Q(right=True)))
    }
    return [
        {
            "item": gold.pk,
            "entry": items[gold.pk].entry_id,
            "text": items[gold.pk].text,
            "answer": answer_name(items[gold.pk].kind, gold.value),
            "explanation": gold.explanation,
            "in_force": gold.value == items[gold.pk].label,
            "marked_by": gold.marked_by,
            "marked_at": gold.marked_at,
            "answers": tallies.get(gold.pk, (0, 0))[0],
            "right": tallies.get(gold.pk, (0, 0))[1],
        }
        for gold in page
        if gold.pk in items
    ]


class GoldApi(ReviewApi):
    def show(self, kind: str, item_ids: list[int]) -> list[dict[str, Any]]:
        return described(self.corpus, list(marking.marked(self.corpus, kind).filter(item__in=item_ids)))


class AllGold(GoldApi):
    @extend_schema(responses=GoldSerializer(many=True))
    def get(self, request: Request, kind: str) -> Response:
        """The gold, latest first."""
        return self.paged(marking.marked(self.corpus, kind), lambda page: described(self.corpus, page))

    @extend_schema(request=GoldMarksSerializer, responses={201: GoldSerializer(many=True)})
    def post(self, request: Request, kind: str) -> Response:
        """Mark many settled or imported labels as gold: all of them, or none."""
        asked = self.valid(GoldMarksSerializer, request.data)
        if bool(asked["items"]) == bool(asked["count"]):
            raise RefusedError(_("Give either the items or how many to choose."))
        marks = [marking.Mark(**one) for one in asked["items"]]
        marks = marks or marking.spread(
            marking.candidates(self.corpus, kind, asked["origin"]), asked["count"]
        )
        return Response(self.show(kind, marking.mark(self.access, kind, marks)), 201)


class Unmark(GoldApi):
    @extend_schema(request=GoldUnmarkSerializer, responses={204: None})
    def post(self, request: Request, kind: str) -> Response:
        """Take the mark off many. Labels stay, and so do explanations, for when they are marked again."""
        asked = self.valid(GoldUnmarkSerializer, request.data)
        chosen = Q(item__in=asked["items"]) | Q(marked_at=asked["marked_at"])
        marking.marked(self.corpus, kind).filter(chosen).update(removed=True)
        return Response(status=204)


class OneGold(GoldApi):
    serializer_class = GoldSerializer

    @extend_schema(request=GoldMarkSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Mark a settled or imported label as gold, or change its explanation."""
        kind, mark = self.item(id).kind, marking.Mark(id, **self.valid(GoldMarkSerializer, request.data))
        return Response(self.show(kind, marking.mark(self.access, kind, [mark]))[0])

    def delete(self, request: Request, id: int) -> Response:
        """Take the mark off. The label stays."""
        gold = get_object_or_404(self.corpus.gold, pk=id)
        gold.removed = True
        gold.save(update_fields=["removed"])
        return Response(status=204)


class GoldUse(GoldApi):
    write_role = Role.ADMIN
    serializer_class = GoldUseSerializer

    def get(self, request: Request, kind: str) -> Response:
        """How gold is used."""
        return Response(GoldUseSerializer(queue_of(self.corpus, kind)).data)

    def patch(self, request: Request, kind: str) -> Response:
        """Change how gold is used."""
        changed = GoldUseSerializer(data=request.data, partial=True)
        changed.is_valid(raise_exception=True)
        Queue.objects.filter(pk=queue_of(self.corpus, kind).pk).update(**changed.validated_data)
        return self.get(request, kind)
