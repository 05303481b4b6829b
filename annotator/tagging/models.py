from django.db import models
from django.db.models import Q

from annotator.corpus.models import Corpus, Entry, Import, Item

TAGGED = "tagged"  # the source of every answer that was not imported


class Answer(models.Model):
    """History is only added to. `current` marks each annotator's standing answer to an item."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="answers")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="answers", db_index=False)
    annotator = models.TextField()
    value = models.SmallIntegerField(null=True)  # an index of ANSWERS[item.kind]; null takes an answer back
    settles = models.BooleanField()  # a reviewer's decision, which outweighs the other answers
    current = models.BooleanField()
    blind = models.BooleanField(db_default=True)  # given with nobody else's answer in view
    suggestion = models.SmallIntegerField(null=True)  # what was suggested, if anything was
    seconds = models.FloatField(null=True)
    answered_at = models.DateTimeField()
    source = models.TextField()
    batch = models.ForeignKey(Import, models.RESTRICT, null=True, related_name="answers")
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001  (the sender's, so that a resend adds nothing)

    class Meta:
        indexes = [models.Index(fields=["corpus", "annotator", "current"], name="answer_by")]
        constraints = [
            models.UniqueConstraint(
                "item", "annotator", "settles", condition=Q(current=True), name="answer_one_current"
            ),
            models.UniqueConstraint("item", "annotator", "key", name="answer_once"),
            models.CheckConstraint(condition=Q(value__range=(0, 5)) | Q(value=None), name="answer_value"),
        ]

    def __str__(self) -> str:
        return f"{self.annotator}: {self.value}"


class Edit(models.Model):
    """A change to where an entry's sentences or dates lie: `made` items in place of `removed` ones.

    No item is deleted, only retired with its answers, so that an edit can be undone.
    """

    SPLIT, JOIN, MARK = "split", "join", "mark"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="edits")
    kind = models.CharField(max_length=9)
    action = models.CharField(max_length=9)
    removed = models.JSONField()  # ids of items, in reading order
    made = models.JSONField()
    annotator = models.TextField()
    edited_at = models.DateTimeField(auto_now_add=True)
    batch = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="edits")
    undone_by = models.TextField(blank=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.action} by {self.annotator}"


class Queue(models.Model):
    """Counters for one kind of item. Whoever writes its answers, tickets, leases or predictions locks this first."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="queues")
    kind = models.CharField(max_length=9)
    revision = models.BigIntegerField(db_default=0)  # how many times a label has changed
    learned = models.BigIntegerField(db_default=0)  # the revision at which retraining was last asked for
    checked = models.BigIntegerField(null=True)  # the revision that the suspects were found at
    check_problem = models.TextField(db_default="")  # a code for why the last check could not run
    edition = models.BigIntegerField(db_default=0)  # how many times a model has reordered the queue

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "kind", name="queue_once")]

    def __str__(self) -> str:
        return self.kind


class Ticket(models.Model):
    """An item's place in the queue, until it has `seats` answers. Low ranks go first."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="ticket")
    queue = models.ForeignKey(Queue, models.CASCADE, related_name="tickets", db_index=False)
    rank = models.IntegerField()
    seats = models.PositiveSmallIntegerField()
    audit = models.BooleanField()
    reason = models.TextField()  # why the model suggests what it does, as JSON; may be empty

    class Meta:
        indexes = [models.Index(fields=["queue", "rank"], name="ticket_order")]

    def __str__(self) -> str:
        return f"rank {self.rank}"


class Lease(models.Model):
    """One of an item's seats, held for an annotator. A skipped one holds nothing and never expires."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="leases", db_index=False)
    queue = models.ForeignKey(Queue, models.CASCADE, related_name="leases", db_index=False)
    annotator = models.TextField()
    skipped = models.BooleanField()
    expires = models.FloatField()  # Unix time

    class Meta:
        indexes = [models.Index(fields=["queue", "skipped", "annotator"], name="lease_holder")]
        constraints = [models.UniqueConstraint("item", "annotator", name="lease_once")]

    def __str__(self) -> str:
        return self.annotator


class Flag(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="flags")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="flags")
    annotator = models.TextField()
    note = models.TextField(max_length=2000)
    created = models.DateTimeField(auto_now_add=True)
    open = models.BooleanField(default=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.note


class Suspect(models.Model):
    """A label that a model which never saw it disputes. It is dropped when the item gets another answer."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="suspect")
    queue = models.ForeignKey(Queue, models.CASCADE, related_name="suspects")
    predicted = models.SmallIntegerField()
    score = models.FloatField()

    def __str__(self) -> str:
        return f"score {self.score}"
