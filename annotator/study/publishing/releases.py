"""Making a release, and keeping it as it was made."""

import hashlib
import json
import zipfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KINDS, Corpus, Item, validate_corpus_name
from annotator.corpus.selection import entries_up_to
from annotator.errors import RefusedError
from annotator.exchange import release_format, splits
from annotator.exchange.models import Deal, Release
from annotator.jobs.models import Job
from annotator.jobs.runner import Report
from annotator.jobs.start import start
from annotator.study.models import ReleaseOrder
from annotator.study.publishing import card
from annotator.study.publishing.tables import Tables, columns
from annotator.tagging import queue
from learning.jsonlines import json_lines
from learning.splitting import PARTS

_SENTENCES_AT_ONCE, _PART_BYTES = 4000, 2**20


def _check_name(corpus: Corpus, name: str) -> None:
    try:
        validate_corpus_name(name)
    except ValidationError:
        raise RefusedError(
            _("A release's name has up to 64 letters and digits, with spaces, dots or hyphens between them.")
        ) from None
    if corpus.releases.filter(name=name).exists():
        message = _(
            "There is a release called “%(name)s” already, and it never changes. Choose another name."
        )
        raise RefusedError(message % {"name": name})


def _worked_on(dealt: Deal, part: str) -> list[tuple[int, int]]:
    """The entries with an answer or a correction, and their sizes."""
    work = Q(votes__gt=0) | Q(day_corrected=True) | Q(time_corrected=True)
    items = Item.objects.filter(work, entry=OuterRef("pk"), retired=False)
    entries = dealt.corpus.entries.filter(Exists(items), sides__deal=dealt, sides__part=part)
    return list(entries.order_by("id").values_list("id", "sentence_count"))


def _write_files(release: Release, dealt: Deal, folder: Path) -> list[int]:
    """Returns the entries that it holds, and fills in the release's counts."""
    corpus, counts, published = release.corpus, card.Counts(), columns(release.with_text)
    tables, entry_ids = Tables(corpus), []
    for part in PARTS:
        for group in entries_up_to(_worked_on(dealt, part), _SENTENCES_AT_ONCE):
            entry_ids += group
            rows = defaultdict(list)
            for table, row in tables.rows(group):
                counts.add(table, part, row)
                rows[table].append({name: row[name] for name in published[table]})
            for table, own in rows.items():
                (folder / table).mkdir(exist_ok=True)
                with (folder / release_format.table_path(table, part)).open("ab") as file:
                    file.write(json_lines(own))
    if not entry_ids:
        raise RefusedError(_("Nothing has been answered yet, so there is nothing to release."))
    release.entries, release.labels = len(entry_ids), counts.labels.total()
    manifest = {
        "kind": release_format.KIND,
        "format": release_format.FORMAT,
        "name": release.name,
        "origin": splits.origin_of(corpus),
        "rows": {
            release_format.table_path(table, part): number
            for table, parts in counts.rows.items()
            for part, number in parts.items()
        },
    }
    for name, text in (
        ("README.md", card.readme(release, counts, corpus.entries.count() - len(entry_ids))),
        ("GUIDE.md", card.guide(corpus, tables.people)),
        (release_format.MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"),
    ):
        (folder / name).write_bytes(text.encode())
    return entry_ids


def _zip(folder: Path, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*.*")):
            archive.write(path, path.relative_to(folder))
    file.seek(0)


def _store(release: Release, entry_ids: list[int], file: IO[bytes]) -> None:
    corpus = release.corpus
    with db.writing():
        queue.lock(corpus, KINDS[0])  # as whatever removes entries does
        _check_name(corpus, release.name)
        if not set(entry_ids) <= set(corpus.entries.values_list("pk", flat=True)):
            raise RefusedError(_("Entries were removed while the release was being made. Try again."))
        release.save()
        if release.with_text:
            db.insert(
                Release.texts.through, ("release_id", "entry_id"), [(release.pk, pk) for pk in entry_ids]
            )
        for data in iter(partial(file.read, _PART_BYTES), b""):
            release.parts.create(data=data)


def make(
    corpus: Corpus, name: str, licence: str, with_text: bool, report: Report = lambda stage, done: None
) -> Release:
    """All of it is read as of one moment, while people go on tagging."""
    _check_name(corpus, name)
    release = Release(corpus=corpus, name=name, licence=licence, with_text=with_text)
    dealt = splits.current_deal(corpus)
    with TemporaryDirectory() as folder, TemporaryFile() as file:
        report(_("Writing the files"), 0.1)
        with db.snapshot():  # nothing can be written inside, not even progress
            entry_ids = _write_files(release, dealt, Path(folder))
        report(_("Packing the files"), 0.8)
        _zip(Path(folder), file)
        report(_("Storing the release"), 0.9)
        _store(release, entry_ids, file)
    return release


def start_making(corpus: Corpus, name: str, licence: str, with_text: bool) -> Job:
    """The same request again, while its job is pending, gets that job."""
    subject = hashlib.blake2b(name.encode(errors="replace"), digest_size=16).hexdigest()  # a name is too long
    with db.writing():
        db.lock_row(corpus)
        _check_name(corpus, name)
        job = corpus.jobs.filter(name="release", subject=subject, state__in=[Job.QUEUED, Job.RUNNING]).first()
        if job is None:
            job = start(corpus, "release", subject)
            ReleaseOrder.objects.create(job=job, name=name, licence=licence, with_text=with_text)
        elif (job.release_order.licence, job.release_order.with_text) != (licence, with_text):
            message = _("A release called “%(name)s” is being made with other choices. Choose another name.")
            raise RefusedError(message % {"name": name})
    return job


def as_zip(release: Release) -> IO[bytes]:
    """A temporary file, for the caller to close."""
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        file.writelines(release.parts.order_by("id").values_list("data", flat=True).iterator(1))
        if not file.tell():
            raise RefusedError(_("This release was withdrawn, because a text in it has been removed."))
        file.seek(0)
        stack.pop_all()
    return file
