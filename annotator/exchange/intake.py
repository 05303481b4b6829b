"""Going through what the readers find, and telling the new from the stored. Nothing here writes.

The import and its preview share this, so that they cannot disagree.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from annotator.corpus.models import DATES, SENTENCES, Import
from annotator.corpus.store import digest
from annotator.exchange import date_labels, day_corrections, merging, released
from annotator.exchange.catalogue import Catalogue, identity
from annotator.exchange.matching import Known, Match
from annotator.exchange.merging import Incoming
from annotator.exchange.records import DateRecord, EntryRecord, LeftOut, Refused, Released, Source
from annotator.exchange.report import ImportReport
from annotator.exchange.sentence_labels import days_for, labels_for

_GROUP_CHARACTERS, _GROUP_ENTRIES = 180_000, 2000


class Pending(NamedTuple):
    record: EntryRecord
    file: str
    done: float  # how far through the import it stands


def _turn(source: Source) -> int:
    """Tables of sentences wait until whole entries are in, whatever the files are called."""
    fields = set(source.columns.values())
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


class Intake:
    """`dates` gathers the rows of date tables, which wait until all entries are in. `days` wait for those."""

    def __init__(self, batch: Import) -> None:
        self.batch, self.catalogue, self.report = batch, Catalogue(batch), ImportReport()
        self.dates: list[date_labels.DateRow] = []
        self.days: list[day_corrections.IncomingDay] = []
        self.released: list[Released] = []
        self.counted: set[int] = set()
        self._new_cells: dict[int, dict[str, str]] = {}

    def _entries(self, source: Source) -> Iterator[tuple[EntryRecord, float]]:
        """Each with how far through the file it stands."""
        self.report.files += 1
        copies: Counter[tuple[str, ...]] = Counter()
        records = deque(source.records)
        total = len(records)
        while records:
            record = records.popleft()
            if isinstance(record, Refused):
                self.report.refuse(source.name, record.row, record.cause)
            elif isinstance(record, LeftOut):
                self.report.leave_out(source.name, record.row, record.reason, record.number)
            elif isinstance(record, Released):
                self.released.append(record)
            elif isinstance(record, DateRecord):
                self.dates.append((record, source.name))
            else:
                if not record.has_id:
                    same = identity(record.document)
                    record = record._replace(copy=copies[same])
                    copies[same] += 1
                yield record, 1 - len(records) / total

    def groups(self, sources: Iterable[Source], files: int) -> Iterator[list[Pending]]:
        group: list[Pending] = []
        size = _GROUP_CHARACTERS * 3 // 4  # a short first group, so that tagging can start soon
        for number, source in enumerate(_in_turn(sources)):
            for record, done in self._entries(source):
                # A table of sentences can only find entries that earlier groups have stored.
                new_table = record.by_sentence and group and group[-1].file != source.name
                if new_table or size > _GROUP_CHARACTERS or len(group) == _GROUP_ENTRIES:
                    yield group
                    group, size = [], 0
                group.append(Pending(record, source.name, min((number + done) / max(files, 1), 1)))
                size += len(record.document.text)
        if group:
            yield group

    def sort_out(self, group: list[Pending], known: Known) -> tuple[list[str | None], list[Incoming]]:
        """The id to store each record under, or None for one that is there; and the labels for those."""
        keys: list[str | None] = []
        labels: list[Incoming] = []
        seen = set()
        for pending in group:
            record, given, key = pending.record, pending.record.document.key, None
            same = (
                (given, digest(record.document.text))
                if record.has_id
                else (*identity(record.document), record.copy)
            )
            if match := known.match(record):
                labels += self.repeat(pending, match)
            elif same in seen and not record.labels:
                self.report.already_there += 1
            else:
                seen.add(same)
                key = known.free_key(given)
                self.report.added += 1
                if key != given and record.has_id:
                    self.report.rename(pending.file, record.row, given, key)
            keys.append(key)
        return keys, labels

    def repeat(self, pending: Pending, match: Match) -> list[Incoming]:
        """Count an entry that is stored already, and return its labels."""
        if match.entry.batch_id == self.batch.pk and match.entry.id not in self.counted:
            self.counted.add(match.entry.id)
            self.report.added += 1  # by an earlier attempt at this same import
        else:
            self.report.already_there += 1
        if cells := {h: cell for h, cell in pending.record.extra.items() if h not in match.entry.extra}:
            self._new_cells[match.entry.id] = cells
        self.days += days_for(pending.record, pending.file, match, self.report)
        return labels_for(pending.record, pending.file, match, self.report)

    def take_new_cells(self) -> dict[int, dict[str, str]]:
        """The extra cells that stored entries lack, as found since the last call."""
        cells, self._new_cells = self._new_cells, {}
        self.report.given_cells += len(cells)
        return cells


def foresee(batch: Import, sources: Iterable[Source]) -> ImportReport:
    """What importing would do to the corpus as it is now. Each file is set beside that, not beside the others."""
    intake = Intake(batch)
    report = intake.report
    for group in intake.groups(sources, 1):
        keys, labels = intake.sort_out(group, Known(intake.catalogue, [pending.record for pending in group]))
        merging.plan(batch, SENTENCES, labels, report)
        intake.take_new_cells()
        new = [pending.record for key, pending in zip(keys, group, strict=True) if key]
        report.corrections += sum(cell.claimed for record in new for _position, cell in record.days)
        report.count_answers(label.annotator for record in new for _position, label in record.labels)
    if intake.released:
        finder = released.Finder(batch)
        for some in released.in_groups(intake.released):
            placed = finder.place(some, report, foreseeing=True)
            merging.plan(batch, SENTENCES, placed.labels, report)
            intake.dates += placed.dates
            intake.days += placed.days
    if intake.dates:
        groups, lost = date_labels.by_entry(intake.catalogue, intake.dates)
        for rows in groups:
            plans = list(date_labels.plan_dates(batch, rows, report))
            merging.plan(batch, DATES, [label for plan in plans for label in plan.labels], report)
            intake.days += (day for plan in plans for day in plan.days)
            marked = (new.record.label for plan in plans for new in plan.new_spans)
            report.count_answers(label.annotator for label in marked if label)
        if not report.added:  # or their entries may be among the new ones
            date_labels.refuse_lost(lost, report)
    day_corrections.plan(batch, intake.days, report)
    return report
