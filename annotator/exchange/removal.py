"""Removing entries and imports, and saying first what would go with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KINDS, Corpus, Entry, Import, Item
from annotator.corpus.selection import entries_up_to
from annotator.jobs.runner import Report
from annotator.tagging import queue
from annotator.tagging.answers import standing, store_verdicts
from annotator.tagging.models import Answer

_AT_ONCE = 1000


class Loss(NamedTuple):
    """`labels` counts current answers, and `tagged` those of them that were given here, not imported."""

    entries: int
    labels: int
    tagged: int


def loss_of_import(batch: Import) -> Loss:
    answers = batch.corpus.answers.filter(Q(batch=batch) | Q(item__entry__batch=batch), current=True)
    return Loss(batch.entries.count(), answers.count(), answers.filter(batch=None).count())


@contextmanager
def _changing_labels(corpus: Corpus) -> Iterator[None]:
    with db.writing():
        queues = [queue.lock(corpus, kind) for kind in KINDS]
        yield
        for locked in queues:
            queue.count_changes(locked, 1, learn=False)


def remove_entries(corpus: Corpus, entry_ids: list[int]) -> None:
    with _changing_labels(corpus):
        Item.objects.filter(entry__in=entry_ids).only("pk").delete()
        Entry.objects.filter(pk__in=entry_ids).only("pk").delete()


def _remove_answers(batch: Import, item_ids: list[int]) -> None:
    """What the import's labels had replaced stands again."""
    with _changing_labels(batch.corpus):
        batch.answers.filter(item__in=item_ids).delete()
        history = Answer.objects.filter(item__in=item_ids, item__retired=False).order_by("id")
        latest = {(a.item_id, a.annotator, a.settles): a for a in history}
        Answer.objects.filter(pk__in=[a.pk for a in latest.values() if a.value is not None]).update(
            current=True
        )
        current = standing(item_ids)
        store_verdicts({item_id: current[item_id] for item_id in item_ids})


def remove_import(batch: Import, report: Report = lambda stage, done: None) -> None:
    groups = list(entries_up_to(batch.entries.values_list("id", "sentence_count"), _AT_ONCE))
    for done, group in enumerate(groups):
        report(_("Removing entries"), done / len(groups))
        remove_entries(batch.corpus, group)
    for item_ids in db.chunks(set(batch.answers.values_list("item_id", flat=True)), _AT_ONCE):
        _remove_answers(batch, item_ids)
    batch.delete()


def remove_corpus(corpus: Corpus) -> None:
    for batch in corpus.imports.order_by("id"):
        remove_import(batch)
    corpus.delete()
