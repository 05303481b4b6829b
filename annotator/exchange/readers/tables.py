"""Tell what a table holds (entries, sentences or dates), and read its rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange import receipts
from annotator.exchange.cells import read_boundaries
from annotator.exchange.readers import answers, days, extra, limits
from annotator.exchange.readers.file import File, numbered_key
from annotator.exchange.readers.grid import Grid, picker
from annotator.exchange.readers.headerless import guess_fields
from annotator.exchange.readers.headings import EXTRA, FIELDS, fold, recognise
from annotator.exchange.readers.problems import UnreadableError, shorten
from annotator.exchange.readers.sentence_rows import read_sentence_rows
from annotator.exchange.readers.states import why_hidden
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import DateRecord, EntryRecord, LeftOut, Record, Refused, Source
from learning.document import Document

_REPORTS = {"words": {"timeslot", "rank", "word"}, "suspects": {"position", "label", "predicted", "score"}}
_ABOUT_ENTRY = ("entry", "text", "author", "published", "title", "url")
_ABOUT_LABEL = ("annotator", "answered_at", "seconds", "settles", "blind")
_ENTRY_FIELDS = (*_ABOUT_ENTRY, "boundaries", "status", "receipt")
_SENTENCE_FIELDS = (*_ABOUT_ENTRY, *_ABOUT_LABEL, "position", "event", "time_slot", "receipt")
_DATE_FIELDS = ("entry", "text", "start", "end", "label", "receipt", *_ABOUT_LABEL)
_HEADINGS_SHOWN = 20


def read_table(grid: Grid, file: File, fields: Mapping[str, int] | None = None) -> Source:
    """`fields` gives each field's column, for a format that knows them better than the headings tell."""
    if len(grid.headings) > limits.MAX_COLUMNS:
        raise UnreadableError(
            _("The table has more than %(limit)s columns.") % {"limit": f"{limits.MAX_COLUMNS:,}"}
        )
    if not grid.headings:
        faults = [Refused(fault, row) for row, _cells, fault in grid.rows() if fault]
        return Source(grid.name, grid.format, faults or [LeftOut("empty")])
    folded = [fold(heading) for heading in grid.headings]
    for table, signature in _REPORTS.items():
        if signature <= set(folded):
            cause = _("The %(table)s table is a report, and cannot be imported.") % {"table": table}
            return Source(grid.name, grid.format, [Refused(cause)])

    headings = _distinct(grid.headings)
    # What a service or another tool adds to its rows is its own bookkeeping, and may be private.
    keeps_extra = fields is None and grid.format != "JSON"
    if fields is None:
        fields = recognise(grid.headings) if any(grid.headings) else guess_fields(grid, file.time_zone)
    fields = dict(fields)
    unknown_headings = any(grid.headings) and not fields and not grid.format.startswith("JSON")
    choices = file.columns.get(grid.name, {})
    for heading, field in choices.items():
        if heading in headings:
            column = headings.index(heading)
            fields = {other: at for other, at in fields.items() if at != column}
            fields |= {field: column} if field in FIELDS and field != EXTRA else {}
    wanted = [choices.get(heading, EXTRA if keeps_extra else "") == EXTRA for heading in headings]
    spare = extra.spare_columns(
        headings, [c for c, keep in enumerate(wanted) if keep and c not in fields.values()]
    )
    used, records = _read_rows(grid, fields, spare, file.time_zone)
    if unknown_headings and "text" in used:
        records = chain([LeftOut("heading")], records)
    names = {column: field for field, column in used.items()}
    if "text" in used and "label" not in used:  # of entries or sentences, not of dates
        names |= dict.fromkeys(spare.values(), EXTRA)
    return Source(grid.name, grid.format, records, {h: names.get(i, "") for i, h in enumerate(headings)})


def _distinct(headings: Sequence[str]) -> list[str]:
    """Blank and repeated headings gain their column's number, so that the user can choose them."""
    names = [heading.strip() for heading in headings]
    return [f"{n} ({i + 1})".strip() if not n or n in names[:i] else n for i, n in enumerate(names)]


def _read_rows(
    grid: Grid, fields: dict[str, int], spare: extra.Columns, zone: ZoneInfo
) -> tuple[dict[str, int], Iterator[Record]]:
    """The fields that this kind of table uses, and its records."""

    def only(wanted: tuple[str, ...]) -> dict[str, int]:
        return {field: column for field, column in fields.items() if field in wanted}

    exported = _exported_table(grid, fields)
    of_sentences = exported in (receipts.SENTENCE, receipts.SENTENCE_ANSWER) or bool(
        fields.keys() & {"position", "event", "time_slot"}
    )
    if exported in (receipts.DATE, receipts.DATE_ANSWER):
        return only(_DATE_FIELDS), _each_row(grid, _date_reader(grid, fields, zone))
    if not of_sentences and _holds_dates(grid, fields):
        if not fields.keys() >= {"entry", "start", "end", "text"}:
            cause = _("A table of dates needs the columns entry, start, end and text.")
            return fields, iter([Refused(cause)])
        return only(_DATE_FIELDS), _each_row(grid, _date_reader(grid, fields, zone))
    if "text" not in fields:
        return fields, iter([Refused(_no_text_column(grid.headings))])

    notes = []
    if "label" in fields and not ("time_slot" in fields and any(grid.filled(fields["time_slot"]))):
        if any(map(answers.is_sentence_answer, grid.filled(fields["label"]))):
            fields["time_slot"], of_sentences = fields.pop("label"), True
        elif any(grid.filled(fields["label"])):
            notes = [LeftOut("labels")]
    if of_sentences:
        return only(_SENTENCE_FIELDS), chain(notes, read_sentence_rows(grid, fields, spare, zone))
    return only(_ENTRY_FIELDS), chain(notes, _each_row(grid, _entry_reader(fields, spare, grid.name, zone)))


def _exported_table(grid: Grid, fields: Mapping[str, int]) -> str | None:
    """What the rows are, by their receipts."""
    first = next(grid.filled(fields["receipt"]), "") if "receipt" in fields else ""
    receipt = receipts.read_receipt(first)
    return receipt.of if receipt else None


def _holds_dates(grid: Grid, fields: Mapping[str, int]) -> bool:
    if fields.keys() >= {"start", "end", "label"} or {"first_day", "last_day"} <= set(grid.headings):
        return True
    return "label" in fields and set(grid.filled(fields["label"])) >= {"content", "metadata"}


def _no_text_column(headings: Sequence[str]) -> str:
    shown = ", ".join(shorten(heading, 30) for heading in headings[:_HEADINGS_SHOWN] if heading)
    return _("No column holds the text. Name one “text” or “本文”. The headings are: %(headings)s") % {
        "headings": shown
    }


_RowReader = Callable[[int, list[str]], Iterator[Record]]


def _each_row(grid: Grid, read: _RowReader) -> Iterator[Record]:
    for row, cells, fault in grid.rows():
        try:
            yield from [Refused(fault, row)] if fault else read(row, cells)
        except UnreadableError as error:
            yield Refused(str(error), row)


def _entry_reader(fields: Mapping[str, int], spare: extra.Columns, name: str, zone: ZoneInfo) -> _RowReader:
    pick = picker(fields, *_ENTRY_FIELDS)

    def read(row: int, cells: list[str]) -> Iterator[Record]:
        key, text, author, published, title, url, boundaries, status, receipt_cell = pick(cells)
        if reason := why_hidden(status, unknown="") if text.strip() else "empty":
            yield LeftOut(reason, row)
            return
        receipt, moment = receipts.read_receipt(receipt_cell), None
        try:
            moment = read_time(published, zone)
        except UnreadableError:
            if not receipt:
                raise
            yield LeftOut("time", row)
        has_id = bool(key.strip())
        key = key if has_id else numbered_key(name, row)
        document = Document(
            text, key, author, moment, title, url, sentences=read_boundaries(boundaries, text)
        )
        mark = receipt.entry if receipt else ""
        yield EntryRecord(document, row, has_id=has_id, mark=mark, extra=extra.cells_of(spare, cells))

    return read


def _date_reader(grid: Grid, fields: Mapping[str, int], zone: ZoneInfo) -> _RowReader:
    pick = picker(fields, *_DATE_FIELDS)
    read_days = days.day_reader(grid.headings, days.OF_DATES)
    has_offsets = fields.keys() >= {"start", "end"}

    def read(row: int, cells: list[str]) -> Iterator[Record]:
        key, text, first, last, name, receipt_cell, *about = pick(cells)
        receipt = receipts.read_receipt(receipt_cell)
        start = end = label = None
        if has_offsets or not receipt:
            start, end = answers.read_position(first), answers.read_position(last)
            if start >= end:
                raise UnreadableError(_("The end offset must be greater than the start offset."))
        answer = answers.read_date_answer(name)
        if answer is not None:
            edited = receipt is not None and answer != receipt.label
            label = answers.read_label(answer, *about, zone)._replace(row=row, receipt=receipt, edited=edited)
        elif receipt and receipt.label is not None and "label" in fields:
            yield LeftOut("emptied", row)
        yield DateRecord(key, start, end, text, label, row, receipt, read_days(row, cells, receipt))

    return read
