from django.db import models

from annotator.corpus.models import Corpus
from annotator.exchange.models import Deal
from annotator.jobs.models import Job


class BulkSettlement(models.Model):
    """Clear majorities that were settled in one go. Their settlements carry `key`, so that all can be undone."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="bulk_settlements")
    kind = models.CharField(max_length=9)
    key = models.CharField(max_length=64, unique=True)
    annotator = models.TextField()
    count = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    undone_by = models.TextField(blank=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.count} by {self.annotator}"


class Evaluation(models.Model):
    """The last scores on one side of the split, from training on its train."""

    PARTS = ("test", "dev")

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="evaluations", db_index=False)
    part = models.CharField(max_length=5)
    deal = models.ForeignKey(Deal, models.SET_NULL, null=True, related_name="+")  # null once it is undone
    measured = models.DateTimeField()  # when it began to read the labels
    revisions = models.JSONField()  # of each kind's queue at that time
    results = models.JSONField()  # a `publishing.evaluation.Result` for each kind

    class Meta:
        ordering = ["-measured"]
        constraints = [models.UniqueConstraint("corpus", "part", name="evaluation_once")]

    def __str__(self) -> str:
        return f"on {self.part}"


class ReleaseOrder(models.Model):
    """What a job is to release. It goes with the job's row."""

    job = models.OneToOneField(Job, models.CASCADE, related_name="release_order")
    name = models.CharField(max_length=64)
    licence = models.CharField(max_length=32)
    with_text = models.BooleanField()

    def __str__(self) -> str:
        return self.name
