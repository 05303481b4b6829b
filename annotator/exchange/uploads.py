"""Uploaded files: keeping them for the worker, and a look at them before they are imported."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import SENTENCES, Corpus, Import, answer_name
from annotator.errors import RefusedError
from annotator.exchange.readers import read_bytes
from annotator.exchange.readers.limits import MAX_FILE_BYTES, MEGABYTE
from annotator.exchange.records import DateRecord, EntryRecord, Refused, Source
from annotator.exchange.report import Note
from annotator.jobs.models import Job
from annotator.jobs.start import start
from learning.document import iso

_PART = MEGABYTE
_PREVIEW_FILES, _PREVIEW_ENTRIES, _PREVIEW_RECORDS = 10, 3, 200


def batch_name(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" +{len(names) - 3}" if len(names) > 3 else "")


def upload_too_large() -> str:
    message = _(
        "One upload can hold at most %(limit)d MB. Send the files in several, or use “itsugoro import”."
    )
    return message % {"limit": MAX_FILE_BYTES // MEGABYTE}


def keep(corpus: Corpus, files: Sequence[File]) -> Import:
    if sum(file.size for file in files) > MAX_FILE_BYTES:
        raise RefusedError(upload_too_large())
    corpus.imports.filter(started=False, created__lt=timezone.now() - timedelta(days=1)).delete()
    batch = corpus.imports.create(name=batch_name([str(file.name) for file in files]))
    for number, file in enumerate(files):
        for _start in range(0, file.size or 1, _PART):
            batch.parts.create(file=number, name=str(file.name), data=file.read(_PART))
    return batch


def start_import(batch: Import) -> Job:
    with db.writing():
        Import.objects.filter(pk=batch.pk).update(started=True)
        return start(batch.corpus, "import", batch.pk)


def _files(batch: Import) -> Iterator[tuple[str, list[int]]]:
    parts: dict[tuple[int, str], list[int]] = {}
    for number, name, part_id in batch.parts.order_by("id").values_list("file", "name", "id"):
        parts.setdefault((number, name), []).append(part_id)
    return ((name, ids) for (_number, name), ids in parts.items())


def _content(batch: Import, part_ids: list[int]) -> bytes:
    return b"".join(batch.parts.values_list("data", flat=True).get(pk=part_id) for part_id in part_ids)


def _read(batch: Import, name: str, data: bytes) -> Iterator[Source]:
    return read_bytes(name, data, batch.corpus.zone, columns=batch.columns)


def sources(batch: Import) -> Iterator[Source]:
    for name, part_ids in _files(batch):
        yield from _read(batch, name, _content(batch, part_ids))


def count_in_zip(file: Path | IO[bytes]) -> int:
    """For the progress bar; what is wrong with a zip is for its reader to say."""
    try:
        with zipfile.ZipFile(file) as archive:
            return sum(not member.is_dir() for member in archive.infolist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return 1


def count_files(batch: Import) -> int:
    return sum(
        count_in_zip(io.BytesIO(_content(batch, ids))) if name.lower().endswith(".zip") else 1
        for name, ids in _files(batch)
    )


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
    for name, part_ids in _files(batch):
        if len(part_ids) > 1:  # the first lines of a large table show all that is needed
            head = _content(batch, part_ids[:1]).rpartition(b"\n")[0]
            first = next(_read(batch, name, head), None)
            if first and first.columns and (found := _source_preview(first, whole=False))["entries"]:
                yield found
                continue
        yield from (
            _source_preview(source, whole=True) for source in _read(batch, name, _content(batch, part_ids))
        )


def preview(batch: Import) -> list[dict[str, Any]]:
    return list(islice(_previews(batch), _PREVIEW_FILES))
