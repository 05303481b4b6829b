from django.db import models
from django.db.models import Q

from annotator.corpus.models import Corpus, Entry, Item

LONGEST_NAME = 100


class SuggestionSet(models.Model):
    """One outside model's answers for one kind of item. Each of the three uses has at most one set of a kind."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="suggestion_sets")
    kind = models.CharField(max_length=9)
    name = models.CharField(max_length=LONGEST_NAME)
    model = models.TextField(default="")  # its name at the endpoint; empty if the answers came in files
    created = models.DateTimeField(auto_now_add=True)

    shown = models.BooleanField(default=False)  # as the suggestion while tagging
    disputes = models.BooleanField(default=False)  # the queue asks first where it disagrees with our model
    stands = models.BooleanField(default=False)  # as the corpus's predictions

    class Meta:
        ordering = ["name", "-kind"]
        constraints = [
            models.UniqueConstraint("corpus", "kind", "name", name="set_name"),
            models.UniqueConstraint("corpus", "kind", condition=Q(shown=True), name="set_one_shown"),
            models.UniqueConstraint("corpus", "kind", condition=Q(disputes=True), name="set_one_disputes"),
            models.UniqueConstraint("corpus", "kind", condition=Q(stands=True), name="set_one_stands"),
        ]

    def __str__(self) -> str:
        return self.name


class Suggestion(models.Model):
    """While it is `in_place`, its item's `predicted` and `scores` are its own, and our model's are kept here."""

    set = models.ForeignKey(SuggestionSet, models.CASCADE, related_name="suggestions", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="suggestions", db_index=False)
    answer = models.SmallIntegerField()
    probability = models.FloatField(null=True)  # of that answer
    scores = models.BinaryField(null=True)  # as `Item.scores`

    in_place = models.BooleanField(db_default=False)
    our_answer = models.SmallIntegerField(null=True)
    our_scores = models.BinaryField(null=True)

    class Meta:
        indexes = [models.Index(fields=["set", "in_place", "item"], name="suggestion_of_set")]
        constraints = [
            models.UniqueConstraint("item", "set", name="suggestion_once"),
            models.UniqueConstraint("item", condition=Q(in_place=True), name="suggestion_one_in_place"),
        ]

    def __str__(self) -> str:
        return f"{self.set_id} on {self.item_id}"


class Run(models.Model):
    """What an admin last agreed to send for a set: these entries, in this order, to this address."""

    set = models.OneToOneField(SuggestionSet, models.CASCADE, related_name="run")
    address = models.TextField()
    entry_ids = models.JSONField()

    def __str__(self) -> str:
        return self.address


class Failure(models.Model):
    """An entry for which the endpoint's last reply could not be used."""

    set = models.ForeignKey(SuggestionSet, models.CASCADE, related_name="failures", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    cause = models.CharField(max_length=16)
    detail = models.TextField(default="")  # the endpoint's own words

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("set", "entry", name="failure_once")]

    def __str__(self) -> str:
        return self.cause
