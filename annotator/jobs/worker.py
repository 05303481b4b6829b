"""The Celery worker, and the heartbeat that shows it and its job to be alive."""

import logging
import os
import socket
import threading
import time
import warnings
from contextlib import suppress

from celery.exceptions import SecurityWarning
from django.db import Error, close_old_connections
from django.db.models.functions import Now

from annotator import db
from annotator.jobs import broker, runner
from annotator.jobs.models import BEAT_SECONDS, GIVEN_UP_ON, Job, Worker
from annotator.jobs.start import send

logger = logging.getLogger(__name__)
_NAME = f"{socket.gethostname()} {os.getpid()}"
_current: Job | None = None


@broker.app.task(name=broker.TASK)
def _run(job_id: int) -> None:
    global _current
    close_old_connections()
    try:
        _current = runner.claim(job_id)
        if _current:
            runner.run(_current)
    except Error as error:
        logger.warning("Job %d will run again, since its state could not be saved: %s", job_id, error)
    finally:
        _current = None


def _beat() -> None:
    job = _current
    with db.writing():
        Worker.objects.filter(seen__lt=GIVEN_UP_ON).delete()
        Worker(name=_NAME, seen=Now()).save()
        if job:
            runner.this_attempt(job).update(seen=Now())
        runner.recover()
    if job is None:
        for job_id in runner.overdue():
            send(job_id)
        broker.prune()


def _keep_beating() -> None:
    while True:
        try:
            close_old_connections()
            _beat()
        except Error as error:
            logger.warning("The worker cannot reach the database: %s", error)
        time.sleep(BEAT_SECONDS)


def sign_off() -> None:
    """Hand back the job in hand, so that the next worker need not wait to be sure of our death."""
    with suppress(Error):
        Worker.objects.filter(name=_NAME).delete()
        if job := _current:
            runner.this_attempt(job).update(state=Job.QUEUED, attempts=job.attempts - 1)


def work() -> None:
    """Run jobs one at a time until stopped. The solo pool works on Windows and lets a job start processes."""
    warnings.simplefilter("ignore", SecurityWarning)  # about pickles run as root; our messages are JSON
    threading.Thread(target=_keep_beating, daemon=True).start()
    broker.app.Worker(
        pool="solo",
        concurrency=1,
        quiet=True,
        loglevel="WARNING",
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    ).start()
    sign_off()
