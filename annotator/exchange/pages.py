"""The Data screen, and one import's preview and report."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.names import members_names
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.models import ANSWER_NAMES
from annotator.corpus.selection import authors
from annotator.exchange import preview, removal, uploads
from annotator.exchange.export_tables import TABLES
from annotator.exchange.readers import FIELDS
from annotator.exchange.readers.limits import MAX_FILE_BYTES
from annotator.exchange.report import ImportReport
from annotator.jobs.models import Job


@corpus_page("exchange/data.html")
def data(request: HttpRequest, access: Access) -> Context:
    access.require_sees_all()
    return {
        "page": page_of(request, access.corpus.imports.all() if access.is_admin else []),
        "job": access.corpus.jobs.filter(
            name__in=["import", "remove"], state__in=[Job.QUEUED, Job.RUNNING]
        ).last(),
        "tables": {name: table for name, table in TABLES.items() if access.role >= table.role},
        "answers": ANSWER_NAMES,
        "authors": authors(access.corpus),
        "most_bytes": MAX_FILE_BYTES,
        "too_large": uploads.upload_too_large(),
    }


@corpus_page("exchange/import.html", Role.ADMIN)
def one_import(request: HttpRequest, access: Access, id: int) -> Context:
    batch = get_object_or_404(access.corpus.imports, pk=id)
    if not batch.whole:
        return {"batch": batch}
    if batch.started:
        report = batch.report and ImportReport.from_json(batch.report)
        job = access.corpus.jobs.filter(name__in=["import", "remove"], subject=str(batch.pk)).first()
        shown: Context = {"job": job, "loss": removal.loss_of_import(batch)}
    else:
        report = preview.outlook(batch, "compare" in request.GET)
        shown = {"previews": preview.first_files(batch), "fields": FIELDS}
    warnings = report.as_members(members_names(access.corpus)) if report else []
    return {"batch": batch, "report": report, "warnings": warnings, **shown}
