"""What readers find in a file. `row` counts from 1, as the user's editor or spreadsheet shows it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from annotator.exchange.receipts import Receipt
from learning.document import Document


class Label(NamedTuple):
    """`answer` indexes the answers in `learning.labels`. An empty `annotator` means the file named none.

    `slotless` is an event whose slot the row does not give. `edited` says that the label's cells are not
    as the row's `receipt` says they were exported.
    """

    answer: int
    annotator: str = ""
    answered_at: datetime | None = None
    seconds: float | None = None
    settles: bool = False
    blind: bool = True
    row: int | None = None
    slotless: bool = False
    receipt: Receipt | None = None
    edited: bool = False

    def without_receipt(self) -> "Label":
        """For anywhere but the item that it was exported from."""
        return self._replace(receipt=None, edited=False) if self.receipt else self


class DayCell(NamedTuple):
    """A day, a time or a date's days, as the row spells it. `field` is a `Correction`'s.

    `exported` and `item_id` are from the row's receipt. `claimed` says that the row calls it a correction.
    """

    field: str
    value: str
    exported: str | None
    claimed: bool
    row: int
    item_id: int = 0
    annotator: str = ""


class EntryRecord(NamedTuple):
    """A whole document. With `by_sentence`, its text was put together from a table of sentences.

    `labels` pairs sentence positions with labels; a position repeats when several people labelled it.
    Without `has_id`, the document's key was made up from the file's name, and identifies nothing;
    `copy` then counts the identical entries above it in its file. `mark` is the entry that its receipts name.
    """

    document: Document
    row: int | None = None
    by_sentence: bool = False
    labels: tuple[tuple[int, Label], ...] = ()
    has_id: bool = True
    mark: str = ""
    copy: int = 0
    extra: Mapping[str, str] = {}
    days: tuple[tuple[int, DayCell], ...] = ()  # by sentence position

    def sentence_texts(self) -> dict[int, str]:
        """By position."""
        return {s.position: self.document.text[s.start : s.end] for s in self.document.sentences or ()}


class DateRecord(NamedTuple):
    """A row of a `dates` table, which points into an entry that is already stored.

    Only a row with a receipt can do without offsets.
    """

    entry: str
    start: int | None
    end: int | None
    text: str
    label: Label | None
    row: int
    receipt: Receipt | None = None
    days: tuple[DayCell, ...] = ()


class ReleasedItem(NamedTuple):
    """An answer or a correction in a release. `checksum` is that of its sentence's or date's text."""

    kind: str
    span: tuple[int, int]
    checksum: str
    file: str
    row: int
    label: Label | None = None
    day: DayCell | None = None


class Released(NamedTuple):
    """The work on one entry of a release. If it `has_text`, that comes as an `EntryRecord` too.

    `copy` counts the earlier entries with the same text, and `origin` marks the corpus that it was made from.
    """

    key: str
    checksum: str
    url: str
    copy: int
    part: str
    origin: str
    has_text: bool
    file: str
    row: int
    items: list[ReleasedItem]


class LeftOut(NamedTuple):
    """Something passed over on purpose. `reason` is a key of `LEFT_OUT_REASONS` in `readers.problems`."""

    reason: str
    row: int | None = None
    number: int = 1


class Refused(NamedTuple):
    """A row, or with no `row` the rest of the file, that cannot be read. `cause` is for the user."""

    cause: str
    row: int | None = None


Record = EntryRecord | DateRecord | Released | LeftOut | Refused


@dataclass(frozen=True)
class Source:
    """One file, by its path below what was imported. Iterating `records` never raises on bad input.

    For a table, `columns` maps each heading to the field it was read as, or to "" if it was not used.
    """

    name: str
    format: str
    records: Iterable[Record]
    columns: Mapping[str, str] = field(default_factory=dict)
