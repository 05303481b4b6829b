"""Uploaded files, kept in the database for the worker."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.core.files import File
from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import Corpus, Import
from annotator.errors import RefusedError
from annotator.exchange.readers import read_bytes
from annotator.exchange.readers.limits import MAX_FILE_BYTES, MEGABYTE
from annotator.exchange.records import Source
from annotator.jobs.models import Job
from annotator.jobs.start import start

_PART = MEGABYTE


def batch_name(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" +{len(names) - 3}" if len(names) > 3 else "")


def upload_too_large() -> str:
    message = _(
        "One upload can hold at most %(limit)d MB. Send the files in several, or use “itsugoro import”."
    )
    return message % {"limit": MAX_FILE_BYTES // MEGABYTE}


def keep(corpus: Corpus, uploaded: Sequence[File], overwrite: bool = False) -> Import:
    """Each part has a transaction of its own, so that tagging goes on. Only the last marks the upload whole."""
    if sum(file.size for file in uploaded) > MAX_FILE_BYTES:
        raise RefusedError(upload_too_large())
    corpus.imports.filter(started=False, created__lt=timezone.now() - timedelta(days=1)).delete()
    name = batch_name([str(file.name) for file in uploaded])
    batch = corpus.imports.create(name=name, whole=False, overwrite=overwrite)
    try:
        for number, file in enumerate(uploaded):
            for _start in range(0, file.size or 1, _PART):
                batch.parts.create(file=number, name=str(file.name), data=file.read(_PART))
    except DatabaseError:
        with suppress(DatabaseError):  # give the room back, if a full disk allows even that
            batch.delete()
        raise
    batch.whole = bool(Import.objects.filter(pk=batch.pk).update(whole=True))
    return batch


def require_whole(batch: Import) -> None:
    if not batch.whole:
        raise RefusedError(_("This upload has not arrived whole. Cancel it, and send the files again."))


def start_import(batch: Import) -> Job:
    require_whole(batch)
    with db.writing():
        if not Import.objects.filter(pk=batch.pk, removing=False).update(started=True):
            raise RefusedError(_("This import is being removed."))
        return start(batch.corpus, "import", batch.pk)


def discard(batch: Import) -> bool:
    """Delete an upload, unless it has been started after all."""
    with db.writing():
        db.lock_row(batch)
        deleted, _kinds = Import.objects.filter(pk=batch.pk, started=False).delete()
    return bool(deleted)


def files(batch: Import) -> Iterator[tuple[str, list[int]]]:
    parts: dict[tuple[int, str], list[int]] = {}
    for number, name, part_id in batch.parts.order_by("id").values_list("file", "name", "id"):
        parts.setdefault((number, name), []).append(part_id)
    return ((name, ids) for (_number, name), ids in parts.items())


def content(batch: Import, part_ids: list[int]) -> bytes:
    return b"".join(batch.parts.values_list("data", flat=True).get(pk=part_id) for part_id in part_ids)


def read(batch: Import, name: str, data: bytes) -> Iterator[Source]:
    return read_bytes(name, data, batch.corpus.zone, columns=batch.columns)


def sources(batch: Import) -> Iterator[Source]:
    for name, part_ids in files(batch):
        yield from read(batch, name, content(batch, part_ids))


def _members(file: Path | IO[bytes]) -> list[zipfile.ZipInfo]:
    """Empty for what is no zip. What is wrong with a zip is for its reader to say."""
    try:
        with zipfile.ZipFile(file) as archive:
            return [member for member in archive.infolist() if not member.is_dir()]
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return []


def count_in_zip(file: Path | IO[bytes]) -> int:
    """For the progress bar."""
    return len(_members(file)) or 1


def count_files(batch: Import) -> int:
    return sum(
        count_in_zip(io.BytesIO(content(batch, ids))) if name.lower().endswith(".zip") else 1
        for name, ids in files(batch)
    )


def is_larger_than(batch: Import, limit: int) -> bool:
    """Zips and workbooks count unpacked."""
    size = 0
    for _name, ids in files(batch):
        if size + (len(ids) - 1) * _PART > limit:
            return True
        data = content(batch, ids)
        size += sum(member.file_size for member in _members(io.BytesIO(data))) or len(data)
    return size > limit
