"""The Data screen, and one import's preview and report."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page, page_of
from annotator.corpus.selection import authors
from annotator.exchange import removal, uploads
from annotator.exchange.readers import FIELDS
from annotator.exchange.readers.limits import MAX_FILE_BYTES
from annotator.exchange.report import ImportReport
from annotator.jobs.models import Job

_TABLES = [
    ("sentences", _("Sentences, with labels and predictions"), Role.ANNOTATOR),
    ("entries", _("Entries, with their whole text"), Role.ANNOTATOR),
    ("dates", _("Dates, with their days"), Role.ANNOTATOR),
    ("words", _("Words of each time slot"), Role.ANNOTATOR),
    ("annotations", _("Each annotator's answers"), Role.REVIEWER),
    ("suspects", _("Likely mistakes"), Role.REVIEWER),
]


@corpus_page("exchange/data.html")
def data(request: HttpRequest, access: Access) -> Context:
    access.require_sees_all()
    return {
        "page": page_of(request, access.corpus.imports.all() if access.is_admin else []),
        "job": access.corpus.jobs.filter(
            name__in=["import", "remove"], state__in=[Job.QUEUED, Job.RUNNING]
        ).last(),
        "tables": [(table, name) for table, name, role in _TABLES if access.role >= role],
        "authors": authors(access.corpus),
        "most_bytes": MAX_FILE_BYTES,
        "too_large": uploads.upload_too_large(),
    }


@corpus_page("exchange/import.html", Role.ADMIN)
def one_import(request: HttpRequest, access: Access, id: int) -> Context:
    batch = get_object_or_404(access.corpus.imports, pk=id)
    if not batch.started:
        return {"batch": batch, "previews": uploads.preview(batch), "fields": FIELDS}
    return {
        "batch": batch,
        "job": access.corpus.jobs.filter(name__in=["import", "remove"], subject=str(batch.pk)).first(),
        "report": batch.report and ImportReport.from_json(batch.report),
        "loss": removal.loss_of_import(batch),
    }
