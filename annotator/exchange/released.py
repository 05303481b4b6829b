"""Putting a release's answers on the stored entries that have its texts. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import SENTENCES, Entry, Import, Item
from annotator.corpus.store import digest
from annotator.exchange import splits
from annotator.exchange.date_labels import DateRow
from annotator.exchange.day_corrections import IncomingDay
from annotator.exchange.merging import Incoming
from annotator.exchange.records import DateRecord, Released, ReleasedItem
from annotator.exchange.report import ImportReport, Place
from annotator.tagging.spans import Span

_ENTRIES_AT_ONCE = 50


@dataclass
class Placed:
    """`sides` are the release's sides of the split, by entry."""

    labels: list[Incoming] = field(default_factory=list)
    dates: list[DateRow] = field(default_factory=list)
    days: list[IncomingDay] = field(default_factory=list)
    sides: dict[int, str] = field(default_factory=dict)


class Finder:
    """Finds entries by the checksum of their text, or else by a URL that only one entry has."""

    def __init__(self, batch: Import) -> None:
        self.batch, self.origin = batch, splits.origin_of(batch.corpus)
        self.by_checksum: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self.by_url: defaultdict[str, list[int]] = defaultdict(list)
        for pk, key, checksum, url in batch.corpus.entries.order_by("id").values_list(
            "id", "key", "digest", "url"
        ):
            self.by_checksum[checksum][key] = pk
            self.by_url[url].append(pk)

    def entry_id(self, released: Released) -> int | None:
        if copies := self.by_checksum.get(released.checksum):
            return copies.get(released.key) or dict(enumerate(copies.values())).get(released.copy)
        at_url = self.by_url.get(released.url, []) if released.url and not released.has_text else []
        return at_url[0] if len(at_url) == 1 else None

    def place(self, group: Sequence[Released], report: ImportReport, foreseeing: bool = False) -> Placed:
        """When `foreseeing`, the entries that the release itself brings are not stored yet."""
        ids = [self.entry_id(released) for released in group]
        entries = Entry.objects.defer("tokens", "layout").in_bulk(filter(None, ids))
        items = defaultdict(list)
        for item in Item.objects.filter(entry__in=list(entries), retired=False).only(
            "entry", "kind", "start", "end"
        ):
            items[item.entry_id].append(item)
        placed = Placed()
        for released, entry_id in zip(group, ids, strict=True):
            entry = entries.get(entry_id)
            if entry and released.origin == self.origin and entry.batch_id != self.batch.pk:
                report.leave_out(released.file, released.row, "own_release", 1)
            elif entry:
                placed.sides[entry.pk] = released.part
                _OnEntry(entry, items[entry.pk], released, entry.batch_id == self.batch.pk).place(
                    placed, report
                )
            elif foreseeing and released.has_text:
                report.count_answers(item.label.annotator for item in released.items if item.label)
                report.corrections += sum(item.day is not None for item in released.items)
            else:
                cause = _("No entry here has the text of %(entry)s. Import that text first.")
                report.refuse(released.file, released.row, cause % {"entry": released.url or released.key})
        return placed


def in_groups(released: Sequence[Released]) -> Iterator[list[Released]]:
    return db.chunks(released, _ENTRIES_AT_ONCE)


class _OnEntry:
    def __init__(self, entry: Entry, items: list[Item], released: Released, is_new: bool) -> None:
        self.entry, self.released, self.is_new = entry, released, is_new
        self.sentences = {(item.start, item.end): item.pk for item in items if item.kind == SENTENCES}
        self.by_text: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
        self.twins: defaultdict[tuple[str, str], set[Span]] = defaultdict(set)
        for work in released.items:
            self.twins[work.kind, work.checksum].add(work.span)
        for item in items if entry.digest != released.checksum else ():
            self.by_text[item.kind, digest(entry.text[item.start : item.end])].append((item.start, item.end))

    def span_of(self, item: ReleasedItem) -> Span | None:
        """On a page that has changed since, only where the item's text stands just once."""
        if self.entry.digest == self.released.checksum:
            return item.span if digest(self.entry.text[slice(*item.span)]) == item.checksum else None
        twins, spans = self.twins[item.kind, item.checksum], self.by_text[item.kind, item.checksum]
        return spans[0] if len(spans) == len(twins) == 1 else None

    def place(self, placed: Placed, report: ImportReport) -> None:
        entry = self.entry
        for item in self.released.items:
            span = self.span_of(item)
            if span is None or (item.kind == SENTENCES and span not in self.sentences):
                cause = _("In %(entry)s, this text is missing, repeated, or cut into other sentences.")
                report.refuse(item.file, item.row, cause % {"entry": entry.key})
                continue
            text = entry.text[slice(*span)]
            place = None if self.is_new else Place(entry.pk, entry.key, text)
            if item.kind != SENTENCES:
                days = (item.day,) if item.day else ()
                placed.dates.append(
                    (DateRecord(entry.key, *span, text, item.label, item.row, days=days), item.file)
                )
            elif item.label:
                placed.labels.append(Incoming(self.sentences[span], item.label, item.file, place))
            elif item.day:
                placed.days.append(IncomingDay(self.sentences[span], item.day, item.file, place))
