from django.db import models

from annotator.corpus.models import Corpus


class Block(models.Model):
    """Where each token stands in a run of a corpus's entries, a few thousand sentences in all.

    A place counts through the entries' `tokens` laid end to end, so the places of type 0 end the sentences.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="blocks", db_index=False)
    first_entry = models.BigIntegerField()
    last_entry = models.BigIntegerField()
    size = models.PositiveIntegerField()  # in sentences
    revision = models.BigIntegerField()  # drawn anew at each change, so that processes can keep copies
    entries = models.JSONField()  # for each: id, number of sentences, writer, posting day and extra cells
    types = models.BinaryField()  # int32 pairs: a `TokenType`, ascending, and how many places it has
    data = models.BinaryField()  # int32 places, type by type

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "first_entry", name="block_start")]

    def __str__(self) -> str:
        return f"entries {self.first_entry}-{self.last_entry}"


class BlockSentences(models.Model):
    """A block's predictions and days. It stands apart because every retrain rewrites it."""

    block = models.OneToOneField(Block, models.CASCADE, related_name="sentences")
    revision = models.BigIntegerField()
    data = models.BinaryField()  # an array of `indexing.SENTENCE`, in reading order
    dates = models.BinaryField(default=b"")  # an array of `indexing.DATE`

    def __str__(self) -> str:
        return f"sentences of block {self.block_id}"
