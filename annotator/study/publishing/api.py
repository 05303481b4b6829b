"""The split, the scores on it, and the releases."""

from django.http import FileResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.corpus import sql
from annotator.exchange import splits
from annotator.exchange.api import AnyAccept
from annotator.exchange.models import Release
from annotator.jobs.api import JobSerializer, started
from annotator.study.models import Evaluation
from annotator.study.publishing import releases, scores
from annotator.study.publishing.licences import LICENCES
from annotator.training.api import QualitySerializer


class SplitPartSerializer(serializers.Serializer):
    name = serializers.CharField()
    writers = serializers.IntegerField()
    entries = serializers.IntegerField()
    sentences = serializers.IntegerField()
    percent = serializers.IntegerField()
    labels = serializers.IntegerField()


class MovesSerializer(serializers.Serializer):
    entries = serializers.IntegerField(help_text="How many would change sides.")
    from_test = serializers.IntegerField(help_text="Those of them that would leave `test`.")


class StoredSplitSerializer(serializers.Serializer):
    deal = serializers.IntegerField(source="deal.pk")
    parts = SplitPartSerializer(many=True)
    dealing = MovesSerializer(help_text="What dealing again would do.")
    undoing = MovesSerializer(
        allow_null=True, help_text="What undoing this deal would do; null for the first."
    )


class DealSerializer(serializers.Serializer):
    deal = serializers.IntegerField(
        help_text="The deal that you saw. Refused if there has been another since."
    )


class EvaluateSerializer(serializers.Serializer):
    part = serializers.ChoiceField(Evaluation.PARTS, default="test", help_text="The side to score on.")


class MethodQualitySerializer(QualitySerializer):
    method = serializers.CharField()
    starter = serializers.BooleanField(
        help_text="If so, entries that the starter learned from are not scored."
    )


class EvaluationResultSerializer(serializers.Serializer):
    kind = serializers.CharField()
    trained_on = serializers.IntegerField(help_text="The labels that `train` had.")
    scored_on = serializers.IntegerField(help_text="The labels that the scored side had.")
    rows = MethodQualitySerializer(many=True)
    problem = serializers.CharField(help_text="Why nothing was trained and there are no rows; else empty.")


class EvaluationSerializer(serializers.ModelSerializer):
    results = EvaluationResultSerializer(many=True)
    other_split = serializers.SerializerMethodField(help_text="It was measured on another deal than today's.")
    changed = serializers.SerializerMethodField(help_text="Answers have been given or removed since.")

    class Meta:
        model = Evaluation
        fields = ["part", "measured", "deal", "other_split", "changed", "results"]

    def get_other_split(self, evaluation: Evaluation) -> bool:
        return scores.is_of_another_split(evaluation)

    def get_changed(self, evaluation: Evaluation) -> bool:
        return scores.has_changed_since(evaluation)


class ReleaseSerializer(serializers.ModelSerializer):
    licence = serializers.ChoiceField(list(LICENCES))
    with_text = serializers.BooleanField(default=False, help_text="Else URLs, offsets and checksums only.")

    class Meta:
        model = Release
        fields = ["id", "name", "licence", "with_text", "created", "withdrawn", "entries", "labels"]
        read_only_fields = ["withdrawn", "entries", "labels"]


class SplitApi(CorpusApi):
    read_role = Role.ADMIN
    serializer_class = StoredSplitSerializer

    def split(self, status: int = 200) -> Response:
        return Response(StoredSplitSerializer(splits.overview(self.corpus)).data, status)


class StoredSplit(SplitApi):
    def get(self, request: Request) -> Response:
        """The stored train/dev/test split."""
        return self.split()


class Deals(SplitApi):
    @extend_schema(request=DealSerializer, responses={201: StoredSplitSerializer})
    def post(self, request: Request) -> Response:
        """Deal the split again, as if all entries had come at once."""
        splits.deal_again(self.corpus, self.valid(DealSerializer, request.data)["deal"], self.access.name)
        return self.split(201)


class OneDeal(SplitApi):
    def delete(self, request: Request, id: int) -> Response:
        """Undo the latest deal."""
        splits.undo_deal(self.corpus, id)
        return Response(status=204)


class Evaluations(CorpusApi):
    read_role = Role.ADMIN
    serializer_class = EvaluationSerializer

    @extend_schema(responses=EvaluationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The last scores on test and on dev, newest first."""
        return self.paged(self.corpus.evaluations.all())

    @extend_schema(request=EvaluateSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Train each method afresh on train, and score it on test or dev. No model is stored."""
        return started(
            scores.start_evaluating(self.corpus, self.valid(EvaluateSerializer, request.data)["part"])
        )


class ReleaseApi(CorpusApi):
    read_role = Role.ADMIN
    serializer_class = ReleaseSerializer

    def release(self, id: int) -> Release:
        return get_object_or_404(self.corpus.releases, pk=id)


class Releases(ReleaseApi):
    @extend_schema(responses=ReleaseSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Releases, newest first."""
        return self.paged(self.corpus.releases.all())

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Freeze the labels, answers, split and guide under a name. It is listed once the job is done."""
        return started(releases.start_making(self.corpus, **self.valid(ReleaseSerializer, request.data)))


class OneRelease(ReleaseApi):
    def delete(self, request: Request, id: int) -> Response:
        """Delete a stored release. The corpus is not touched."""
        self.release(id).delete()
        sql.empty_log()
        return Response(status=204)


class ReleaseDownload(ReleaseApi):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """A release's files, the same each time."""
        release = self.release(id)
        return FileResponse(releases.as_zip(release), as_attachment=True, filename=f"{release.name}.zip")
