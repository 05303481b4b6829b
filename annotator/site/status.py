"""A corpus at a glance, for `status` and the API."""

from dataclasses import asdict
from typing import Any

from annotator.accounts.access import Access
from annotator.corpus.counts import progress
from annotator.corpus.models import DATES, KINDS, SENTENCES, Corpus
from annotator.jobs.models import Job, live_workers
from annotator.study.diagnosis.agreement import agreement
from annotator.tagging.progress import visible_progress
from annotator.training.quality import HeldOut
from annotator.training.versions import live_version

_AGREEMENT_FIELDS = ("items", "kappa", "alpha", "conflicts")
_PAIR_FIELDS = ("annotators", "items", "same", "kappa")
_VERSION_FIELDS = ("number", "method", "starter", "labels", "pinned", "ready", "cross_validation")


def _model(corpus: Corpus, kind: str, access: Access | None) -> dict[str, Any] | None:
    version = live_version(corpus, kind)
    if version is None:
        return None
    held_out = HeldOut.seen_by(access, kind) if access else HeldOut(corpus, kind)
    return {name: getattr(version, name) for name in _VERSION_FIELDS} | {"quality": held_out.quality(version)}


def _labelled(corpus: Corpus, kind: str, access: Access | None) -> int:
    return (visible_progress(access, kind) if access else progress(corpus, kind)).labelled


def _agreement(corpus: Corpus, kind: str) -> dict[str, Any]:
    """The headline figures. The API's `agreement` has the rest."""
    found = asdict(agreement(corpus, kind))
    pairs = [{name: pair[name] for name in _PAIR_FIELDS} for pair in found["pairs"]]
    return {name: found[name] for name in _AGREEMENT_FIELDS} | {"pairs": pairs}


def status(corpus: Corpus, access: Access | None = None) -> dict[str, Any]:
    """With `access`, only what that person may see."""
    return {
        "corpus": corpus.name,
        "entries": corpus.entries.count(),
        "sentences": progress(corpus, SENTENCES).total,
        "labelled": _labelled(corpus, SENTENCES, access),
        "agreement": _agreement(corpus, SENTENCES),
        "dates": progress(corpus, DATES).total,
        "dates_labelled": _labelled(corpus, DATES, access),
        "dates_agreement": _agreement(corpus, DATES),
        "models": {kind: _model(corpus, kind, access) for kind in KINDS},
        "workers": live_workers(),
        "jobs_pending": corpus.jobs.filter(state__in=[Job.QUEUED, Job.RUNNING]).count(),
    }
