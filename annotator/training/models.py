from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotator.corpus.models import Corpus


class VersionManager(models.Manager["Version"]):
    def get_queryset(self) -> models.QuerySet["Version"]:
        return super().get_queryset().defer("data", "words", "guesses")


class Version(models.Model):
    """A trained model of one kind, with all that was learned or measured with it.

    Its labels are what the answers up to `last_answer` come to, so it can always be fitted again.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="versions")
    kind = models.CharField(max_length=9)
    number = models.PositiveIntegerField()
    live = models.BooleanField()
    pinned = models.BooleanField(default=False)  # rolled back to: automatic retraining leaves it in place
    # Held back for being clearly worse than the version of this number, or than the starter (0).
    worse_than = models.PositiveIntegerField(null=True)
    ready = models.BooleanField(default=True)  # false while it waits to be fitted again
    automatic = models.BooleanField()
    method = models.CharField(max_length=8)
    starter = models.BooleanField()
    labels = models.PositiveIntegerField()
    revision = models.BigIntegerField()
    last_answer = models.BigIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)
    fitted = models.DateTimeField(default=timezone.now)  # when `data` last changed
    seconds = models.FloatField()
    tuned = models.JSONField()
    guesses = models.JSONField(default=dict)  # its prediction for each held-out item, by the item's id
    cross_validation = models.JSONField(null=True)  # as `quality.measure` gives it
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
