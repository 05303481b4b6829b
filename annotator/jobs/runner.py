"""Claiming a job, running it, and putting right the jobs of dead workers."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from annotator import db
from annotator.errors import RefusedError, explain
from annotator.jobs.models import BEAT_SECONDS, GIVEN_UP_ON, Job

# Called with the stage, in words, and how much of the whole is done, from 0 to 1.
Report = Callable[[str, float], None]
MOST_ATTEMPTS = 3
_KEPT = 20
logger = logging.getLogger(__name__)


class JobStoppedError(RefusedError):
    """Raised by a job's `Report` once the job is cancelled, gone with its corpus, or another worker's."""


def claim(job_id: int) -> Job | None:
    """None if it is no longer waiting, or must wait for another of its group."""
    try:
        with db.writing():
            waiting = Job.objects.filter(pk=job_id, state=Job.QUEUED)
            claimed = waiting.update(state=Job.RUNNING, attempts=F("attempts") + 1, seen=Now())
            return Job.objects.select_related("corpus").get(pk=job_id) if claimed else None
    except IntegrityError:
        return None


def this_attempt(job: Job) -> QuerySet[Job]:
    """Empty once the job has been handed to another worker."""
    return Job.objects.filter(pk=job.pk, state=Job.RUNNING, attempts=job.attempts)


def _reporter(job: Job, watch: Report | None) -> Report:
    last_stage, last_time = "", 0.0

    def report(stage: str, done: float) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > 0.3:
            last_stage, last_time = stage, time.monotonic()
            if not this_attempt(job).filter(cancelled=False).update(stage=stage, progress=done, seen=Now()):
                raise JobStoppedError(_("Cancelled."))
            if watch:
                watch(stage, done)

    return report


def run(job: Job, watch: Report | None = None) -> None:
    """A job's function takes the job and a `Report`, and returns a message or None.

    A command that runs a job itself can `watch` it. With no worker's heartbeat, its reports show it to be alive.
    """
    with translation.override(job.language):
        try:
            state, message = Job.DONE, import_string(settings.JOBS[job.name])(job, _reporter(job, watch))
        except Exception as error:
            state, message = Job.FAILED, explain(error)
            if message is None and this_attempt(job).filter(cancelled=True).exists():
                message = _("Cancelled.")  # what it worked on was taken away before it could stop
            elif message is None and this_attempt(job).exists():
                logger.exception("Job %d (%s) failed", job.pk, job)
                message = _("Unexpected error: %(error)s") % {"error": repr(error)}
    with db.writing():
        this_attempt(job).update(state=state, progress=1, stage="", message=message or "", seen=Now())
        ended = Job.objects.filter(corpus=job.corpus_id, name=job.name, state__in=[Job.DONE, Job.FAILED])
        Job.objects.filter(pk__in=list(ended.values_list("pk", flat=True)[_KEPT:])).delete()


def recover() -> None:
    """Queue again the jobs whose worker has gone quiet."""
    for job in Job.objects.filter(state=Job.RUNNING, seen__lt=GIVEN_UP_ON):
        still_quiet = this_attempt(job).filter(seen__lt=GIVEN_UP_ON)
        if job.cancelled:
            with translation.override(job.language):
                still_quiet.update(state=Job.FAILED, stage="", message=_("Cancelled."))
        elif job.attempts < MOST_ATTEMPTS:
            still_quiet.update(state=Job.QUEUED, stage="", progress=0)
        else:
            with translation.override(job.language):
                message = _("The worker stopped each time that it ran this. It may have run out of memory.")
            still_quiet.update(state=Job.FAILED, stage="", message=message)


def overdue() -> list[int]:
    """Jobs that have waited while a worker was idle: their message was lost, or came too early."""
    waiting = Job.objects.filter(state=Job.QUEUED, seen__lt=Now() - timedelta(seconds=BEAT_SECONDS))
    ids = list(waiting.order_by("id").values_list("pk", flat=True))
    if ids:
        waiting.update(seen=Now())
    return ids


def part(report: Report, first: float, last: float) -> Report:
    """For a step that fills the bar from `first` to `last`."""
    return lambda stage, done: report(stage, first + (last - first) * done)
