from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from annotator.corpus.models import Corpus

BEAT_SECONDS = 2
RESTED = 75  # the exit code of a worker that wants a fresh one in its place
# Times come from the database, so that workers' clocks need not agree.
GIVEN_UP_ON = Now() - timedelta(seconds=20)


class Job(models.Model):
    """The truth about a piece of background work. A Celery message carries only its id."""

    QUEUED, RUNNING, DONE, FAILED = STATES = ("queued", "running", "done", "failed")

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="jobs")
    name = models.CharField(max_length=16)  # a key of settings.JOBS
    subject = models.CharField(max_length=32)  # what it works on, such as an import's id
    group = models.CharField(max_length=48)  # a corpus runs one job of a group at a time
    language = models.CharField(max_length=8)  # for its messages
    state = models.CharField(max_length=8, default=QUEUED, choices=[(state, state) for state in STATES])
    stage = models.TextField(default="")
    progress = models.FloatField(default=0)
    message = models.TextField(default="")  # what came of it, or why it failed
    attempts = models.PositiveSmallIntegerField(default=0)
    cancelled = models.BooleanField(
        default=False, db_default=False
    )  # if it is running, it stops when it next reports
    created = models.DateTimeField(auto_now_add=True)
    seen = models.DateTimeField(db_default=Now())  # when it was last sent, or last known to be running

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint("corpus", "group", condition=Q(state="running"), name="job_runs_alone")
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.subject}"

    @property
    def pending(self) -> bool:
        return self.state in (self.QUEUED, self.RUNNING)


class Worker(models.Model):
    name = models.TextField(primary_key=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


def live_workers() -> int:
    return Worker.objects.filter(seen__gt=GIVEN_UP_ON).count()
