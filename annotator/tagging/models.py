from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.lookups import Exact

from annotator.corpus.models import Corpus, Entry, Import, Item

TAGGED = "tagged"  # the source of every answer that was not imported
OPEN_QUEUE = (
    0  # stands for the round that every corpus starts with, whose answers and tickets have no `round`
)


class Guide(models.Model):
    """One version of a corpus's house rules. Until they first change, version 1 is `Corpus.rules` and has no row."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="guides", db_index=False)
    number = models.PositiveIntegerField()
    rules = models.TextField()
    author = models.TextField()
    created = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("corpus", "number", name="guide_once")]

    def __str__(self) -> str:
        return f"version {self.number}"


class Round(models.Model):
    """A named set of items, each to be answered by `seats` of its people."""

    RANDOM, SEARCH, WRITERS, MODEL, AGAIN = SOURCES = "random", "search", "writers", "model", "again"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="rounds")
    kind = models.CharField(max_length=9)
    name = models.CharField(max_length=100)
    source = models.CharField(max_length=9)  # how its items were chosen
    chosen_by = models.TextField()  # the search, the writers or the earlier round, in words
    seats = models.PositiveSmallIntegerField()
    blind = models.BooleanField()  # while it is open
    guide = models.PositiveIntegerField()  # the version that it began under
    created = models.DateTimeField(auto_now_add=True)
    closed = models.DateTimeField(null=True)
    removed = models.BooleanField(default=False)  # closed and off the lists, until it is brought back

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Participant(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="participants", db_index=False)
    annotator = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("round", "annotator", name="participant_once")]

    def __str__(self) -> str:
        return self.annotator


class Place(models.Model):
    """An item's place in a round. An item may be in many rounds, but in only one that is open."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="places")
    rank = models.IntegerField()
    audit = models.BooleanField()
    open = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint("round", "item", name="place_once"),
            models.UniqueConstraint("item", condition=Q(open=True), name="place_one_open"),
        ]

    def __str__(self) -> str:
        return f"rank {self.rank}"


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
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="answers", db_index=False)
    guide = models.PositiveIntegerField(null=True)  # the version that it was given under, if that is known
    reason = models.TextField(db_default="")  # why a reviewer settled as they did

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "annotator", "current"], name="answer_by"),
            models.Index(fields=["round"], condition=Q(round__isnull=False), name="answer_in_round"),
        ]
        constraints = [
            models.UniqueConstraint(
                "item", "annotator", "settles", condition=Q(current=True), name="answer_one_current"
            ),
            models.UniqueConstraint("item", "annotator", "key", name="answer_once"),
            models.CheckConstraint(condition=Q(value__range=(0, 5)) | Q(value=None), name="answer_value"),
        ]

    def __str__(self) -> str:
        return f"{self.annotator}: {self.value}"


class GoldQuerySet(models.QuerySet["Gold"]):
    def in_force(self) -> "GoldQuerySet":
        return self.filter(removed=False, value=F("item__label"))


class Gold(models.Model):
    """A label that people are taught and checked by. It lapses while the item's label is not `value`."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="gold")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="gold")
    value = models.SmallIntegerField()
    explanation = models.TextField()
    marked_by = models.TextField()
    marked_at = models.DateTimeField()
    removed = models.BooleanField(default=False)  # keeps the explanation, in case it is marked again

    objects = GoldQuerySet.as_manager()

    def __str__(self) -> str:
        return f"gold {self.value}"


class GoldAnswerQuerySet(models.QuerySet["GoldAnswer"]):
    def scored(self) -> "GoldAnswerQuerySet":
        """The standing answers to gold in force, each with `right`. What was practised on is no check."""
        practised = GoldAnswer.objects.filter(
            item=OuterRef("item"), annotator=OuterRef("annotator"), practice=True
        )
        return self.filter(
            Q(practice=True) | ~Exists(practised),
            current=True,
            item__gold__removed=False,
            item__gold__value=F("item__label"),
        ).annotate(right=Exact(F("value"), F("item__label")))


class GoldAnswer(models.Model):
    """An answer to gold. Labels, models, agreement and exports are made from `Answer`, so none can see these.

    A row with no `key` and no `value` records that the item was dealt to the person, in that round.
    """

    item = models.ForeignKey(Item, models.CASCADE, related_name="gold_answers", db_index=False)
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="gold_answers")
    annotator = models.TextField()
    value = models.SmallIntegerField(null=True)
    current = models.BooleanField()
    practice = models.BooleanField()  # given with feedback, as against unmarked among other items
    suggestion = models.SmallIntegerField(null=True)
    seconds = models.FloatField(null=True)
    answered_at = models.DateTimeField()
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="gold_answers")

    objects = GoldAnswerQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["item", "annotator"], name="gold_answer_by")]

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
    guide = models.PositiveIntegerField(db_default=1)  # the current version, to be noted on each answer
    closed = models.BooleanField(db_default=False)  # only rounds hand out items
    gold_percent = models.PositiveSmallIntegerField(db_default=0)  # of the items handed to annotators
    practice = models.PositiveSmallIntegerField(db_default=10)  # how many gold items a newcomer practises on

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
    # A round's ranks are below zero, so that reordering the open queue leaves them alone.
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="tickets", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["queue", "round", "rank"], name="ticket_order")]

    def __str__(self) -> str:
        return f"rank {self.rank}"


class Lease(models.Model):
    """One of an item's seats, held for an annotator. A skipped one holds nothing and never expires."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="leases", db_index=False)
    queue = models.ForeignKey(Queue, models.CASCADE, related_name="leases", db_index=False)
    annotator = models.TextField()
    skipped = models.BooleanField()
    expires = models.FloatField()  # Unix time
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="leases", db_index=False)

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
