"""Removing entries and imports, and saying first what would go with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus import sql
from annotator.corpus.models import KINDS, Corpus, Correction, Entry, Import, Item
from annotator.corpus.selection import entries_up_to
from annotator.corpus.tokens import sweep_tokens
from annotator.exchange.extra_cells import take_cells_back
from annotator.jobs.models import Job
from annotator.jobs.runner import Report
from annotator.jobs.start import cancel, start
from annotator.search import indexing
from annotator.tagging import corrections, queue
from annotator.tagging.answers import stand_again
from annotator.tagging.edits import reverse_import
from annotator.training.versions import forget

_AT_ONCE = 1000


class Loss(NamedTuple):
    """`labels` counts current answers, and `tagged` those of them that were given here, not imported.

    `releases` names those that hold a text of the entries, and are withdrawn.
    """

    entries: int
    labels: int
    tagged: int
    corrections: int
    releases: list[str]


def loss_of_import(batch: Import) -> Loss:
    answers = batch.corpus.answers.filter(Q(batch=batch) | Q(item__entry__batch=batch), current=True)
    corrected = Correction.objects.filter(Q(batch=batch) | Q(item__entry__batch=batch), undone_at=None)
    counts = answers.aggregate(labels=Count("*"), tagged=Count("pk", filter=Q(batch=None)))
    days = corrected.values("item", "field").distinct().count()
    releases = batch.corpus.releases.filter(texts__batch=batch).distinct()
    return Loss(
        batch.entries.count(),
        counts["labels"],
        counts["tagged"],
        days,
        [release.name for release in releases],
    )


@contextmanager
def _holding_queues(corpus: Corpus) -> Iterator[list[queue.Locked]]:
    with db.writing():
        yield [queue.lock(corpus, kind) for kind in KINDS]


@contextmanager
def _unlearning(corpus: Corpus, since: datetime) -> Iterator[None]:
    """A transaction that deletes what came in at `since`, and all that models have learned from it."""
    with _holding_queues(corpus) as queues:
        yield
        for locked in queues:
            queue.count_changes(locked, 1, learn=False)
        forget(corpus, since)


def _withdraw_releases(corpus: Corpus, entry_ids: list[int]) -> None:
    """A release never changes, and removed text must not stay, so one that holds any loses its files."""
    for release in corpus.releases.filter(texts__in=entry_ids).distinct():
        release.parts.all().delete()
        release.texts.clear()
        corpus.releases.filter(pk=release.pk).update(withdrawn=timezone.now())


def _delete_entries(corpus: Corpus, entry_ids: list[int]) -> None:
    _withdraw_releases(corpus, entry_ids)
    Item.objects.filter(entry__in=entry_ids).only("pk").delete()
    Entry.objects.filter(pk__in=entry_ids).only("pk").delete()
    indexing.update_entries(corpus.pk, entry_ids)


def _in_groups(entries: QuerySet[Entry]) -> list[list[int]]:
    return list(entries_up_to(entries.values_list("id", "sentence_count"), _AT_ONCE))


def _clear_reports(corpus: Corpus) -> None:
    """Reports quote the sentences that their imports changed."""
    for batch in corpus.imports.filter(Q(report__changed__gt=0) | Q(report__clashed__gt=0)):
        report = batch.report or {}
        for name in ("changes", "clashes"):
            quoted = corpus.entries.filter(pk__in=[change["entry_id"] for change in report[name]])
            kept = set(quoted.values_list("pk", flat=True))
            report[name] = [change for change in report[name] if change["entry_id"] in kept]
        Import.objects.filter(pk=batch.pk).update(report=report)


def remove_entry(entry: Entry) -> None:
    with _unlearning(entry.corpus, entry.batch.created):
        _delete_entries(entry.corpus, [entry.pk])
    _clear_reports(entry.corpus)
    sweep_tokens()
    sql.empty_log()


def _stop(corpus: Corpus, imports: QuerySet[Import]) -> None:
    """An import looks for this mark in each of its transactions, be it a job or a command."""
    with _holding_queues(corpus):
        imports.update(removing=True)


def start_removal(batch: Import) -> Job:
    _stop(batch.corpus, Import.objects.filter(pk=batch.pk))
    cancel(batch.corpus.jobs.filter(name="import", subject=str(batch.pk)))
    return start(batch.corpus, "remove", batch.pk)


def remove_import(batch: Import, report: Report = lambda stage, done: None) -> None:
    """What the import's labels and dates had replaced stands again. If cut short, it can be run again."""
    corpus = batch.corpus
    _stop(corpus, Import.objects.filter(pk=batch.pk))
    groups = _in_groups(batch.entries.all())
    for done, group in enumerate(groups):
        report(_("Removing entries"), done / len(groups))
        with _unlearning(corpus, batch.created):
            _delete_entries(corpus, group)
    for item_ids in db.chunks(set(batch.answers.values_list("item_id", flat=True)), _AT_ONCE):
        with _unlearning(corpus, batch.created):
            batch.answers.filter(item__in=item_ids).delete()
            stand_again(item_ids)
    with _holding_queues(corpus):
        corrections.remove_import(batch)
    reverse_import(batch)
    take_cells_back(batch)
    _clear_reports(corpus)
    sweep_tokens()
    with _holding_queues(corpus):
        Import.objects.filter(pk=batch.pk).delete()
    sql.empty_log()


def remove_corpus(corpus: Corpus) -> None:
    _stop(corpus, corpus.imports.all())
    cancel(corpus.jobs.all(), wait=True)
    for group in _in_groups(corpus.entries.all()):
        with _holding_queues(corpus):
            _delete_entries(corpus, group)
    with _holding_queues(corpus):
        corpus.delete()
    sweep_tokens()
    sql.empty_log()
