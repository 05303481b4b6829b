"""The jobs that import and remove."""

from functools import partial

from annotator.corpus.models import KINDS
from annotator.exchange import removal, uploads
from annotator.exchange.importer import Analyzer, import_sources, on_this_machine
from annotator.exchange.shards import on_all_workers
from annotator.jobs.models import Job, live_workers
from annotator.jobs.runner import Report
from annotator.jobs.start import start
from annotator.training.tasks import rescore_later


def run_import(job: Job, report: Report) -> str | None:
    batch = job.corpus.imports.filter(pk=job.subject, removing=False).first()
    if batch is None:
        return None
    summary = None
    if batch.report is None:
        workers = live_workers()
        analyzer: Analyzer = partial(on_all_workers, batch, workers) if workers > 1 else on_this_machine
        summary = import_sources(
            batch, uploads.sources(batch), uploads.count_files(batch), report, analyzer
        ).summary()
    for part_id in list(batch.parts.values_list("pk", flat=True)):
        batch.parts.filter(pk=part_id).delete()
    if batch.answers.exists() and not job.corpus.versions.filter(pinned=True).exists():
        start(job.corpus, "train")
    else:
        for kind in KINDS:
            rescore_later(job.corpus, kind)
    return summary


def remove_import(job: Job, report: Report) -> None:
    for batch in job.corpus.imports.filter(pk=job.subject):
        removal.remove_import(batch, report)
