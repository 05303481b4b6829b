"""A look at an upload before it is imported: how its files will be read, and what they will change."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from annotator.corpus.models import SENTENCES, Import, answer_name
from annotator.exchange import uploads
from annotator.exchange.intake import foresee
from annotator.exchange.readers.limits import MEGABYTE
from annotator.exchange.records import DateRecord, EntryRecord, Refused, Source
from annotator.exchange.report import ImportReport, Note
from learning.document import iso

_PREVIEW_FILES, _PREVIEW_ENTRIES, _PREVIEW_RECORDS = 10, 3, 200
_COMPARED_UNASKED = 20 * MEGABYTE


def _entry_preview(record: EntryRecord | DateRecord) -> dict[str, Any]:
    if isinstance(record, DateRecord):
        return {
            "entry": record.entry,
            "title": "",
            "author": "",
            "published": "",
            "text": record.text,
            "labels": [],
        }
    d = record.document
    labels = [answer_name(SENTENCES, label.answer) for _position, label in record.labels[:5]]
    return {
        "entry": d.key, "title": d.title, "author": d.author, "published": iso(d.published), "text": d.text[:240],
        "labels": labels,
    }  # fmt: skip


def _source_preview(source: Source, whole: bool) -> dict[str, Any]:
    records = list(islice(source.records, _PREVIEW_RECORDS))
    entries = [_entry_preview(r) for r in records if isinstance(r, EntryRecord | DateRecord)][
        :_PREVIEW_ENTRIES
    ]
    problems = [str(Note(source.name, r.row, r.cause)) for r in records if isinstance(r, Refused) and whole]
    return {
        "name": source.name, "format": source.format, "columns": list(source.columns.items()), "entries": entries,
        "problems": problems[:5],
    }  # fmt: skip


def _previews(batch: Import) -> Iterator[dict[str, Any]]:
    for name, part_ids in uploads.files(batch):
        if len(part_ids) > 1:  # the first lines of a large table show all that is needed
            head = uploads.content(batch, part_ids[:1]).rpartition(b"\n")[0]
            first = next(uploads.read(batch, name, head), None)
            if first and first.columns and (found := _source_preview(first, whole=False))["entries"]:
                yield found
                continue
        yield from (
            _source_preview(source, whole=True)
            for source in uploads.read(batch, name, uploads.content(batch, part_ids))
        )


def first_files(batch: Import) -> list[dict[str, Any]]:
    return list(islice(_previews(batch), _PREVIEW_FILES))


def outlook(batch: Import, asked: bool) -> ImportReport | None:
    """The report that the import would give now. That reads every row, so a large upload waits to be `asked`."""
    if not asked and uploads.is_larger_than(batch, _COMPARED_UNASKED):
        return None
    return foresee(batch, uploads.sources(batch))
