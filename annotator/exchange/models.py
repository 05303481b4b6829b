from django.db import models

from annotator.corpus.models import Entry, Import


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
