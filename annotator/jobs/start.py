"""Starting a job by name, and cancelling it."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import Corpus
from annotator.errors import RefusedError
from annotator.jobs.models import GIVEN_UP_ON, Job

_GROUPS = {"train": "models", "learn": "models", "refit": "models", "import": "entries", "remove": "entries"}
_PATIENCE = 30  # seconds to wait for a cancelled job to stop
_sender = ThreadPoolExecutor(1)  # a slow or absent broker must not hold up a request
logger = logging.getLogger(__name__)


def start(corpus: Corpus, name: str, subject: object = "") -> Job:
    """Requests that pile up become one run: a like job that is still waiting is returned instead."""
    with db.writing():
        db.lock_row(corpus)
        if not Corpus.objects.filter(pk=corpus.pk).exists():
            raise RefusedError(_("There is no such corpus."))
        waiting = corpus.jobs.filter(name=name, subject=str(subject), state=Job.QUEUED).first()
        job = waiting or corpus.jobs.create(
            name=name,
            subject=str(subject),
            group=_GROUPS.get(name, f"{name} {subject}"),
            language=get_language() or "en",
        )
        if not waiting:
            transaction.on_commit(lambda: _sender.submit(send, job.pk))
    return job


def cancel(jobs: QuerySet[Job], wait: bool = False) -> None:
    """A running job keeps its group until it has stopped. To `wait` for that, be outside any transaction."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        with db.writing():
            jobs.filter(state=Job.QUEUED).update(cancelled=True, state=Job.FAILED, message=_("Cancelled."))
            running = jobs.filter(state=Job.RUNNING)
            running.update(cancelled=True)
            alive = running.filter(seen__gt=GIVEN_UP_ON).exists()
        if not (wait and alive) or time.monotonic() > deadline:
            return
        time.sleep(0.1)  # then again, since a job can start others as it ends


def send(job_id: int) -> None:
    from annotator.jobs.broker import TASK, app

    try:
        app.send_task(TASK, [job_id], retry=False)
    except Exception as error:
        logger.warning("Job %d could not be sent, and will be sent again: %s", job_id, error)
