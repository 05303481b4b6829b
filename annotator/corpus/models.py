from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Substr
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from learning import task

SENTENCES, DATES = task.SENTENCES.name, task.DATES.name
ANSWERS = {name: each.answer_keys for name, each in task.TASKS.items()}
KINDS = tuple(ANSWERS)
KIND_NAMES = {SENTENCES: _("Sentences"), DATES: _("Dates")}
ANSWER_NAMES = {
    "morning": _("Morning"),
    "daytime": _("Daytime"),
    "evening": _("Evening"),
    "night": _("Night"),
    "unknown": _("Time unknown"),
    "non_event": _("Not an event"),
    "content": _("Content"),
    "metadata": _("Metadata"),
    "not_a_date": _("Not a date"),
}
STARTER, NO_MODEL, STALE = 0, -1, -2
# The columns of `Entry` that count the items of a kind, and those of them which can be tagged.
COUNTED = {SENTENCES: "sentence_count", DATES: "date_count"}
TAGGABLE = {SENTENCES: "body_count", DATES: "date_count"}

validate_corpus_name = RegexValidator(
    r"\A\w(?:[\w .-]{0,62}\w)?\Z",
    _("A corpus name has up to 64 letters and digits, with spaces, dots or hyphens between them."),
)


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(_("Give a time zone by its IANA name, such as Asia/Tokyo."))


def answer_name(kind: str, answer: int | None) -> str | None:
    return None if answer is None else ANSWERS[kind][answer]


class Corpus(models.Model):
    name = models.CharField(max_length=64, unique=True, validators=[validate_corpus_name])
    time_zone = models.CharField(max_length=64, default="Asia/Tokyo", validators=[validate_time_zone])
    is_sample = models.BooleanField(default=False)
    rules = models.TextField(blank=True, max_length=20_000)
    suggestions = models.BooleanField(default=True)
    overlap_percent = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])
    overlap_people = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(2), MaxValueValidator(20)]
    )
    # How it was last trained by hand; automatic retraining does the same.
    method = models.CharField(max_length=32, default="best")
    starter = models.BooleanField(default=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def items_with(self, **few: object) -> "ItemQuerySet":
        """`items.filter` for a condition that names a few ids or entries.

        The `+ 0` keeps SQLite from going through all of the corpus's items by its index, as it otherwise would.
        """
        return Item.objects.alias(own=F("corpus_id") + 0).filter(own=self.pk, **few)

    def seats(self, item_id: int) -> int:
        """How many people should answer an item. Multiplying spreads the overlap evenly over the ids."""
        return self.overlap_people if item_id * 61 % 100 < self.overlap_percent else 1


class Import(models.Model):
    """One upload or one run of `itsugoro import`."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="imports")
    name = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    whole = models.BooleanField(db_default=True, default=True)  # false until an upload's last part is stored
    started = models.BooleanField(default=False)
    removing = models.BooleanField(db_default=False, default=False)
    columns = models.JSONField(default=dict)
    overwrite = models.BooleanField(
        db_default=False, default=False
    )  # whether its rows win against later work
    report = models.JSONField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="entries", db_index=False)
    batch = models.ForeignKey(Import, models.RESTRICT, related_name="entries")
    key = models.TextField()
    given_key = models.TextField()  # `key` without the ~2 that tells texts under one id apart
    digest = models.CharField(max_length=32)
    author = models.TextField()
    published = models.CharField(max_length=40)  # ISO 8601, as a day or a time; empty if unknown
    sentence_count = models.PositiveIntegerField()
    body_count = models.PositiveIntegerField()
    date_count = models.PositiveIntegerField()
    given_split = models.BooleanField()  # its sentences came from a table or an annotator, not the splitter
    # The stamps of the models behind its predictions: a version's id, or one of the constants above.
    sentences_stamp = models.IntegerField()
    dates_stamp = models.IntegerField()
    title = models.TextField()
    url = models.TextField()
    extra = models.JSONField(db_default={}, default=dict)  # its table's other cells, by heading
    text = models.TextField()
    tokens = models.BinaryField()  # int32 ids of `TokenType`, with 0 after each sentence
    layout = models.TextField()  # `learning.document.Layout` as JSON; empty for plain text

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "key", name="entry_key")]
        indexes = [
            models.Index(fields=["corpus", "given_key"], name="entry_given_key"),
            # Covers counting and sampling, which would otherwise read every entry's text.
            models.Index(
                fields=[
                    "corpus",
                    "id",
                    "sentence_count",
                    "body_count",
                    "date_count",
                    "sentences_stamp",
                    "dates_stamp",
                ],
                name="entry_sizes",
            ),
            models.Index(fields=["corpus", "author", "published"], name="entry_author"),
        ]

    def __str__(self) -> str:
        return self.title or self.key


class TokenType(models.Model):
    """One distinct token, as `learning.text.tokens` writes it."""

    line = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("line", name="token_line")]

    def __str__(self) -> str:
        return self.line


class TokenTable(models.Model):
    """The one row that counts what has happened to `TokenType`, so that others can tell what they missed."""

    uses = models.BigIntegerField(default=0)
    sweeps = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.uses} uses, {self.sweeps} sweeps"


UNTAGGABLE = Q(retired=True) | Q(body=False)  # of items


class ItemQuerySet(models.QuerySet["Item"]):
    def with_text(self) -> "ItemQuerySet":
        text = Substr("entry__text", F("start") + 1, F("end") - F("start"))
        return self.annotate(text=text, entry_key=F("entry__key"))


class Item(models.Model):
    """A sentence or a date: a stretch of an entry that can be labelled.

    Both share one table so that the queue, answers, history and review are written once. `label` and
    `predicted` index `ANSWERS[kind]`.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="items", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="items", db_index=False)
    kind = models.CharField(max_length=9, choices=[(kind, kind) for kind in KINDS])
    position = models.PositiveIntegerField(db_default=0)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    body = models.BooleanField(db_default=True)
    retired = models.BooleanField(db_default=False)  # split, joined or corrected; kept for its history

    # What the current answers come to; only `tagging.answers` writes these.
    votes = models.PositiveSmallIntegerField(db_default=0)
    label = models.SmallIntegerField(null=True)
    source = models.TextField(db_default="")
    audit = models.BooleanField(db_default=False)  # drawn at random: measures models, never trains them

    predicted = models.SmallIntegerField(null=True)
    scores = models.BinaryField(null=True)  # a float32 probability for each answer

    # Sentences only: what searches look in.
    folded = models.TextField(db_default="")
    words = models.TextField(db_default="")

    # Sentences only: when it happened if it is an event, by a person's correction or else by the rules.
    day = models.DateField(null=True)  # from 04:00 to 03:59
    minute = models.SmallIntegerField(null=True)  # of the clock, from 0 at midnight
    either_half = models.BooleanField(db_default=False)  # a bare 7時, whose a.m. or p.m. follows the slot
    time_corrected = models.BooleanField(db_default=False)
    day_corrected = models.BooleanField(db_default=False)  # also of a date's `first_day` and `last_day`

    # Dates only. Like dates, such as an archive list, share a `run`.
    pattern = models.TextField(db_default="")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    run = models.IntegerField(null=True)

    objects = ItemQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["entry", "kind", "start"], name="item_order"),
            models.Index(fields=["corpus", "kind", "votes", "label", "audit"], name="item_votes"),
            models.Index(fields=["corpus", "kind"], condition=UNTAGGABLE, name="item_untaggable"),
        ]
        constraints = [models.CheckConstraint(condition=Q(start__lt=F("end")), name="item_has_text")]

    def __str__(self) -> str:
        return f"{self.kind} {self.start}-{self.end}"


class Correction(models.Model):
    """What a person says an event's day or time is, or a date's days. The latest that is not undone stands.

    History is only added to. Values are text, as `corpus.corrections` writes them.
    """

    DAY, TIME, DAYS = "day", "time", "days"

    item = models.ForeignKey(Item, models.CASCADE, related_name="corrections")
    field = models.CharField(max_length=4)
    # Empty says that it cannot be told. Null hands it back to the rules.
    value = models.CharField(max_length=21, null=True)  # noqa: DJ001
    saw = models.CharField(max_length=21)  # the value that its author had in view
    annotator = models.TextField()
    corrected_at = models.DateTimeField(default=timezone.now)
    batch = models.ForeignKey(Import, models.RESTRICT, null=True, related_name="corrections")
    undone_by = models.TextField(blank=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.annotator}: {self.field} {self.value}"
