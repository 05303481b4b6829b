"""Importing a table of date labels, which point into entries that are already stored."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import DATES, Entry, Import, Item
from annotator.errors import RefusedError
from annotator.exchange.merging import Incoming, merge
from annotator.exchange.records import DateRecord
from annotator.exchange.report import ImportReport
from annotator.tagging import queue
from annotator.tagging.spans import mark_date


def _date_of(locked: queue.Locked, entry: Entry | None, record: DateRecord) -> int:
    if entry is None:
        raise RefusedError(_("There is no entry %(key)s. Import it first.") % {"key": record.entry})
    assert record.start is not None
    assert record.end is not None
    return mark_date(locked, entry, record.start, record.end, record.text)


def import_date_labels(batch: Import, rows: Sequence[tuple[DateRecord, str]], report: ImportReport) -> None:
    """`rows` pairs each record with its file. A labelled span that the finder missed is marked first."""
    with db.writing():
        locked = queue.lock(batch.corpus, DATES)
        entries = {
            e.key: e for e in batch.corpus.entries.filter(key__in={record.entry for record, _file in rows})
        }
        marked = []
        for record, file in rows:
            assert record.label
            try:
                item_id = _date_of(locked, entries.get(record.entry), record)
                marked.append((Incoming(item_id, record.label, file), record.row))
            except RefusedError as error:
                report.refuse(file, record.row, str(error))
        ids = [incoming.item_id for incoming, _row in marked]
        replaced = set(Item.objects.filter(pk__in=ids, retired=True).values_list("pk", flat=True))
        for incoming, row in marked:
            if incoming.item_id in replaced:
                report.refuse(incoming.file, row, _("Two dates overlap, so only the later one was kept."))
        merge(
            locked, batch, [incoming for incoming, _row in marked if incoming.item_id not in replaced], report
        )
