"""A corpus at a glance, for `status` and the API."""

from dataclasses import asdict
from typing import Any

from annotator.corpus.counts import progress
from annotator.corpus.models import DATES, KINDS, SENTENCES, Corpus
from annotator.jobs.models import Job, live_workers
from annotator.tagging.review import agreement
from annotator.training.versions import live_version

_VERSION_FIELDS = ("number", "method", "starter", "labels", "pinned", "quality", "cross_validation")


def _model(corpus: Corpus, kind: str) -> dict[str, Any] | None:
    version = live_version(corpus, kind)
    return {name: getattr(version, name) for name in _VERSION_FIELDS} if version else None


def status(corpus: Corpus) -> dict[str, Any]:
    sentences, dates = progress(corpus, SENTENCES), progress(corpus, DATES)
    return {
        "corpus": corpus.name,
        "entries": corpus.entries.count(),
        "sentences": sentences.total,
        "labelled": sentences.labelled,
        "agreement": asdict(agreement(corpus, SENTENCES)),
        "dates": dates.total,
        "dates_labelled": dates.labelled,
        "dates_agreement": asdict(agreement(corpus, DATES)),
        "models": {kind: _model(corpus, kind) for kind in KINDS},
        "workers": live_workers(),
        "jobs_pending": corpus.jobs.filter(state__in=[Job.QUEUED, Job.RUNNING]).count(),
    }
