"""Retraining, model versions and words."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.jobs.api import JobSerializer, started
from annotator.jobs.start import start
from annotator.training import versions, words
from annotator.training.models import Version
from annotator.training.quality import HeldOut, Quality
from learning.labels import SLOTS
from learning.task import TASKS, method_names

_WORD_ANSWERS = (*SLOTS, "rejected")


class TrainSerializer(serializers.Serializer):
    method = serializers.ChoiceField(method_names(), default=method_names()[0])
    starter = serializers.BooleanField(default=True)
    force = serializers.BooleanField(
        default=False, help_text="Use the new models even if they are clearly worse on the held-out items."
    )


class ScoreSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.FloatField(allow_null=True, help_text="Null while no item bears on it.")
    low = serializers.FloatField(help_text="The ends of a 95% interval.")
    high = serializers.FloatField()
    support = serializers.IntegerField(required=False, help_text="How many labels are of the kind scored.")


class QualitySerializer(serializers.Serializer):
    items = serializers.IntegerField()
    scores = ScoreSerializer(many=True)
    confusion = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))


class VersionSerializer(serializers.ModelSerializer):
    quality = serializers.SerializerMethodField(help_text="On the items drawn at random.")
    worse_than = serializers.IntegerField(
        allow_null=True,
        help_text="If it was held back: the number of the better version, or 0 for the starter.",
    )
    ready = serializers.BooleanField(help_text="False while it waits to be trained again on its labels.")
    cross_validation = QualitySerializer(allow_null=True, help_text="By entry, over imported labels.")

    class Meta:
        model = Version
        fields = [
            *("id", "kind", "number", "live", "pinned", "worse_than", "ready", "automatic"),
            *("method", "starter", "labels", "created", "seconds", "quality", "cross_validation"),
        ]

    @extend_schema_field(QualitySerializer(allow_null=True))
    def get_quality(self, version: Version) -> Quality | None:
        return self.context["held_out"][version.kind].quality(version)


class WordSerializer(serializers.Serializer):
    time_slot = serializers.ChoiceField(SLOTS)
    rank = serializers.IntegerField()
    word = serializers.CharField()
    p = serializers.FloatField(allow_null=True)
    entries = serializers.IntegerField()
    writers = serializers.IntegerField()
    plain = serializers.BooleanField(help_text="Whether it names a time of day outright.")
    confirmed = serializers.BooleanField()
    examples = serializers.ListField(child=serializers.IntegerField(), help_text="Item ids.")


class WordNameSerializer(serializers.Serializer):
    word = serializers.CharField(max_length=40)


class WordLabelSerializer(WordNameSerializer):
    time_slot = serializers.ChoiceField(_WORD_ANSWERS)


class Train(CorpusApi):
    @extend_schema(request=TrainSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Retrain both models and rescore the corpus. Automatic retraining keeps to the same choices."""
        options = self.valid(TrainSerializer, request.data)
        recipe = versions.Recipe(options["method"], options["starter"])
        return started(versions.start_training(self.corpus, recipe, options["force"]))


class Check(CorpusApi):
    write_role = Role.REVIEWER

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Look for likely mistakes among the labels, and cross-validate the imported ones."""
        return started(start(self.corpus, "check"))


class Versions(CorpusApi):
    serializer_class = VersionSerializer

    @extend_schema(responses=VersionSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Model versions, newest first."""
        context = {"held_out": {kind: HeldOut.seen_by(self.access, kind) for kind in TASKS}}
        return self.paged(
            self.corpus.versions.order_by("-id"),
            lambda page: VersionSerializer(page, many=True, context=context).data,
        )


class RollBack(CorpusApi):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Make a version live. An older one stays live until the next retrain by hand."""
        return started(versions.activate(get_object_or_404(self.corpus.versions, pk=id)))


class Words(CorpusApi):
    write_role = Role.ANNOTATOR

    @extend_schema(responses=WordSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The words of each time slot, best first."""
        hidden: dict[str, Any] = {} if self.access.sees_all else {"examples": []}
        rows = [
            {"time_slot": slot, "rank": rank, **word._asdict(), **hidden}
            for slot, found in zip(SLOTS, words.word_lists(self.corpus), strict=True)
            for rank, word in enumerate(found, 1)
        ]
        return self.paged(rows, lambda page: WordSerializer(page, many=True).data)

    @extend_schema(request=WordLabelSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Confirm, move, add or reject a word."""
        label = self.valid(WordLabelSerializer, request.data)
        words.label_word(self.access, label["word"], _WORD_ANSWERS.index(label["time_slot"]))
        return Response(status=204)


class UndoWord(CorpusApi):
    write_role = Role.ANNOTATOR

    @extend_schema(request=WordNameSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Undo a word's latest label."""
        words.undo_word_label(self.access, self.valid(WordNameSerializer, request.data)["word"])
        return Response(status=204)
