from django.db import models

from annotator.corpus.models import Import


class UploadPart(models.Model):
    """A piece of an uploaded file. It is kept in the database, since workers share no disk."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    file = models.PositiveIntegerField()
    name = models.TextField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Shard(models.Model):
    """Some documents of an import, for whichever worker is free to analyze them."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="shards")
    taken = models.BooleanField(default=False)
    done = models.BooleanField(default=False)
    data = models.BinaryField()  # the documents, and once done what was found in them

    def __str__(self) -> str:
        return f"shard {self.pk}"
