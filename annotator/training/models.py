from django.db import models
from django.db.models import Q

from annotator.corpus.models import Corpus


class VersionManager(models.Manager["Version"]):
    def get_queryset(self) -> models.QuerySet["Version"]:
        return super().get_queryset().defer("data", "words")


class Version(models.Model):
    """A trained model of one kind. `quality` and `cross_validation` are as `quality.measure` gives them."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="versions")
    kind = models.CharField(max_length=9)
    number = models.PositiveIntegerField()
    live = models.BooleanField()
    pinned = models.BooleanField(default=False)  # rolled back to: automatic retraining leaves it in place
    automatic = models.BooleanField()
    method = models.CharField(max_length=8)
    starter = models.BooleanField()
    labels = models.PositiveIntegerField()
    revision = models.BigIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    seconds = models.FloatField()
    tuned = models.JSONField()
    quality = models.JSONField(null=True)
    cross_validation = models.JSONField(null=True)
    words = models.JSONField()
    data = models.BinaryField()

    objects = VersionManager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint("corpus", "kind", "number", name="version_number"),
            models.UniqueConstraint("corpus", "kind", condition=Q(live=True), name="version_one_live"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} model {self.number}"


class WordLabel(models.Model):
    """The latest label of a word counts, so removing it brings back the one before."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="word_labels")
    word = models.CharField(max_length=40)
    slot = models.PositiveSmallIntegerField()  # an index of SLOTS, or UNKNOWN to reject the word
    annotator = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.word
