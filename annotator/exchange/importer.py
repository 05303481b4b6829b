"""Storing what the readers find, in short transactions, so that tagging goes on meanwhile."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KINDS, SENTENCES, Import
from annotator.corpus.prepare import Prepared, prepare
from annotator.corpus.store import TokenIds, digest, store_entries
from annotator.exchange.date_labels import import_date_labels
from annotator.exchange.matching import Known, Match
from annotator.exchange.merging import Incoming, merge
from annotator.exchange.records import DateRecord, EntryRecord, LeftOut, Refused, Source
from annotator.exchange.report import ImportReport
from annotator.jobs.runner import Report
from annotator.tagging import queue
from annotator.training.learners import live_stamps, models_of
from annotator.training.scoring import refresh_queue
from learning.analyze import Models
from learning.document import Document
from learning.parallel import map_batches

Analyzer = Callable[[Iterable[list[Document]], Models, tuple[int, int]], Iterator[Prepared]]
_GROUP_CHARACTERS, _GROUP_ENTRIES = 180_000, 2000


class _Pending(NamedTuple):
    record: EntryRecord
    file: str
    done: float  # how far through the import it stands


def on_this_machine(
    batches: Iterable[list[Document]], models: Models, stamps: tuple[int, int]
) -> Iterator[Prepared]:
    return map_batches(prepare, batches, models)


def _turn(source: Source) -> int:
    """Tables that point into entries wait until the entries are in, whatever the files are called."""
    fields = set(source.columns.values())
    if "start" in fields:
        return 3
    return 1 + ("annotator" in fields) if fields & {"position", "event", "time_slot"} else 0


def _in_turn(sources: Iterable[Source]) -> Iterator[Source]:
    later = []
    for source in sources:
        if _turn(source):
            later.append(source)
        else:
            yield source
    later.sort(key=_turn)
    while later:
        yield later.pop(0)


class _Importer:
    def __init__(self, batch: Import, files: int, progress: Report) -> None:
        self.batch, self.corpus, self.files, self.progress = batch, batch.corpus, files, progress
        self.report, self.token_ids = ImportReport(), TokenIds()
        self.stamps = live_stamps(self.corpus)
        self.dates: list[tuple[DateRecord, str]] = []
        self.counted: set[int] = set()

    def groups(self, sources: Iterable[Source]) -> Iterator[list[_Pending]]:
        group: list[_Pending] = []
        size = _GROUP_CHARACTERS * 3 // 4  # a short first group, so that tagging can start soon
        for number, source in enumerate(_in_turn(sources)):
            self.report.files += 1
            records = deque(source.records)
            total = len(records)
            while records:
                record = records.popleft()
                if isinstance(record, Refused):
                    self.report.refuse(source.name, record.row, record.cause)
                elif isinstance(record, LeftOut):
                    self.report.leave_out(source.name, record.row, record.reason, record.number)
                elif isinstance(record, DateRecord):
                    if record.label:
                        self.dates.append((record, source.name))
                else:
                    # A table of sentences can only find entries that earlier groups have stored.
                    new_table = record.by_sentence and group and group[-1].file != source.name
                    if new_table or size > _GROUP_CHARACTERS or len(group) == _GROUP_ENTRIES:
                        yield group
                        group, size = [], 0
                    done = min((number + 1 - len(records) / total) / self.files, 1)
                    group.append(_Pending(record, source.name, done))
                    size += len(record.document.text)
        if group:
            yield group

    def import_entries(self, sources: Iterable[Source], analyzer: Analyzer) -> None:
        waiting: deque[tuple[list[_Pending], list[_Pending]]] = deque()

        def new_documents() -> Iterator[list[Document]]:
            for group in self.groups(sources):
                known = Known(self.corpus, [pending.record for pending in group])
                new: list[_Pending] = []
                old: list[_Pending] = []
                for pending in group:
                    (old if known.match(pending.record) else new).append(pending)
                waiting.append((new, old))
                yield [pending.record.document for pending in new]

        for prepared in analyzer(new_documents(), models_of(self.stamps), self.stamps):
            new, old = waiting.popleft()
            self.store(new, old, prepared)
            self.progress(_("Storing entries"), 0.95 * max(pending.done for pending in new + old))

    def store(self, new: list[_Pending], old: list[_Pending], prepared: Prepared) -> None:
        """Entries and their labels go in together. Matching is done again, now that nobody else can write."""
        tokens = self.token_ids.encode(
            prepared.token_lines, prepared.token_stream, list(map(len, prepared.sentences))
        )
        with db.writing():
            locked = queue.lock(self.corpus, SENTENCES)
            known = Known(self.corpus, [pending.record for pending in new + old])
            incoming: list[Incoming] = []
            keys = self.keys(new, known, incoming)
            for pending in old:
                if match := known.match(pending.record):
                    incoming += self.repeat(pending, match)
                else:
                    self.report.refuse(
                        pending.file, pending.record.row, _("The entry was changed during the import.")
                    )
            documents = [pending.record.document for pending in new]
            ids = store_entries(self.batch, keys, documents, prepared, tokens, self.stamps)
            self.counted.update(ids.values())
            labelled = {
                ids[key]: p for key, p in zip(keys, new, strict=True) if key is not None and p.record.labels
            }
            select = "SELECT entry_id, position, id FROM corpus_item WHERE entry_id IN %s AND kind=%s"
            items = {row[:2]: row[2] for row in db.run(select, list(labelled), SENTENCES)}
            incoming += [
                Incoming(items[entry_id, position], label, pending.file)
                for entry_id, pending in labelled.items()
                for position, label in pending.record.labels
            ]
            merge(locked, self.batch, incoming, self.report)

    def keys(self, new: list[_Pending], known: Known, incoming: list[Incoming]) -> list[str | None]:
        """The id to store each record under, or None for one that is there by now."""
        keys: list[str | None] = []
        seen = set()
        for pending in new:
            document, key = pending.record.document, None
            identity = document.key, digest(document.text)
            if match := known.match(pending.record):
                incoming += self.repeat(pending, match)
            elif identity in seen and not pending.record.labels:
                self.report.already_there += 1
            else:
                seen.add(identity)
                key = known.free_key(document.key)
                self.report.added += 1
                if key != document.key:
                    self.report.rename(pending.file, pending.record.row, document.key, key)
            keys.append(key)
        return keys

    def repeat(self, pending: _Pending, match: Match) -> list[Incoming]:
        """Count an entry that is stored already, and return its labels."""
        if match.batch_id == self.batch.pk and match.entry_id not in self.counted:
            self.counted.add(match.entry_id)
            self.report.added += 1  # by an earlier attempt at this same import
        else:
            self.report.already_there += 1
        incoming = []
        for position, label in pending.record.labels:
            if item_id := match.items[position]:
                incoming.append(Incoming(item_id, label, pending.file))
            else:
                cause = _(
                    "Sentence %(position)d has been split or joined since, so its label no longer fits."
                )
                self.report.refuse(pending.file, pending.record.row, cause % {"position": position})
        return incoming


def import_sources(
    batch: Import,
    sources: Iterable[Source],
    files: int,
    progress: Report,
    analyzer: Analyzer = on_this_machine,
) -> ImportReport:
    """`files` is about how many sources there are, for the progress bar. Running it again adds nothing twice."""
    progress(_("Reading files"), 0)
    importer = _Importer(batch, max(files, 1), progress)
    importer.import_entries(sources, analyzer)
    for rows in db.chunks(importer.dates, 200):
        progress(_("Storing date labels"), 0.95)
        import_date_labels(batch, rows, importer.report)
    if importer.report.added:
        progress(_("Choosing what to ask next"), 0.97)
        for kind in KINDS:
            refresh_queue(batch.corpus, kind)
    importer.report.labels = batch.answers.count()  # with those of an earlier attempt
    Import.objects.filter(pk=batch.pk).update(report=asdict(importer.report))
    return importer.report
