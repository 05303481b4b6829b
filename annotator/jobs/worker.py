"""The Celery worker, and the heartbeat that shows it and its job to be alive."""

import logging
import os
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from celery import bootsteps
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from annotator import db
from annotator.jobs import broker, runner
from annotator.jobs.models import BEAT_SECONDS, GIVEN_UP_ON, RESTED, Job, Worker
from annotator.jobs.start import send

_REST_AFTER = 10  # idle seconds
# These spend hours waiting for another server, so each gets a thread, and retraining goes on meanwhile.
_RUN_ASIDE = {"suggest"}
logger = logging.getLogger(__name__)


class _Listening(bootsteps.StartStopStep):
    """Celery starts this once it is listening to the broker, and stops it when it loses the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    now: bool | None = None  # None until the first connection

    def start(self, parent: Any) -> None:
        _Listening.now = True

    def stop(self, parent: Any) -> None:
        _Listening.now = False


@contextmanager
def _surviving_the_database(job_id: int) -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.warning("Job %d will run again, since its state could not be saved: %s", job_id, error)


class WorkerLoop:
    """Runs jobs that compute one at a time. Celery's solo pool works on Windows, and lets a job start processes.

    Python keeps the memory that training took. So a `replaceable` worker ends once it is idle again.
    """

    def __init__(self, name: str, replaceable: bool) -> None:
        self._name, self._replaceable = name, replaceable
        self._job: Job | None = None
        self._aside: list[Job] = []
        self._working = threading.Lock()
        self._last_job_ended: float | None = None

    def _run(self, job_id: int) -> None:
        with self._working, _surviving_the_database(job_id):
            close_old_connections()
            try:
                job = runner.claim(job_id)
                if job and job.name in _RUN_ASIDE:
                    self._aside.append(job)
                    threading.Thread(target=self._run_aside, args=[job], daemon=True).start()
                elif job:
                    self._job = job
                    runner.run(job)
            finally:
                self._job, self._last_job_ended = None, time.monotonic()

    def _run_aside(self, job: Job) -> None:
        try:
            with _surviving_the_database(job.pk):
                runner.run(job)
        finally:
            self._aside.remove(job)
            connection.close()

    def _in_hand(self) -> list[Job]:
        return [job for job in (self._job, *self._aside) if job]

    def _beat(self) -> None:
        job = self._job
        with db.writing():
            Worker.objects.filter(seen__lt=GIVEN_UP_ON).delete()
            if _Listening.now:
                Worker(name=self._name, seen=Now()).save()
            elif _Listening.now is False:  # not at the start, when the row is that of the worker we replace
                Worker.objects.filter(name=self._name).delete()
            for held in self._in_hand():
                runner.this_attempt(held).update(seen=Now())
            runner.recover()
        if job is None:
            for job_id in runner.overdue() if _Listening.now else []:
                send(job_id)
            broker.prune()
            self._rest_if_idle()

    def _rest_if_idle(self) -> None:
        idle = self._last_job_ended and time.monotonic() - self._last_job_ended > _REST_AFTER
        if idle and self._replaceable and self._working.acquire(blocking=False):
            if not self._aside:
                os._exit(RESTED)
            self._working.release()

    def _keep_beating(self) -> None:
        while True:
            try:
                close_old_connections()
                self._beat()
            except Error as error:
                logger.warning("The worker cannot reach the database: %s", error)
            time.sleep(BEAT_SECONDS)

    def sign_off(self) -> None:
        """Hand back the jobs in hand, so that the next worker need not wait to be sure of our death."""
        with suppress(Error):
            Worker.objects.filter(name=self._name).delete()
            for job in self._in_hand():
                mine = runner.this_attempt(job).filter(cancelled=False)
                mine.update(state=Job.QUEUED, attempts=job.attempts - 1)

    def work(self) -> None:
        warnings.simplefilter("ignore", SecurityWarning)  # about pickles run as root; our messages are JSON
        for name in settings.JOBS.keys() - _RUN_ASIDE:
            import_string(settings.JOBS[name])  # now, not while someone waits

        @broker.app.task(name=broker.TASK)
        def run(job_id: int) -> None:
            self._run(job_id)

        broker.app.steps["consumer"].add(_Listening)
        threading.Thread(target=self._keep_beating, daemon=True).start()
        broker.app.Worker(
            pool="solo",
            concurrency=1,
            quiet=True,
            loglevel="WARNING",
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        ).start()
        self.sign_off()
