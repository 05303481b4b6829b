"""Deciding which imported days and times become corrections."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator import db
from annotator.accounts.models import IMPORT_ANNOTATOR
from annotator.corpus.models import Correction, Import
from annotator.errors import RefusedError
from annotator.exchange.records import DayCell
from annotator.exchange.report import Change, ImportReport, Place
from annotator.tagging.corrections import NewCorrection, read_value, standing

_NAMES = {
    Correction.DAY: gettext_lazy("Day"),
    Correction.TIME: gettext_lazy("Time"),
    Correction.DAYS: gettext_lazy("Days"),
}


class IncomingDay(NamedTuple):
    """It is `at_home` on the item that it was exported from. An item that this import has made has no `place`."""

    item_id: int
    cell: DayCell
    file: str
    place: Place | None = None
    at_home: bool = False


def _wanted(incoming: IncomingDay) -> str | None:
    """The correction that the row asks for, if any. Emptying a cell asks for none, unless `corrected` says so."""
    cell = incoming.cell
    value = read_value(cell.field, cell.value)
    if cell.exported is not None and value != read_value(cell.field, cell.exported):
        return value if value or cell.claimed else None
    return value if cell.claimed and not incoming.at_home else None


def _clashes(incoming: IncomingDay, value: str, stored: Correction | None, earlier: set[str | None]) -> bool:
    """As with labels, only an earlier version of the file may have come in between."""
    if incoming.at_home and stored and stored.value == (incoming.cell.exported or "").strip("/"):
        return False
    return value in earlier or bool(stored and stored.batch_id is None)


def _change(incoming: IncomingDay, place: Place, value: str, stored: Correction | None) -> Change:
    before = stored.value if stored else incoming.cell.exported if incoming.at_home else None
    values = [each.strip("/") or _("cannot be told") for each in (before, value) if each is not None]
    cause = f"{_NAMES[incoming.cell.field]}: {' → '.join(values)}"
    return Change(incoming.file, incoming.cell.row, *place, incoming.cell.annotator, None, None, cause)


def plan(batch: Import, days: Sequence[IncomingDay], report: ImportReport) -> list[NewCorrection]:
    """The corrections to add. Changes and clashes go in the report, and nothing is written."""
    item_ids = {incoming.item_id for incoming in days}
    in_force = standing(item_ids)
    history: defaultdict[tuple[int, str], set[str | None]] = defaultdict(set)
    for chunk in db.chunks(item_ids):
        for earlier in Correction.objects.filter(item__in=chunk):
            history[earlier.item_id, earlier.field].add(earlier.value)
    new: dict[tuple[int, str], NewCorrection] = {}
    for incoming in days:
        cell, key = incoming.cell, (incoming.item_id, incoming.cell.field)
        try:
            value, stored = _wanted(incoming), in_force.get(key)
        except RefusedError:
            report.leave_out(incoming.file, cell.row, "days", 1)
            continue
        if value is None or (stored and stored.value == value):
            continue
        if incoming.place:
            change = _change(incoming, incoming.place, value, stored)
            if _clashes(incoming, value, stored, history[key]):
                report.clash(change)
                if not batch.overwrite:
                    continue
            report.change(change)
        saw = read_value(cell.field, cell.exported or "")
        new[key] = NewCorrection(*key, value, saw, cell.annotator or IMPORT_ANNOTATOR, batch.pk)
    report.corrections += len(new)
    return list(new.values())
