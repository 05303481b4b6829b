"""Correcting an event's day or time, or a date's days."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.models import Correction
from annotator.errors import RefusedError
from annotator.tagging import correcting
from annotator.tagging.api import TaggingApi
from annotator.tagging.corrections import NewCorrection, read_value

_MOST_AT_ONCE = 1000
_VALUES = "2009-03-10, 07:30 or 2009-03-10/2009-03-12. Empty where it cannot be told."


def _id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1)


class NewCorrectionSerializer(serializers.Serializer):
    item = _id()
    field = serializers.ChoiceField([Correction.DAY, Correction.TIME, Correction.DAYS])
    value = serializers.CharField(
        allow_blank=True,
        allow_null=True,
        max_length=60,
        help_text=f"{_VALUES} Null goes back to the prediction.",
    )
    saw = serializers.CharField(
        allow_blank=True, allow_null=True, max_length=60, help_text="The value that you had in view."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        field, value = attrs["field"], attrs["value"]
        try:
            value = None if value is None else read_value(field, value)
            return attrs | {"value": value, "saw": read_value(field, attrs["saw"] or "")}
        except RefusedError as error:
            raise serializers.ValidationError(str(error)) from error


class CorrectingSerializer(serializers.Serializer):
    corrections = serializers.ListField(child=NewCorrectionSerializer(), max_length=_MOST_AT_ONCE)


class UndoCorrectionsSerializer(serializers.Serializer):
    ids = serializers.ListField(child=_id(), max_length=_MOST_AT_ONCE)


class CorrectionSerializer(serializers.ModelSerializer):
    source = serializers.CharField(  # type: ignore[assignment]
        source="batch.name", default="", help_text="The import that it came from."
    )

    class Meta:
        model = Correction
        fields = [
            "id",
            "item",
            "field",
            "value",
            "saw",
            "annotator",
            "corrected_at",
            "source",
            "undone_by",
            "undone_at",
        ]


_CORRECTIONS = CorrectionSerializer(many=True)


class CorrectionApi(TaggingApi):
    pagination_class = None


class Correct(CorrectionApi):
    @extend_schema(request=CorrectingSerializer, responses=_CORRECTIONS)
    def post(self, request: Request) -> Response:
        """Correct sentences' days or times, or dates' days. Returns those that were not yet in force."""
        asked = [
            NewCorrection(one["item"], one["field"], one["value"], one["saw"], self.access.name)
            for one in self.valid(CorrectingSerializer, request.data)["corrections"]
        ]
        return Response(CorrectionSerializer(correcting.submit(self.access, asked), many=True).data)


class UndoCorrections(CorrectionApi):
    @extend_schema(request=UndoCorrectionsSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Undo corrections. Whatever stood before them stands again."""
        correcting.undo(self.access, self.valid(UndoCorrectionsSerializer, request.data)["ids"])
        return Response(status=204)


class ItemCorrections(CorrectionApi):
    @extend_schema(responses=_CORRECTIONS)
    def get(self, request: Request, id: int) -> Response:
        """An item's corrections, oldest first."""
        return Response(CorrectionSerializer(correcting.history(self.access, self.item(id)), many=True).data)
