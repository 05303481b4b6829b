"""Put entries together from a table with one sentence a row, in whatever order the rows are."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange import receipts
from annotator.exchange.readers import days, extra
from annotator.exchange.readers.answers import (
    names_no_slot,
    read_label,
    read_position,
    read_returned_answer,
    read_sentence_answer,
)
from annotator.exchange.readers.file import numbered_key
from annotator.exchange.readers.grid import Grid, picker
from annotator.exchange.readers.problems import UnreadableError, shorten
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import DayCell, EntryRecord, Label, LeftOut, Record, Refused
from learning.document import Document, Sentence
from learning.labels import UNKNOWN

_ABOUT = ("author", "published", "title", "url")


class _Cells(NamedTuple):
    entry: str
    position: str
    text: str
    event: str
    time_slot: str
    annotator: str
    answered_at: str
    seconds: str
    settles: str
    blind: str
    receipt: str


@dataclass(slots=True)
class _Entry:
    """The rows of one entry so far. `about` holds the cells named in `_ABOUT`."""

    key: str
    row: int
    has_id: bool
    mark: str
    about: tuple[str, ...] = ("",) * len(_ABOUT)
    texts: dict[int, str] = field(default_factory=dict)
    labels: dict[tuple[int, str, bool, int], Label] = field(default_factory=dict)
    days: list[tuple[int, DayCell]] = field(default_factory=list)
    faults: list[Refused] = field(default_factory=list)
    unread_time: bool = False
    extra: dict[str, str] = field(default_factory=dict)

    def refuse(self, cause: str, row: int) -> None:
        message = _("%(cause)s Nothing of the entry “%(entry)s” was imported.")
        self.faults.append(Refused(message % {"cause": cause, "entry": shorten(self.key)}, row))

    def describe(self, about: tuple[str, ...], zone: ZoneInfo) -> None:
        """The first cell that is filled counts."""
        try:
            read_time(about[1], zone)
        except UnreadableError:
            if not self.mark:
                raise
            # A spreadsheet has respelled it, and the stored entry has it right.
            about, self.unread_time = (about[0], "", *about[2:]), True
        self.about = tuple(old or new for old, new in zip(self.about, about, strict=True))

    def add_label(self, position: int, label: Label) -> None:
        whose = position, label.annotator, label.settles, label.receipt.answer_id if label.receipt else 0
        if self.labels.setdefault(whose, label).answer != label.answer:
            raise UnreadableError(
                _("An earlier row gives this sentence another label by the same annotator.")
            )

    def record(self, zone: ZoneInfo) -> EntryRecord:
        texts = sorted(self.texts.items())
        sentences, start = [], 0
        for position, text in texts:
            end = start + len(text)
            sentences.append(Sentence(position, start, end))
            start = end + 1
        author, published, title, url = self.about
        text = "\n".join(map(itemgetter(1), texts))
        moment = read_time(published, zone)
        document = Document(text, self.key, author, moment, title, url, sentences=tuple(sentences))
        labels = sorted(((place[0], label) for place, label in self.labels.items()), key=itemgetter(0))
        return EntryRecord(
            document,
            self.row,
            True,
            tuple(labels),
            self.has_id,
            self.mark,
            extra=self.extra,
            days=tuple(self.days),
        )


class _Numbering:
    """Positions for a table that has none: rows in order, and each annotator's copy in the same place."""

    def __init__(self) -> None:
        self.seen: Counter[tuple[str, str, str]] = Counter()
        self.positions: dict[tuple[str, str, int], int] = {}

    def position(self, entry: _Entry, text: str, annotator: str) -> int:
        if not annotator:
            return len(entry.texts)
        self.seen[entry.key, text, annotator] += 1
        copy = self.seen[entry.key, text, annotator]
        return self.positions.setdefault((entry.key, text, copy), len(entry.texts))


def _read_label(cells: _Cells, row: int, fields: Mapping[str, int], zone: ZoneInfo) -> Label | None:
    receipt = receipts.read_receipt(cells.receipt)
    if receipt:
        event = cells.event if "event" in fields else None
        slot = cells.time_slot if "time_slot" in fields else None
        answer, edited = read_returned_answer(event, slot, receipt.label)
    else:
        answer, edited = read_sentence_answer(cells.event, cells.time_slot), False
    if answer is None:
        return None
    label = read_label(
        answer, cells.annotator, cells.answered_at, cells.seconds, cells.settles, cells.blind, zone
    )
    slotless = answer == UNKNOWN and names_no_slot(cells.time_slot)
    return label._replace(row=row, slotless=slotless, receipt=receipt, edited=edited)


def _was_emptied(receipt: receipts.Receipt, label: Label | None, fields: Mapping[str, int]) -> bool:
    if receipt.label is None or not fields.keys() >= {"event", "time_slot"}:
        return False
    return label is None or (label.slotless and not label.edited and receipt.label != UNKNOWN)


def read_sentence_rows(
    grid: Grid, fields: Mapping[str, int], spare: extra.Columns, zone: ZoneInfo
) -> Iterator[Record]:
    """Of the `spare` columns, those that tell of single sentences cannot be kept with their entries."""
    varying: set[str] = set()
    has_positions = "position" in fields
    pick, pick_about = picker(fields, *_Cells._fields), picker(fields, *_ABOUT)
    read_days = days.day_reader(grid.headings, days.OF_SENTENCES)
    # By their receipts' marks, since a spreadsheet may have made several ids into one. Else by id.
    entries: dict[str, _Entry] = {}
    by_key: dict[str, _Entry] = {}
    numbering = _Numbering()
    entry: _Entry | None = None
    broken: list[tuple[int, list[str], str, _Entry | None]] = []
    following: dict[int, _Entry] = {}

    for row, all_cells, fault in grid.rows():
        if fault:
            broken.append((row, all_cells, fault, entry))
            continue
        cells, about = _Cells._make(pick(all_cells)), pick_about(all_cells)
        key, text, has_id = cells.entry, cells.text, bool(cells.entry.strip())
        receipt = receipts.read_receipt(cells.receipt)
        mark = receipt.entry if receipt else ""
        if not has_id:
            continues = entry and not mark and _continues(entry, about, cells.position, text)
            key = entry.key if entry and continues else numbered_key(grid.name, row)
        entry = entries.get(mark) if mark else by_key.get(key)
        if entry is None:
            entry = entries[mark or key] = _Entry(key, row, has_id, mark)
            by_key.setdefault(key, entry)
        while len(following) < len(broken):
            following[broken[len(following)][0]] = entry
        try:
            label = _read_label(cells, row, fields, zone)
            if not text.strip():
                if label:
                    raise UnreadableError(_("The row has a label but no text."))
                yield LeftOut("empty", row)
                continue
            for heading, cell in extra.cells_of(spare, all_cells).items():
                if entry.extra.setdefault(heading, cell) != cell:
                    varying.add(heading)
            if about != entry.about:
                entry.describe(about, zone)
            if has_positions:
                position = read_position(cells.position)
            else:
                position = numbering.position(entry, text, cells.annotator)
            if entry.texts.setdefault(position, text) != text:
                raise UnreadableError(
                    _("An earlier row has another text at position %(position)s.") % {"position": position}
                )
            if label:
                entry.add_label(position, label)
            entry.days += ((position, cell) for cell in read_days(row, all_cells, receipt))
            if receipt and _was_emptied(receipt, label, fields):
                yield LeftOut("emptied", row)
        except UnreadableError as error:
            entry.refuse(str(error), row)

    for row, all_cells, fault, before in broken:
        owners = _owners(all_cells, before, following.get(row), by_key)
        for owner in owners:
            owner.refuse(fault, row)
        if not owners:
            yield Refused(fault, row)
    by_key.clear()
    if varying:
        yield LeftOut("varying", number=len(varying))
    for key in list(entries):
        entry = entries.pop(key)
        if entry.faults:
            yield from entry.faults
        elif entry.texts:
            entry.extra = {heading: cell for heading, cell in entry.extra.items() if heading not in varying}
            yield entry.record(zone)
            if entry.unread_time:
                yield LeftOut("time", entry.row)


def _continues(entry: _Entry, about: tuple[str, ...], place: str, text: str) -> bool:
    """Whether a row with no id belongs to the entry of the row above."""
    if any(new and new != old for old, new in zip(entry.about, about, strict=True)):
        return False
    if not place:
        return any(about[1:])
    try:
        position = read_position(place)
    except UnreadableError:
        return True
    return position > next(reversed(entry.texts), -1) or (
        position == next(reversed(entry.texts)) and entry.texts[position] == text
    )


def _owners(
    cells: list[str], before: _Entry | None, after: _Entry | None, entries: Mapping[str, _Entry]
) -> list[_Entry]:
    """The entries that a broken row may be part of: one around it, and those whose id it holds."""
    # A number in the row may be a position or a label, so only its first cell can vouch for one.
    keys = [cell for i, cell in enumerate(cells) if cell in entries and (i == 0 or not cell.isdigit())]
    if before and before is after:
        keys.append(before.key)
    return [entries[key] for key in dict.fromkeys(keys)]
