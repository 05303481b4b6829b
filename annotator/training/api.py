"""Retraining and model versions."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.jobs.api import JobSerializer, started
from annotator.jobs.start import start
from annotator.training import versions
from annotator.training.models import Version
from annotator.training.quality import HeldOut, Quality
from learning.task import TASKS, method_names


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
