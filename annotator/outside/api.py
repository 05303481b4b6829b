"""Sets of other models' answers: listing, uploading, asking a language model, choosing and removing."""

from contextlib import AbstractContextManager, nullcontext
from typing import IO, cast

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.errors import RefusedError
from annotator.exchange.readers.file import File
from annotator.jobs.api import JobSerializer, started
from annotator.jobs.start import cancel
from annotator.outside import runs, sets
from annotator.outside.comparing import summaries
from annotator.outside.importing import import_suggestions
from annotator.outside.serializers import (
    AgreedRunSerializer,
    RunPlanSerializer,
    RunSerializer,
    SuggestionSetSerializer,
    SuggestionsOutcomeSerializer,
    SuggestionsUploadSerializer,
    UsesSerializer,
)
from annotator.suggestions.models import SuggestionSet
from learning.text.storable import clean


class SetApi(CorpusApi):
    serializer_class = SuggestionSetSerializer

    def chosen(self, id: int) -> SuggestionSet:
        return get_object_or_404(self.corpus.suggestion_sets, pk=id)

    def shown(self, id: int) -> Response:
        return Response(SuggestionSetSerializer(summaries(self.access, [self.chosen(id)])[0]).data)


class Sets(SetApi):
    parser_classes = [MultiPartParser]

    def _file(self, upload: UploadedFile) -> File:
        def rewound() -> AbstractContextManager[IO[bytes]]:
            upload.seek(0)
            return nullcontext(cast(IO[bytes], upload.file))  # Django closes it when the request ends

        return File(clean(upload.name or ""), upload.size or 0, rewound, self.corpus.zone, {})

    @extend_schema(responses=SuggestionSetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Other models' sets of answers, each scored beside our versions."""
        return self.paged(
            self.corpus.suggestion_sets.all(),
            lambda page: SuggestionSetSerializer(summaries(self.access, page), many=True).data,
        )

    @extend_schema(request=SuggestionsUploadSerializer, responses=SuggestionsOutcomeSerializer)
    def post(self, request: Request) -> Response:
        """Add another model's answers to the set of this name. They never become labels."""
        upload = self.valid(SuggestionsUploadSerializer, request.data)
        files = map(self._file, upload["file"])
        outcome = import_suggestions(self.corpus, upload["name"], files, upload["preview"])
        return Response(SuggestionsOutcomeSerializer(outcome).data)


class OneSet(SetApi):
    def get(self, request: Request, id: int) -> Response:
        """One set, scored beside our versions."""
        return self.shown(id)

    @extend_schema(request=UsesSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Choose what a set is used for. A use that is turned on is taken from any other set of the kind."""
        sets.choose(self.chosen(id), **self.valid(UsesSerializer, request.data))
        return self.shown(id)

    def delete(self, request: Request, id: int) -> Response:
        """Remove a set. Where it stood, our model's predictions stand again. No label changes."""
        sets.remove(self.chosen(id))
        return Response(status=204)


class Stop(SetApi):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Stop asking the language model. What it has answered is kept."""
        cancel(sets.jobs_of(self.chosen(id)))
        return self.shown(id)


class Suggest(CorpusApi):
    read_role = Role.ADMIN

    @extend_schema(parameters=[RunSerializer], responses=RunPlanSerializer)
    def get(self, request: Request) -> Response:
        """Where the text would go, and how much. Sends nothing."""
        plan = runs.plan(self.corpus, **self.valid(RunSerializer, request.query_params))
        return Response(RunPlanSerializer(plan).data)

    @extend_schema(request=AgreedRunSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Have the language model at ITSUGORO_LLM_URL answer the entries that its set lacks."""
        options = dict(self.valid(AgreedRunSerializer, request.data))
        runs.require_endpoint()
        if options.pop("address", settings.LLM_URL) != settings.LLM_URL:
            raise RefusedError(_("The endpoint's address has changed. Look again at where the text will go."))
        return started(runs.begin(runs.plan(self.corpus, **options)))
