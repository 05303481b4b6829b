"""Importing a table of dates, which point into entries that are already stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator.corpus.models import ANSWER_NAMES, DATES, Entry, Import, Item, answer_name
from annotator.errors import RefusedError
from annotator.exchange.catalogue import Catalogue
from annotator.exchange.day_corrections import IncomingDay
from annotator.exchange.merging import Incoming
from annotator.exchange.records import DateRecord
from annotator.exchange.report import Change, ImportReport, Place
from annotator.exchange.resaved import alike
from annotator.tagging.spans import Plan, Span, plan_date

_ROWS_AT_ONCE = 200
DateRow = tuple[DateRecord, str]  # with its file


class NewSpan(NamedTuple):
    """A date to be marked, in place of any that it overlaps."""

    span: Span
    record: DateRecord
    file: str


class EntryPlan(NamedTuple):
    entry: Entry
    labels: list[Incoming]
    new_spans: list[NewSpan]
    days: list[IncomingDay]


def by_entry(
    catalogue: Catalogue, rows: Sequence[DateRow]
) -> tuple[list[dict[int, list[DateRow]]], list[DateRow]]:
    """The rows under their entries' primary keys, a transaction's worth at a time; and those with no entry."""
    catalogue.top_up()
    by_key = dict(catalogue.corpus.entries.values_list("key", "pk"))
    found, lost = defaultdict(list), []
    for record, file in rows:
        entry_id = catalogue.marked(record.receipt.entry) if record.receipt else None
        if entry_id is None:
            label = record.label and record.label.without_receipt()
            record = record._replace(receipt=None, label=label)
            like = catalogue.under_like_key(record.entry)
            entry_id = by_key.get(record.entry) or (like[0] if len(like) == 1 else None)
        if entry_id and (record.label or record.receipt or record.days):
            found[entry_id].append((record, file))
        elif record.label:
            lost.append((record, file))
    groups: list[dict[int, list[DateRow]]] = []
    size = _ROWS_AT_ONCE
    for entry_id, own in found.items():
        if size >= _ROWS_AT_ONCE:
            groups.append({})
            size = 0
        groups[-1][entry_id] = own
        size += len(own)
    return groups, lost


def refuse_lost(rows: Sequence[DateRow], report: ImportReport) -> None:
    for record, file in rows:
        report.refuse(
            file, record.row, _("There is no entry %(key)s. Import it first.") % {"key": record.entry}
        )


def _overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


class _Planner:
    """Sets one entry's rows beside its dates, past and present."""

    def __init__(self, batch: Import, entry: Entry, items: list[Item], report: ImportReport) -> None:
        self.batch, self.entry, self.report = batch, entry, report
        self.by_id = {item.pk: item for item in items}
        self.live = {(item.start, item.end): item for item in items if not item.retired}
        self.corrected = {(item.start, item.end) for item in items if item.retired}
        self.days: list[IncomingDay] = []

    def text(self, span: Span) -> str:
        return self.entry.text[span[0] : span[1]]

    def place(self, span: Span) -> Place:
        return Place(self.entry.pk, self.entry.key, self.text(span))

    def change(self, span: Span, record: DateRecord, file: str, cause: str) -> Change:
        label = record.label
        annotator, wanted = (label.annotator, answer_name(DATES, label.answer)) if label else ("", None)
        return Change(file, record.row, *self.place(span), annotator, None, wanted, cause)

    def span_of(self, record: DateRecord, exported: Item | None) -> Span:
        """To move an exported date, it is enough to edit either its offsets or its text."""
        old = (exported.start, exported.end) if exported else None
        span = old if record.start is None or record.end is None else (record.start, record.end)
        if span and span[1] <= len(self.entry.text):
            if alike(record.text, self.text(span)) or (old and not record.text):
                return span
            if old and span != old and alike(record.text, self.text(old)):
                return span
            if old and span == old:
                reach = len(record.text) - 1
                start = self.entry.text.find(record.text, max(old[0] - reach, 0), old[1] + reach)
                if start >= 0:
                    return start, start + len(record.text)
        raise RefusedError(_("The entry does not have this text at these offsets."))

    def read(self, record: DateRecord, file: str) -> Incoming | NewSpan | None:
        label, receipt = record.label, record.receipt
        exported = self.by_id.get(receipt.item_id) if receipt else None
        span = self.span_of(record, exported)
        moved = exported is not None and span != (exported.start, exported.end)
        if exported and not moved and exported.retired and not (label and label.edited):
            return None
        if item := self.live.get(span):
            at_home = exported is not None
            self.days += (IncomingDay(item.pk, cell, file, self.place(span), at_home) for cell in record.days)
            if label and label.receipt and item is not exported:
                label = label.without_receipt() if label.edited else None
            return label and Incoming(item.pk, label, file, self.place(span))
        if not (label or moved or (record.days and not receipt)):
            return None
        if (not exported or exported.retired) if receipt else span in self.corrected:
            cause = _("Where this date begins or ends has been corrected since.")
            self.report.clash(self.change(span, record, file, cause))
            if not self.batch.overwrite:
                return None
        return NewSpan(self.check(span).spans[0], record, file)

    def check(self, span: Span) -> Plan:
        return plan_date(self.entry, *span, self.text(span))

    def announce(self, new: NewSpan) -> None:
        replaced = [
            f"{self.text(span)} ({ANSWER_NAMES[name]})"
            if (name := answer_name(DATES, item.label))
            else self.text(span)
            for span, item in sorted(self.live.items())
            if _overlap(span, new.span)
        ]
        if replaced:
            cause = _("It takes the place of %(dates)s.") % {"dates": ", ".join(replaced)}
            self.report.replace_dates(self.change(new.span, new.record, new.file, cause), len(replaced))
        else:
            self.report.change(
                self.change(new.span, new.record, new.file, _("It is newly marked as a date."))
            )

    def plan(self, rows: list[DateRow]) -> EntryPlan:
        """Where rows overlap, a new span wins over a stored one, and a later one over an earlier."""
        labels: list[Incoming] = []
        new_spans: list[NewSpan] = []
        overlap = _("Another row's date overlaps this one, and takes its place.")
        for record, file in rows:
            try:
                found = self.read(record, file)
            except RefusedError as error:
                self.report.refuse(file, record.row, str(error))
                continue
            if isinstance(found, NewSpan):
                for earlier in [
                    n for n in new_spans if n.span != found.span and _overlap(n.span, found.span)
                ]:
                    self.report.refuse(earlier.file, earlier.record.row, overlap)
                    new_spans.remove(earlier)
                new_spans.append(found)
            elif found:
                labels.append(found)
        kept = []
        for incoming in labels:
            item = self.by_id[incoming.item_id]
            if not any(_overlap((item.start, item.end), new.span) for new in new_spans):
                kept.append(incoming)
            elif incoming.label.edited or (
                not incoming.label.receipt and incoming.label.answer != item.label
            ):
                self.report.refuse(incoming.file, incoming.label.row, overlap)
        for new in {new.span: new for new in new_spans}.values():
            self.announce(new)
        return EntryPlan(self.entry, kept, new_spans, self.days)


def plan_dates(batch: Import, rows: dict[int, list[DateRow]], report: ImportReport) -> Iterator[EntryPlan]:
    """New spans and clashes go in the report, and nothing is written."""
    entries = batch.corpus.entries.in_bulk(list(rows))
    items = defaultdict(list)
    for item in Item.objects.filter(entry__in=list(rows), kind=DATES):
        items[item.entry_id].append(item)
    for entry_id, own in rows.items():
        if entry_id in entries:
            yield _Planner(batch, entries[entry_id], items[entry_id], report).plan(own)
        else:
            refuse_lost(own, report)
