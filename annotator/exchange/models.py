from django.db import models

from annotator.corpus.models import Corpus, Entry, Import


class UploadPart(models.Model):
    """A piece of an uploaded file. It is kept in the database, since workers share no disk."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    file = models.PositiveIntegerField()
    name = models.TextField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class AddedCells(models.Model):
    """The extra cells that an import gave to an earlier one's entry, which go again if it is removed."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="added_cells")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    headings = models.JSONField()

    def __str__(self) -> str:
        return ", ".join(self.headings)


class Shard(models.Model):
    """Some documents of an import, for whichever worker is free to analyze them."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="shards")
    taken = models.BooleanField(default=False)
    done = models.BooleanField(default=False)
    data = models.BinaryField()  # the documents, and once done what was found in them

    def __str__(self) -> str:
        return f"shard {self.pk}"


class Deal(models.Model):
    """One dealing of the train/dev/test split. The latest stands; earlier ones are kept for undoing it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="deals")
    created = models.DateTimeField(auto_now_add=True)
    dealer = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"deal {self.pk}"


class Side(models.Model):
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="sides", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="sides")
    part = models.CharField(max_length=5)

    class Meta:
        constraints = [models.UniqueConstraint("deal", "entry", name="side_once")]

    def __str__(self) -> str:
        return self.part


class Release(models.Model):
    """A frozen snapshot for publishing. It is withdrawn, and its files erased, when a text in it is removed."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="releases", db_index=False)
    name = models.CharField(max_length=64)
    licence = models.CharField(max_length=32)
    with_text = models.BooleanField()
    created = models.DateTimeField(auto_now_add=True)
    withdrawn = models.DateTimeField(null=True)
    entries = models.PositiveIntegerField()
    labels = models.PositiveIntegerField()
    texts = models.ManyToManyField(Entry, related_name="releases")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint("corpus", "name", name="release_name")]

    def __str__(self) -> str:
        return self.name


class ReleasePart(models.Model):
    """A piece of a release's zip."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part {self.pk}"
