"""Put entries together from a table with one sentence a row, in whatever order the rows are."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers.answers import read_label, read_position, read_sentence_answer
from annotator.exchange.readers.file import numbered_key
from annotator.exchange.readers.grid import Grid, picker
from annotator.exchange.readers.problems import UnreadableError, shorten
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import EntryRecord, Label, LeftOut, Record, Refused
from learning.document import Document, Sentence

_ABOUT = ("author", "published", "title", "url")
_IN_EVERY_ROW = (
    "entry",
    "position",
    "text",
    "event",
    "time_slot",
    "annotator",
    "answered_at",
    "seconds",
    "settles",
)


@dataclass(slots=True)
class _Entry:
    """The rows of one entry so far. `about` holds the cells named in `_ABOUT`."""

    key: str
    row: int
    about: tuple[str, ...] = ("",) * len(_ABOUT)
    texts: dict[int, str] = field(default_factory=dict)
    labels: dict[tuple[int, str, bool], Label] = field(default_factory=dict)
    faults: list[Refused] = field(default_factory=list)

    def refuse(self, cause: str, row: int) -> None:
        message = _("%(cause)s Nothing of the entry “%(entry)s” was imported.")
        self.faults.append(Refused(message % {"cause": cause, "entry": shorten(self.key)}, row))

    def describe(self, about: tuple[str, ...], zone: ZoneInfo) -> None:
        """The first cell that is filled counts."""
        read_time(about[1], zone)
        self.about = tuple(old or new for old, new in zip(self.about, about, strict=True))

    def add_label(self, position: int, label: Label) -> None:
        if self.labels.setdefault((position, label.annotator, label.settles), label).answer != label.answer:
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
        return EntryRecord(document, self.row, by_sentence=True, labels=tuple(labels))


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


def read_sentence_rows(grid: Grid, fields: Mapping[str, int], zone: ZoneInfo) -> Iterator[Record]:
    has_positions = "position" in fields
    pick = picker(fields, *_IN_EVERY_ROW, *_ABOUT)
    entries: dict[str, _Entry] = {}
    numbering = _Numbering()
    entry: _Entry | None = None
    broken: list[tuple[int, list[str], str, _Entry | None]] = []
    following: dict[int, _Entry] = {}

    for row, cells, fault in grid.rows():
        if fault:
            broken.append((row, cells, fault, entry))
            continue
        picked = pick(cells)
        key, place, text, event, slot, annotator, answered_at, seconds, settles = picked[:9]
        about = picked[9:]
        if not key.strip():
            key = (
                entry.key if entry and _continues(entry, about, place, text) else numbered_key(grid.name, row)
            )
        if not entry or entry.key != key:
            entry = entries.get(key) or entries.setdefault(key, _Entry(key, row))
        while len(following) < len(broken):
            following[broken[len(following)][0]] = entry
        try:
            answer = read_sentence_answer(event, slot)
            if not text.strip():
                if answer is not None:
                    raise UnreadableError(_("The row has a label but no text."))
                yield LeftOut("empty", row)
                continue
            if about != entry.about:
                entry.describe(about, zone)
            position = read_position(place) if has_positions else numbering.position(entry, text, annotator)
            if entry.texts.setdefault(position, text) != text:
                raise UnreadableError(
                    _("An earlier row has another text at position %(position)s.") % {"position": position}
                )
            if answer is not None:
                entry.add_label(position, read_label(answer, annotator, answered_at, seconds, settles, zone))
        except UnreadableError as error:
            entry.refuse(str(error), row)

    for row, cells, fault, before in broken:
        owners = _owners(cells, before, following.get(row), entries)
        for owner in owners:
            owner.refuse(fault, row)
        if not owners:
            yield Refused(fault, row)
    for key in list(entries):
        entry = entries.pop(key)
        if entry.faults:
            yield from entry.faults
        elif entry.texts:
            yield entry.record(zone)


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
