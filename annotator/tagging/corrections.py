"""People's corrections of days and times: reading them, storing them and bringing them into force.

Whatever writes here needs the queues of both kinds locked, since a date's days decide sentences' days.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.load import document_of
from annotator.corpus.models import DATES, SENTENCES, Correction, Entry, Import, Item
from annotator.errors import RefusedError
from annotator.tagging.following import refresh
from learning.document import iso
from learning.when.values import clock_text

FIELDS = {SENTENCES: (Correction.DAY, Correction.TIME), DATES: (Correction.DAYS,)}
_DAY = re.compile(r"([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?(?:[T ]00?:00(?::00)?)?")
_TIME = re.compile(r"([01]?[0-9]|2[0-9])(?::([0-5][0-9])(?::[0-5][0-9])?|時(?:([0-5]?[0-9])分)?) ?([AP]M)?")
_TWO_DAYS = re.compile(r"(.{8,}?)/([0-9]{4}.{4,})")


class NewCorrection(NamedTuple):
    item_id: int
    field: str
    value: str | None
    saw: str
    annotator: str
    batch_id: int | None = None


def _read_day(text: str) -> str:
    if match := _DAY.fullmatch(text):
        with suppress(ValueError):
            return date(*map(int, match.groups())).isoformat()
    raise RefusedError(_("Give a day as 2009-03-10, not “%(text)s”.") % {"text": text[:40]})


def _read_time(text: str) -> str:
    match = _TIME.fullmatch(text.upper())
    if not match or (match[4] and int(match[1]) > 12):
        raise RefusedError(_("Give a time as 07:30, not “%(text)s”.") % {"text": text[:40]})
    hour = int(match[1]) % 12 + 12 * (match[4] == "PM") if match[4] else int(match[1]) % 24
    return clock_text(hour * 60 + int(match[2] or match[3] or 0))


def _read_days(text: str) -> str:
    both = _TWO_DAYS.fullmatch(text[:80])
    first, last = map(_read_day, both.groups() if both else [text.strip("/")] * 2)
    if last < first:
        raise RefusedError(_("The last day comes before the first."))
    return f"{first}/{last}"


_READERS = {Correction.DAY: _read_day, Correction.TIME: _read_time, Correction.DAYS: _read_days}


def read_value(field: str, cell: str) -> str:
    """As it is stored, from the ways that people and spreadsheets write it. Empty stays empty."""
    text = unicodedata.normalize("NFKC", cell).strip()
    return _READERS[field](text) if text.strip("/") else ""


def standing(item_ids: Iterable[int]) -> dict[tuple[int, str], Correction]:
    """The corrections in force, by item and field."""
    latest = {
        (correction.item_id, correction.field): correction
        for chunk in db.chunks(item_ids)
        for correction in Correction.objects.filter(item__in=chunk, undone_at=None).order_by("id")
    }
    return {place: correction for place, correction in latest.items() if correction.value is not None}


def restate_dates(item_ids: list[int]) -> None:
    from learning.dates import resolve_again  # loads the analyzers, which few requests need

    in_force = standing(item_ids)
    dates = Item.objects.filter(pk__in=item_ids, kind=DATES)
    for entry in Entry.objects.filter(pk__in=dates.values("entry")).defer("tokens"):
        own = list(dates.filter(entry=entry).values_list("pk", "start", "end"))
        resolved = resolve_again(document_of(entry), [(start, end) for _pk, start, end in own])
        rows = []
        for (pk, *_span), found in zip(own, resolved, strict=True):
            correction = in_force.get((pk, Correction.DAYS))
            days = correction.value or "/" if correction else f"{iso(found.first_day)}/{iso(found.last_day)}"
            rows.append((*(day or None for day in days.split("/")), bool(correction), pk))
        db.update(Item, ("first_day", "last_day", "day_corrected"), rows)


def restate_sentences(item_ids: list[int]) -> None:
    """What is not corrected is left empty, for `refresh` to fill."""
    in_force, rows = standing(item_ids), []
    for pk in Item.objects.filter(pk__in=item_ids, kind=SENTENCES).values_list("pk", flat=True):
        day, time = (in_force.get((pk, field)) for field in FIELDS[SENTENCES])
        minute = int(time.value[:2]) * 60 + int(time.value[3:]) if time and time.value else None
        rows.append(((day and day.value) or None, minute, False, bool(day), bool(time), pk))
    db.update(Item, ("day", "minute", "either_half", "day_corrected", "time_corrected"), rows)


def _restate(item_ids: Iterable[int]) -> None:
    for chunk in db.chunks(sorted(set(item_ids))):
        restate_dates(chunk)
        restate_sentences(chunk)
        places = list(Item.objects.filter(pk__in=chunk).values_list("corpus_id", "entry_id"))
        refresh(places[0][0], {entry_id for _corpus, entry_id in places})


def correct(corrections: Sequence[NewCorrection]) -> list[Correction]:
    """Their values come from `read_value`."""
    made = Correction.objects.bulk_create((Correction(**new._asdict()) for new in corrections), 500)
    _restate(new.item_id for new in corrections)
    return made


def undo(corrections: Sequence[Correction], annotator: str) -> None:
    """Whatever stood before them stands again."""
    chosen = Correction.objects.filter(pk__in=[correction.pk for correction in corrections])
    chosen.update(undone_by=annotator, undone_at=timezone.now())
    _restate(correction.item_id for correction in corrections)


def remove_import(batch: Import) -> None:
    item_ids = list(batch.corrections.values_list("item_id", flat=True))
    batch.corrections.all().delete()
    _restate(item_ids)
