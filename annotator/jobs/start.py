"""Starting a job by name."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import transaction
from django.utils.translation import get_language

from annotator import db
from annotator.corpus.models import Corpus
from annotator.jobs.models import Job

_GROUPS = {"train": "models", "learn": "models", "import": "entries", "remove": "entries"}
_sender = ThreadPoolExecutor(1)  # a slow or absent broker must not hold up a request
logger = logging.getLogger(__name__)


def start(corpus: Corpus, name: str, subject: object = "") -> Job:
    """Requests that pile up become one run: a like job that is still waiting is returned instead."""
    with db.writing():
        db.lock_row(corpus)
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


def send(job_id: int) -> None:
    from annotator.jobs.broker import TASK, app

    try:
        app.send_task(TASK, [job_id], retry=False)
    except Exception as error:
        logger.warning("Job %d could not be sent, and will be sent again: %s", job_id, error)
