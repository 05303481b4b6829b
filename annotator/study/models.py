from django.db import models

from annotator.corpus.models import Corpus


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
