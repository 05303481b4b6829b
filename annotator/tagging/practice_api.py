"""Practice, for the screen and for programs."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.models import ANSWER_NAMES
from annotator.tagging import practice
from annotator.tagging.api import TaggingApi
from annotator.tagging.serializers import CardSerializer, answer_index


class PracticeSerializer(serializers.Serializer):
    done = serializers.IntegerField()
    right = serializers.IntegerField()
    items = CardSerializer(many=True, help_text="Those that are still to come.")


class PracticeAnswerSerializer(serializers.Serializer):
    item = serializers.IntegerField(min_value=0, max_value=2**63 - 1)
    answer = serializers.ChoiceField(list(ANSWER_NAMES))
    seconds = serializers.FloatField(default=None, allow_null=True, min_value=0, max_value=1e7)


class FeedbackSerializer(serializers.Serializer):
    given = serializers.ChoiceField(list(ANSWER_NAMES), help_text="Your first answer to it.")
    answer = serializers.ChoiceField(list(ANSWER_NAMES))
    right = serializers.BooleanField()
    explanation = serializers.CharField()


class Practice(TaggingApi):
    @extend_schema(responses=PracticeSerializer)
    def get(self, request: Request, kind: str) -> Response:
        """How your practice stands, and the items that are left in it."""
        done, right, left = practice.practice_of(self.access, kind)
        return Response({"done": done, "right": right, "items": practice.practice_cards(self.access, left)})

    @extend_schema(request=PracticeAnswerSerializer, responses=FeedbackSerializer)
    def post(self, request: Request, kind: str) -> Response:
        """Answer one of them, and get the right answer with its explanation. No label changes."""
        asked = self.valid(PracticeAnswerSerializer, request.data)
        value = answer_index(kind, asked["answer"])
        return Response(practice.answer(self.access, kind, asked["item"], value, asked["seconds"])._asdict())
