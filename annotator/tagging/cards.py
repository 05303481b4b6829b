"""Items as the tagging screens show them, with only what this person may see."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import KINDS, Entry, answer_name
from annotator.tagging.answers import Standing, standing, verdict

Card = dict[str, Any]
_BEFORE, _AFTER = 500, 300
_LONGEST_RUN = 200


class _Row(NamedTuple):
    id: int
    kind: str
    entry: int
    position: int
    start: int
    end: int
    body: bool
    predicted: int | None
    scores: bytes | None
    first_day: date | None
    last_day: date | None
    run: int | None
    queued: bool
    audit: bool | None
    reason: str | None
    disputed_by: int | None
    entry_key: str
    title: str
    author: str
    published: str
    window: str


def _rows(item_ids: Sequence[int], entry_text: str | None) -> list[_Row]:
    first = f"CASE WHEN i.start>{_BEFORE} THEN i.start-{_BEFORE} ELSE 0 END"
    window = f'substr(e.text, {first}+1, i."end"+{_AFTER}-{first})' if entry_text is None else "''"
    found = {
        row[0]: _Row(*row)
        for chunk in db.chunks(item_ids)
        for row in db.run(
            'SELECT i.id, i.kind, i.entry_id, i.position, i.start, i."end", i.body, i.predicted, i.scores,'
            " i.first_day, i.last_day, i.run, t.item_id IS NOT NULL, t.audit, t.reason, s.predicted,"
            f" e.key, e.title, e.author, e.published, {window}"
            " FROM corpus_item i JOIN corpus_entry e ON e.id=i.entry_id"
            " LEFT JOIN tagging_ticket t ON t.item_id=i.id LEFT JOIN tagging_suspect s ON s.item_id=i.id"
            " WHERE i.id IN %s",
            chunk,
        )
    }
    return [found[item_id] for item_id in item_ids if item_id in found]


def hides_others(access: Access, item_id: int, answers: Sequence[Standing], queued: bool) -> bool:
    """Overlap items are answered blind. A reviewer may look after answering, or once the item has left the queue."""
    if access.corpus.seats(item_id) == 1:
        return False
    answered = any(answer.annotator == access.name for answer in answers)
    return not (access.is_reviewer and (answered or (bool(answers) and not queued)))


def _suggestion(row: _Row) -> Card:
    assert row.predicted is not None
    assert row.scores
    reason = json.loads(row.reason or "{}")
    return {
        "answer": answer_name(row.kind, row.predicted),
        "probability": round(float(np.frombuffer(row.scores, "<f4")[row.predicted]), 3),
        "words": reason.get("words", []),
        "neighbour": reason.get("neighbour"),
    }


def _like_dates(access: Access, row: _Row) -> list[int]:
    """The other dates of the run that nobody has answered or holds."""
    found = db.run(
        "SELECT id FROM corpus_item i WHERE entry_id=%s AND kind=%s AND run=%s AND id<>%s AND votes=0"
        " AND NOT retired AND NOT EXISTS (SELECT 1 FROM tagging_lease"
        f" WHERE item_id=i.id AND annotator<>%s AND NOT skipped) ORDER BY start LIMIT {_LONGEST_RUN}",
        *(row.entry, row.kind, row.run, row.id, access.name),
    )
    return [item_id for (item_id,) in found]


def _card(access: Access, row: _Row, answers: list[Standing]) -> Card:
    mine = [answer for answer in answers if answer.annotator == access.name]
    blind = hides_others(access, row.id, answers, row.queued)
    shown = mine if blind else answers
    suggests = access.corpus.suggestions and not blind and not row.audit and row.predicted is not None
    return {
        "id": row.id,
        "kind": row.kind,
        "entry": row.entry,
        "entry_key": row.entry_key,
        "title": row.title,
        "author": row.author,
        "published": row.published,
        "position": row.position,
        "start": row.start,
        "end": row.end,
        "body": row.body,
        "first_day": row.first_day,
        "last_day": row.last_day,
        "suggestion": _suggestion(row) if suggests else None,
        "audit": bool(row.audit),
        "label": answer_name(row.kind, verdict(shown).label),
        "answers": [
            {"annotator": a.annotator, "answer": answer_name(row.kind, a.value), "settles": a.settles}
            for a in shown
        ],
        "disputed_by": answer_name(row.kind, row.disputed_by) if access.is_reviewer and not blind else None,
    }


def cards(access: Access, item_ids: Sequence[int], entry_text: str | None = None) -> list[Card]:
    """Each with the text around it, unless they are the items of one entry whose whole text is given."""
    answers = standing(item_ids)
    shown = []
    for row in _rows(item_ids, entry_text):
        card = _card(access, row, answers[row.id])
        if entry_text is None:
            start = min(row.start, _BEFORE)
            end = start + row.end - row.start
            card |= {"before": row.window[:start], "text": row.window[start:end], "after": row.window[end:]}
            card["like"] = [] if row.run is None else _like_dates(access, row)
        else:
            card |= {"before": "", "text": entry_text[row.start : row.end], "after": "", "like": []}
        shown.append(card)
    return shown


def entry_cards(access: Access, entry: Entry) -> dict[str, list[Card]]:
    items = entry.items.filter(retired=False).order_by("start")
    return {
        kind: cards(access, list(items.filter(kind=kind).values_list("pk", flat=True)), entry.text)
        for kind in KINDS
    }
