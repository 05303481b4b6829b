"""Corpora and their settings."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import db
from annotator.accounts.access import corpora_of
from annotator.accounts.models import Role
from annotator.accounts.views import Api, CorpusApi, user_of
from annotator.corpus.models import KINDS, Corpus
from annotator.exchange.removal import remove_corpus
from annotator.exchange.sample import sample_corpus
from annotator.site.status import status
from annotator.tagging.guides import revise
from annotator.tagging.queue import reseat


class CorpusSerializer(serializers.ModelSerializer):
    class Meta:
        model = Corpus
        fields = [
            "name",
            "time_zone",
            "is_sample",
            "rules",
            "suggestions",
            "overlap_percent",
            "overlap_people",
        ]
        read_only_fields = ["is_sample"]

    def validate_time_zone(self, name: str) -> str:
        corpus = self.instance
        if isinstance(corpus, Corpus) and name != corpus.time_zone and corpus.entries.exists():
            raise serializers.ValidationError(_("The time zone cannot change once there are entries."))
        return name


def _require_site_admin(request: Request) -> None:
    if not user_of(request).is_superuser:
        raise PermissionDenied(_("Only the site's admin can add or remove a corpus."))


class Corpora(Api):
    serializer_class = CorpusSerializer

    @extend_schema(responses=CorpusSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The corpora that you belong to."""
        return self.paged(corpora_of(user_of(request)))

    @extend_schema(responses={201: CorpusSerializer})
    def post(self, request: Request) -> Response:
        """Make a corpus."""
        _require_site_admin(request)
        with db.writing():
            db.lock_table(Corpus)
            corpus = Corpus.objects.create(**self.valid(CorpusSerializer, request.data))
        return Response(CorpusSerializer(corpus).data, 201)


class Sample(Api):
    @extend_schema(request=None, responses=CorpusSerializer)
    def post(self, request: Request) -> Response:
        """Make the sample corpus of invented, model-labelled diaries, unless it is there."""
        _require_site_admin(request)
        return Response(CorpusSerializer(sample_corpus()).data)


class OneCorpus(CorpusApi):
    serializer_class = CorpusSerializer

    @extend_schema(operation_id="corpus_retrieve")
    def get(self, request: Request) -> Response:
        """A corpus's settings."""
        return Response(CorpusSerializer(self.corpus).data)

    @extend_schema(operation_id="corpus_update")
    def patch(self, request: Request) -> Response:
        """Change a corpus's settings."""
        changed = CorpusSerializer(self.corpus, request.data, partial=True)
        changed.is_valid(raise_exception=True)
        with db.writing():
            revise(self.corpus, changed.validated_data.get("rules"), self.access.name)
            changed.save()
        for kind in KINDS:
            reseat(self.corpus, kind)
        return Response(changed.data)

    @extend_schema(operation_id="corpus_destroy")
    def delete(self, request: Request) -> Response:
        """Remove a corpus with everything in it."""
        _require_site_admin(request)
        remove_corpus(self.corpus)
        return Response(status=204)


class Status(CorpusApi):
    read_role = Role.REVIEWER

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """What `itsugoro status --json` prints."""
        return Response(status(self.corpus, self.access))
