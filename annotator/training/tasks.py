"""The jobs that train, refit, rescore and check."""

from django.utils.translation import gettext as _

from annotator.corpus.models import KINDS, Corpus
from annotator.jobs.models import Job, live_workers
from annotator.jobs.runner import Report
from annotator.jobs.start import start
from annotator.tagging.queue import queue_of
from annotator.training import scoring
from annotator.training.checking import check_labels
from annotator.training.learners import live_scorer
from annotator.training.measuring import remeasure
from annotator.training.quality import HeldOut
from annotator.training.refit import mark_unreadable, refit
from annotator.training.retrain import lacking, retrain_automatically, train_all
from annotator.training.versions import Recipe, live_version
from learning.labels import TooFewLabelsError


def rescore_now(corpus: Corpus, kind: str, report: Report) -> None:
    live_scorer(corpus, kind)  # if it has to be fitted again, all its entries become stale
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


def _cross_validate_if_need_be(corpus: Corpus) -> None:
    unmeasured = corpus.versions.filter(live=True, automatic=False, cross_validation__isnull=True)
    if corpus.answers.filter(batch__isnull=False, item__kind__in=unmeasured.values("kind")).exists():
        start(corpus, "check")


def train(job: Job, report: Report) -> str:
    """The subject is from `versions.start_training`, or empty to train as before."""
    recipe, force = None, False
    if job.subject:
        method, *options = job.subject.split()
        starter, force = (option == "1" for option in options)
        recipe = Recipe(method, starter)
    message = train_all(job.corpus, report, _rescore_soon, recipe, force)
    _cross_validate_if_need_be(job.corpus)
    return message


def learn(job: Job, report: Report) -> str | None:
    """The automatic retrain after a batch of answers."""
    corpus, kind = job.corpus, job.subject
    versions = corpus.versions.filter(kind=kind)
    if versions.filter(pinned=True).exists():
        remeasure(HeldOut(corpus, kind))
    elif not versions.filter(revision=queue_of(corpus, kind).revision).exists():
        try:
            retrain_automatically(corpus, kind, report)
        except TooFewLabelsError as error:
            return lacking(kind, error)
        rescore_later(corpus, kind)
    return None


def switch(job: Job, report: Report) -> None:
    """Follow a change of the live model that was not a retrain."""
    corpus, kind = job.corpus, job.subject
    scoring.refresh_queue(corpus, kind)
    _rescore_soon(corpus, kind, report)
    remeasure(HeldOut(corpus, kind))
    _cross_validate_if_need_be(corpus)
    if not live_version(corpus, kind):
        start(corpus, "learn", kind)


def refit_next(job: Job, report: Report) -> None:
    """Fit one version again, the live ones first, then go to the back of the line."""
    waiting = job.corpus.versions.filter(ready=False).order_by("-live", "-id")
    if version := waiting.first():
        report(_("Training"), 1 / (waiting.count() + 1))
        refit(version)
    if waiting.exists():
        start(job.corpus, "refit")


def catch_up() -> None:
    """Start whatever an upgrade, a restored backup or a failed job has left to do. A worker begins with this."""
    for corpus in Corpus.objects.all():
        mark_unreadable(corpus)
        if corpus.versions.filter(ready=False).exists():
            start(corpus, "refit")
        if (
            not corpus.jobs.filter(state__in=[Job.QUEUED, Job.RUNNING])
            .exclude(name__in=["refit", "suggest", "evaluate", "release"])
            .exists()
        ):
            for kind in KINDS:
                if scoring.stale_shards(corpus, kind):
                    start(corpus, "switch", kind)


def check(job: Job, report: Report) -> None:
    for done, kind in enumerate(KINDS):
        report(_("Predicting each label from the others"), done / len(KINDS))
        check_labels(job.corpus, kind)
