"""Keeping each sentence's stored day and time in line with its entry's text, dates, labels and predictions."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from datetime import date
from typing import Any

import numpy as np

from annotator import db
from annotator.corpus.load import DOCUMENT_COLUMNS, document_from
from annotator.corpus.models import DATES, SENTENCES, Entry, Item
from learning.document import Sentence, iso
from learning.inputs import FoundDate
from learning.labels import NON_EVENT, SentenceAnswer
from learning.when import values
from learning.when.values import When

SHOWN_FROM = ("day", "minute", "label", "predicted", "scores", "day_corrected", "time_corrected")
_ENTRIES_AT_ONCE = 200


def _probabilities(predicted: int | None, scores: bytes | None) -> list[float] | None:
    """An outside model may give its answer alone."""
    if scores:
        found: list[float] = np.frombuffer(scores, "<f4").tolist()
        return found
    return None if predicted is None else [float(answer == predicted) for answer in SentenceAnswer]


def shown(
    day: date | None,
    minute: int | None,
    label: int | None,
    predicted: int | None,
    scores: bytes | None,
    day_corrected: bool,
    time_corrected: bool,
) -> tuple[str | None, str | None]:
    """`day` and `time` as files and the API give them. What a person has corrected is always given."""
    probabilities = _probabilities(predicted, scores) if label is None else None
    as_it_is = values.shown(day, minute, label, probabilities[NON_EVENT] if probabilities else 0)
    if not (day_corrected or time_corrected):
        return as_it_is
    as_event = values.shown(day, minute, None, 0)
    return (as_event if day_corrected else as_it_is)[0], (as_event if time_corrected else as_it_is)[1]


def settled_minute(minute: int, label: int | None, predicted: int | None, scores: bytes | None) -> int:
    from learning.when.clock import settled  # loads the analyzers, which few requests need

    return settled(minute, label, _probabilities(predicted, scores))


_COLUMNS = (
    *("id", "entry_id", "kind", *Sentence._fields, "label", "predicted", "scores"),
    *("pattern", "first_day", "last_day", *When._fields, "day_corrected", "time_corrected"),
)


def _told_of(
    fields: Iterable[Any], sentences: list[Any], dates: list[Any], unseen: Container[int]
) -> list[When]:
    from learning.when.telling import tell_entry

    def label(item: Any) -> int | None:
        return None if item.id in unseen else item.label

    def settle(index: int, minute: int) -> int:
        item = sentences[index]
        return settled_minute(minute, label(item), item.predicted, item.scores)

    return tell_entry(
        document_from(fields, tuple(Sentence(s.position, s.start, s.end, s.body) for s in sentences)),
        [FoundDate(d.start, d.end, d.pattern, d.first_day, d.last_day) for d in dates],
        [d.predicted if label(d) is None else d.label for d in dates],
        settle,
    )


def told_from(entries: Any, items: Any, unseen: Container[int] = ()) -> Iterator[tuple[Any, When]]:
    """`told` for query sets of entries and of their items, which a migration makes from its own models."""
    rows = defaultdict(list)
    for row in items.filter(retired=False).order_by("start").values_list(*_COLUMNS, named=True):
        rows[row.entry_id, row.kind].append(row)
    for entry_id, *fields in entries.values_list("id", *DOCUMENT_COLUMNS):
        sentences = rows[entry_id, SENTENCES]
        yield from zip(sentences, _told_of(fields, sentences, rows[entry_id, DATES], unseen), strict=True)


def told(entry_ids: list[int], unseen: Container[int] = ()) -> Iterator[tuple[Any, When]]:
    """Each sentence's row, with what the rules now say of it. The labels of `unseen` items are not used."""
    return told_from(Entry.objects.filter(pk__in=entry_ids), Item.objects.filter(entry__in=entry_ids), unseen)


def refresh(entry_ids: Iterable[int]) -> None:
    """Call with the queue of sentences locked. Corrected values are left as they are."""
    for chunk in db.chunks(sorted(set(entry_ids)), _ENTRIES_AT_ONCE):
        changed = []
        for row, found in told(chunk):
            day = row.day if row.day_corrected else found.day
            time = (row.minute, False) if row.time_corrected else (found.minute, found.either_half)
            if (day, *time) != (row.day, row.minute, row.either_half):
                changed.append((iso(day) or None, *time, row.id))
        db.update(Item, When._fields, changed)
