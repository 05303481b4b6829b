"""Items as the tagging screens show them, with only what this person may see."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from annotator.accounts.access import Access
from annotator.corpus.models import KINDS, Entry, answer_name
from annotator.tagging import sql
from annotator.tagging.answers import Standing, standing, verdict
from annotator.tagging.blindness import hides_others

Card = dict[str, Any]
_LONGEST_RUN = 200


def _suggestion(row: sql.CardRow) -> Card:
    assert row.predicted is not None
    assert row.scores
    reason = json.loads(row.reason or "{}")
    return {
        "answer": answer_name(row.kind, row.predicted),
        "probability": round(float(np.frombuffer(row.scores, "<f4")[row.predicted]), 3),
        "words": reason.get("words", []),
        "neighbour": reason.get("neighbour"),
    }


def _card(access: Access, row: sql.CardRow, answers: list[Standing], settling: bool) -> Card:
    mine = [answer for answer in answers if answer.annotator == access.name]
    blind = hides_others(access, row.id, answers, row.queued, settling)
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
        "retired": row.retired,
        "first_day": row.first_day,
        "last_day": row.last_day,
        "suggestion": _suggestion(row) if suggests else None,
        "audit": bool(row.audit),
        "blind": blind,
        "run": row.run,
        "label": answer_name(row.kind, verdict(shown).label),
        "answers": [
            {"annotator": a.annotator, "answer": answer_name(row.kind, a.value), "settles": a.settles}
            for a in shown
        ],
        "disputed_by": answer_name(row.kind, row.disputed_by) if access.is_reviewer and not blind else None,
    }


def cards(
    access: Access, item_ids: Sequence[int], entry_text: str | None = None, settling: bool = False
) -> list[Card]:
    """Each with the text around it, unless they are the items of one entry whose whole text is given."""
    answers = standing(item_ids)
    rows = {row.id: row for row in sql.card_rows(item_ids, with_context=entry_text is None)}
    shown = []
    for row in (rows[item_id] for item_id in item_ids if item_id in rows):
        card = _card(access, row, answers[row.id], settling)
        if entry_text is None:
            start = min(row.start, sql.BEFORE)
            end = start + row.end - row.start
            card |= {"before": row.window[:start], "text": row.window[start:end], "after": row.window[end:]}
            card["like"] = [] if row.run is None else sql.open_in_run(row, access.name, _LONGEST_RUN)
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
