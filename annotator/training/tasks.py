"""The jobs that train, rescore and check."""

from django.utils.translation import gettext as _

from annotator.corpus.models import KINDS, Corpus
from annotator.jobs.models import Job, live_workers
from annotator.jobs.runner import Report
from annotator.jobs.start import start
from annotator.tagging.queue import queue_of
from annotator.training import scoring
from annotator.training.measuring import check_labels
from annotator.training.retrain import lacking, retrain, train_all
from annotator.training.versions import live_version
from learning.labels import TooFewLabelsError


def rescore_now(corpus: Corpus, kind: str, report: Report) -> None:
    shards = scoring.stale_shards(corpus, kind)
    for done, shard in enumerate(shards):
        report(_("Rescoring"), done / len(shards))
        scoring.rescore(corpus, kind, shard)


def rescore_later(corpus: Corpus, kind: str) -> None:
    """One job for each worker."""
    if scoring.stale_shards(corpus, kind):
        lanes = max(live_workers(), 1)
        for lane in range(lanes):
            start(corpus, "rescore", f"{kind} {lane} {lanes}")


def rescore(job: Job, report: Report) -> None:
    """Score one shard, then go to the back of the line, so that retraining never waits for a large corpus."""
    kind, *lane = job.subject.split()
    shards = scoring.stale_shards(job.corpus, kind, *map(int, lane))
    if shards:
        scoring.rescore(job.corpus, kind, shards[0])
    if shards[1:]:
        start(job.corpus, "rescore", job.subject)


def _rescore_soon(corpus: Corpus, kind: str, report: Report) -> None:
    if len(scoring.stale_shards(corpus, kind)) > 3:
        rescore_later(corpus, kind)
    else:
        rescore_now(corpus, kind, report)


def train(job: Job, report: Report) -> str:
    message = train_all(job.corpus, report, _rescore_soon)
    unmeasured = job.corpus.versions.filter(live=True, quality__isnull=True, cross_validation__isnull=True)
    if unmeasured.exists() and job.corpus.answers.filter(batch__isnull=False).exists():
        start(job.corpus, "check")
    return message


def learn(job: Job, report: Report) -> str | None:
    """The automatic retrain after a batch of answers."""
    corpus, kind = job.corpus, job.subject
    live = live_version(corpus, kind)
    if live and (live.pinned or live.revision == queue_of(corpus, kind).revision):
        return None
    try:
        retrain(corpus, kind, report, automatic=True)
    except TooFewLabelsError as error:
        return lacking(kind, error)
    rescore_later(corpus, kind)
    return None


def switch(job: Job, report: Report) -> None:
    """Follow a rollback."""
    scoring.refresh_queue(job.corpus, job.subject)
    _rescore_soon(job.corpus, job.subject, report)


def check(job: Job, report: Report) -> None:
    for done, kind in enumerate(KINDS):
        report(_("Predicting each label from the others"), done / len(KINDS))
        check_labels(job.corpus, kind)
