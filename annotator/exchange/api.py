"""Uploading, importing, removing and exporting."""

from dataclasses import asdict
from io import BytesIO
from typing import Any

from django.http import FileResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.names import members_names
from annotator.accounts.views import CorpusApi
from annotator.corpus.models import ANSWER_NAMES, Import
from annotator.errors import RefusedError
from annotator.exchange import export, model_export, preview, removal, uploads
from annotator.exchange.export_tables import TABLES
from annotator.exchange.filters import Filters
from annotator.exchange.readers import FIELDS
from annotator.exchange.readers.headings import EXTRA
from annotator.jobs.api import JobSerializer, started
from annotator.tagging.entry_api import OneEntry


class OverwriteSerializer(serializers.Serializer):
    overwrite = serializers.BooleanField(
        required=False, help_text="Where a row clashes with later work, let the row win."
    )


class UploadSerializer(OverwriteSerializer):
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    preview = serializers.BooleanField(
        default=False, help_text="Wait for `start`, instead of importing at once."
    )


class ChoicesSerializer(OverwriteSerializer):
    columns = serializers.DictField(
        required=False,
        child=serializers.DictField(child=serializers.ChoiceField(list(FIELDS), allow_blank=True)),
        help_text="File name, then heading, then the field to read it as, or an empty string to ignore it.",
    )

    def validate_columns(self, columns: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        for file, headings in columns.items():
            serializers.CharField(allow_blank=True).run_validation("".join([file, *headings]))
        return columns


class ImportSerializer(serializers.ModelSerializer):
    job = serializers.SerializerMethodField()

    class Meta:
        model = Import
        fields = ["id", "name", "created", "whole", "started", "overwrite", "job", "report"]

    def get_job(self, batch: Import) -> int | None:
        return (
            batch.corpus.jobs.filter(name="import", subject=str(batch.pk))
            .values_list("pk", flat=True)
            .first()
        )


class PreviewSerializer(serializers.Serializer):
    compare = serializers.BooleanField(default=False, help_text="Give `outlook` for a large upload too.")


class LossSerializer(serializers.Serializer):
    entries = serializers.IntegerField()
    labels = serializers.IntegerField()
    tagged = serializers.IntegerField(help_text="Those of the labels that were tagged here.")
    corrections = serializers.IntegerField(help_text="Of days and times.")
    releases = serializers.ListField(
        child=serializers.CharField(), help_text="Those that hold its text, and would be withdrawn."
    )


class FilterSerializer(serializers.Serializer):
    labelled = serializers.BooleanField(default=False)
    slot = serializers.ChoiceField(list(ANSWER_NAMES), default="", allow_blank=True)
    author = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    since = serializers.DateField(default=None, allow_null=True)
    until = serializers.DateField(default=None, allow_null=True)


class ExportSerializer(FilterSerializer):
    split = serializers.BooleanField(
        default=False, help_text="Add each row's side of the stored train/dev/test split."
    )
    whole_page = serializers.BooleanField(
        default=False, help_text="Keep the unanswered sentences of menus, footers and readers' comments."
    )


class CountSerializer(serializers.Serializer):
    rows = serializers.IntegerField()


class AnyAccept(DefaultContentNegotiation):
    """The address names the format, so an Accept header of text/csv must not be turned down."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class ImportApi(CorpusApi):
    read_role = Role.ADMIN
    serializer_class = ImportSerializer

    def batch(self, id: int) -> Import:
        return get_object_or_404(self.corpus.imports, pk=id)


class Imports(ImportApi):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=ImportSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Imports, newest first."""
        return self.paged(self.corpus.imports.all())

    @extend_schema(request=UploadSerializer, responses={201: ImportSerializer})
    def post(self, request: Request) -> Response:
        """Upload files or zips, and import them as a job."""
        upload = self.valid(UploadSerializer, request.data)
        batch = uploads.keep(self.corpus, upload["file"], upload.get("overwrite", False))
        if not upload["preview"]:
            uploads.start_import(batch)
        return Response(ImportSerializer(self.batch(batch.pk)).data, 201)


class OneImport(ImportApi):
    def get(self, request: Request, id: int) -> Response:
        """An import, with its report once it has run."""
        return Response(ImportSerializer(self.batch(id)).data)

    @extend_schema(request=ChoicesSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Say how an import that has not started is to read its columns, and to treat clashes."""
        batch, choices = self.batch(id), self.valid(ChoicesSerializer, request.data)
        for file, headings in choices.get("columns", {}).items():
            for heading, field in headings.items():
                earlier = batch.columns.get(file, {})
                others = {h: f for h, f in earlier.items() if f != field or f in ("", EXTRA)}
                batch.columns[file] = others | {heading: field}
        batch.overwrite = choices.get("overwrite", batch.overwrite)
        waiting = Import.objects.filter(pk=batch.pk, started=False)
        if not waiting.update(columns=batch.columns, overwrite=batch.overwrite):
            raise RefusedError(_("This import has already started."))
        return Response(ImportSerializer(batch).data)

    @extend_schema(responses={202: JobSerializer, 204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Remove an import with its entries, their labels, and the labels that it brought."""
        batch = self.batch(id)
        return Response(status=204) if uploads.discard(batch) else started(removal.start_removal(batch))


class Preview(ImportApi):
    @extend_schema(parameters=[PreviewSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """How the first `files` will be read, and as `outlook` the report that the import would give now."""
        batch = self.batch(id)
        uploads.require_whole(batch)
        outlook = preview.outlook(batch, self.valid(PreviewSerializer, request.query_params)["compare"])
        return Response(
            {
                "files": preview.first_files(batch),
                "outlook": outlook and asdict(outlook),
                "warnings": outlook.as_members(members_names(self.corpus)) if outlook else [],
            }
        )


class StartImport(ImportApi):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Start an import, or run a failed one again."""
        return started(uploads.start_import(self.batch(id)))


class ImportLoss(ImportApi):
    @extend_schema(responses=LossSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What removing the import would take with it."""
        return Response(removal.loss_of_import(self.batch(id))._asdict())


class RemovableEntry(OneEntry):
    def delete(self, request: Request, id: int) -> Response:
        """Remove an entry with its labels."""
        removal.remove_entry(get_object_or_404(self.corpus.entries, pk=id))
        return Response(status=204)


class ExportApi(CorpusApi):
    content_negotiation_class = AnyAccept

    def asked(self, table: str) -> tuple[Filters, bool]:
        self.access.require_sees_all()
        self.access.require(TABLES[table].role)
        options = dict(self.valid(ExportSerializer, self.request.query_params))
        split = options.pop("split")
        filters = Filters(**options)
        export.check_options(table, filters, split)
        if (
            TABLES[table].needs_check
            and not self.corpus.queues.filter(checked__isnull=False, check_problem="").exists()
        ):
            raise RefusedError(_("The labels have not been checked yet. Look for likely mistakes first."))
        return filters, split


class Download(ExportApi):
    @extend_schema(parameters=[ExportSerializer], responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, table: str, ending: str) -> HttpResponseBase:
        """A table as CSV or JSON Lines. `suspects` holds what the last check of the labels found."""
        chunks = export.stream(self.corpus, table, ending, *self.asked(table))
        return export.download(chunks, f"{self.corpus.name}-{table}", ending)


class ModelDownload(CorpusApi):
    content_negotiation_class = AnyAccept
    read_role = Role.REVIEWER

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponseBase:
        """The models in use, as a file for `itsugoro analyze --model` and the library."""
        content = BytesIO(model_export.model_file(self.corpus))
        return FileResponse(content, as_attachment=True, filename=f"{self.corpus.name}.{model_export.ENDING}")


class RowCount(ExportApi):
    @extend_schema(parameters=[ExportSerializer], responses=CountSerializer)
    def get(self, request: Request, table: str) -> Response:
        """How many rows the export would have."""
        return Response({"rows": export.count_rows(self.corpus, table, self.asked(table)[0])})
