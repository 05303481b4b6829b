"""Storing what the readers find, in short transactions, so that tagging goes on meanwhile."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.db.models import Count
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import DATES, KINDS, SENTENCES, Import, Item
from annotator.corpus.prepare import Prepared, prepare
from annotator.corpus.store import NewEntry, store_entries
from annotator.corpus.tokens import TokenIds
from annotator.errors import RefusedError
from annotator.exchange import date_labels, day_corrections, merging, released, splits
from annotator.exchange.day_corrections import IncomingDay
from annotator.exchange.extra_cells import add_cells
from annotator.exchange.intake import Intake, Pending
from annotator.exchange.matching import Known
from annotator.exchange.merging import Incoming, add_answers
from annotator.exchange.records import Source
from annotator.exchange.report import ImportReport
from annotator.jobs.runner import Report
from annotator.search import indexing
from annotator.tagging import corrections, queue
from annotator.tagging.edits import import_date
from annotator.tagging.spans import plan_date
from annotator.training.learners import live_stamps, models_of
from annotator.training.scoring import refresh_queue
from learning.analyze import Models
from learning.document import Document
from learning.parallel import map_batches

_DAYS_AT_ONCE = 200
Analyzer = Callable[[Iterable[list[Document]], Models, tuple[int, int]], Iterator[Prepared]]


def on_this_machine(
    batches: Iterable[list[Document]], models: Models, stamps: tuple[int, int]
) -> Iterator[Prepared]:
    return map_batches(prepare, batches, models)


def _stop_if_removed(batch: Import) -> None:
    if not Import.objects.filter(pk=batch.pk, removing=False).exists():
        raise RefusedError(_("The import was stopped, because it or its corpus was removed."))


@contextmanager
def _writing(batch: Import, kind: str) -> Iterator[queue.Locked]:
    """Removal marks an import while it holds the queues, so nothing is stored after that."""
    with db.writing():
        locked = queue.lock(batch.corpus, kind)
        _stop_if_removed(batch)
        yield locked


class _Importer:
    def __init__(self, batch: Import, progress: Report) -> None:
        self.batch, self.progress = batch, progress
        self.intake, self.token_ids = Intake(batch), TokenIds()
        self.report = self.intake.report
        self.stamps = live_stamps(batch.corpus)

    def import_entries(self, sources: Iterable[Source], files: int, analyzer: Analyzer) -> None:
        waiting: deque[tuple[list[Pending], list[Pending]]] = deque()

        def new_documents() -> Iterator[list[Document]]:
            for group in self.intake.groups(sources, files):
                known = Known(self.intake.catalogue, [pending.record for pending in group])
                new: list[Pending] = []
                old: list[Pending] = []
                for pending in group:
                    (old if known.match(pending.record) else new).append(pending)
                waiting.append((new, old))
                yield [pending.record.document for pending in new]

        for prepared in analyzer(new_documents(), models_of(self.stamps), self.stamps):
            new, old = waiting.popleft()
            self.store(new, old, prepared)
            self.progress(_("Storing entries"), 0.95 * max(pending.done for pending in new + old))

    def store(self, new: list[Pending], old: list[Pending], prepared: Prepared) -> None:
        """Entries and their labels go in together. Matching is done again, now that nobody else can write."""
        with _writing(self.batch, SENTENCES) as locked:
            known = Known(self.intake.catalogue, [pending.record for pending in new + old])
            keys, labels = self.intake.sort_out(new, known)
            for pending in old:
                if match := known.match(pending.record):
                    labels += self.intake.repeat(pending, match)
                else:
                    cause = _("The entry was changed during the import.")
                    self.report.refuse(pending.file, pending.record.row, cause)
            add_cells(self.batch, self.intake.take_new_cells())
            on_new = self.store_new(new, keys, prepared) if any(keys) else []
            fresh = {incoming.item_id for incoming in on_new}
            answers = merging.plan(self.batch, SENTENCES, labels + on_new, self.report, unanswered=fresh)
            add_answers(locked, answers, unqueued=fresh)

    def store_new(self, new: list[Pending], keys: list[str | None], prepared: Prepared) -> list[Incoming]:
        sizes = list(map(len, prepared.sentences))
        tokens = self.token_ids.encode(prepared.token_lines, prepared.token_stream, sizes)
        entries = [
            NewEntry(key, pending.record.document, blob, pending.record.extra)
            for key, pending, blob in zip(keys, new, tokens, strict=True)
        ]
        ids = store_entries(self.batch, entries, prepared, self.stamps)
        indexing.add_new_entries(self.batch.corpus_id)
        self.intake.counted.update(ids.values())
        labelled = {
            ids[key]: p
            for key, p in zip(keys, new, strict=True)
            if key and (p.record.labels or p.record.days)
        }
        sentences = Item.objects.filter(entry__in=list(labelled), kind=SENTENCES)
        items = {(e, position): pk for e, position, pk in sentences.values_list("entry_id", "position", "pk")}
        self.intake.days += (
            IncomingDay(items[entry_id, position], cell, pending.file)
            for entry_id, pending in labelled.items()
            for position, cell in pending.record.days
        )
        return [
            Incoming(items[entry_id, position], label.without_receipt(), pending.file)
            for entry_id, pending in labelled.items()
            for position, label in pending.record.labels
        ]

    def import_released(self) -> None:
        finder = released.Finder(self.batch)
        sides: dict[int, str] = {}
        for group in released.in_groups(self.intake.released):
            self.progress(_("Storing answers"), 0.95)
            with _writing(self.batch, SENTENCES) as locked:
                placed = finder.place(group, self.report)
                add_answers(locked, merging.plan(self.batch, SENTENCES, placed.labels, self.report))
            self.intake.dates += placed.dates
            self.intake.days += placed.days
            sides |= placed.sides
        splits.current_deal(self.batch.corpus, sides)

    def import_dates(self) -> None:
        groups, lost = date_labels.by_entry(self.intake.catalogue, self.intake.dates)
        for rows in groups:
            self.progress(_("Storing date labels"), 0.95)
            with _writing(self.batch, DATES) as locked:
                labels: list[Incoming] = []
                for entry, on_stored, new_spans, days in date_labels.plan_dates(
                    self.batch, rows, self.report
                ):
                    labels += on_stored
                    self.intake.days += days
                    for (start, end), record, file in new_spans:
                        plan = plan_date(entry, start, end, entry.text[start:end])
                        item_id, label = import_date(locked, plan, self.batch), record.label
                        at_home = record.receipt is not None
                        self.intake.days += (
                            IncomingDay(item_id, d, file, None, at_home) for d in record.days
                        )
                        if label and (label.edited or not label.receipt or not plan.carried):
                            labels.append(Incoming(item_id, label.without_receipt(), file))
                add_answers(locked, merging.plan(self.batch, DATES, labels, self.report))
        date_labels.refuse_lost(lost, self.report)

    def import_days(self) -> None:
        for days in db.chunks(self.intake.days, _DAYS_AT_ONCE):
            self.progress(_("Storing days and times"), 0.96)
            with _writing(self.batch, SENTENCES):
                queue.lock(self.batch.corpus, DATES)
                live = Item.objects.filter(pk__in=[day.item_id for day in days], retired=False)
                live_ids = set(live.values_list("pk", flat=True))
                on_live = [day for day in days if day.item_id in live_ids]
                corrections.correct(day_corrections.plan(self.batch, on_live, self.report))

    def run(self, sources: Iterable[Source], files: int, analyzer: Analyzer) -> None:
        self.import_entries(sources, files, analyzer)
        if self.intake.released:
            self.import_released()
        if self.intake.dates:
            self.import_dates()
        self.import_days()
        if self.report.added:
            self.progress(_("Choosing what to ask next"), 0.97)
            for kind in KINDS:
                refresh_queue(self.batch.corpus, kind)
        # Counted afresh, for those of an earlier attempt.
        self.report.annotators = dict(self.batch.answers.values_list("annotator").annotate(Count("pk")))
        self.report.corrections = self.batch.corrections.count()
        self.report.labels = sum(self.report.annotators.values())
        with _writing(self.batch, SENTENCES):
            Import.objects.filter(pk=self.batch.pk).update(report=asdict(self.report))


def import_sources(
    batch: Import,
    sources: Iterable[Source],
    files: int,
    progress: Report,
    analyzer: Analyzer = on_this_machine,
) -> ImportReport:
    """`files` is about how many sources there are, for the progress bar. Running it again adds nothing twice."""
    progress(_("Reading files"), 0)
    try:
        importer = _Importer(batch, progress)
        importer.run(sources, files, analyzer)
    except Exception:
        _stop_if_removed(batch)  # which explains any row that was found missing
        raise
    return importer.report
