"""Items as the tagging screens show them, with only what this person may see."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from annotator.accounts.access import Access
from annotator.corpus.models import answer_name
from annotator.suggestions.sql import Shown, shown_suggestions
from annotator.tagging import checks, sql
from annotator.tagging.answers import Standing, standing, verdict
from annotator.tagging.blindness import hides_others, in_view

Card = dict[str, Any]
_LONGEST_RUN = 200


def _suggestion(row: sql.CardRow, outside: Shown | None) -> Card | None:
    if outside:
        probability = outside.probability and round(outside.probability, 3)
        answer = answer_name(row.kind, outside.answer)
        return {
            "answer": answer,
            "probability": probability,
            "words": [],
            "neighbour": None,
            "by": outside.by,
        }
    if row.predicted is None or not row.scores:
        return None
    reason = json.loads(row.reason or "{}")
    return {
        "answer": answer_name(row.kind, row.predicted),
        "probability": round(float(np.frombuffer(row.scores, "<f4")[row.predicted]), 3),
        "words": reason.get("words", []),
        "neighbour": reason.get("neighbour"),
        "by": None,
    }


def _card(
    access: Access, row: sql.CardRow, answers: list[Standing], settling: bool, outside: Shown | None
) -> Card:
    mine = [answer for answer in in_view(answers, row.asking) if answer.annotator == access.name]
    blind = hides_others(access, row.id, answers, row.queued, settling, row.asking)
    shown = mine if blind else answers
    suggests = access.corpus.suggestions and not blind and not row.audit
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
        "suggestion": _suggestion(row, outside) if suggests else None,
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
    rows = {row.id: row for row in sql.card_rows(item_ids, access.name, with_context=entry_text is None)}
    answers = standing(row.id for row in rows.values() if row.answered)
    finished = [row.id for row in rows.values() if answers[row.id] and not row.queued]
    for item_id, check in checks.among(access, finished).items():
        if check.hides_label:
            rows[item_id], answers[item_id] = checks.disguised(access, rows[item_id], check), check.answers
    outside = shown_suggestions(item_ids) if access.corpus.suggestions else {}
    shown = []
    for row in (rows[item_id] for item_id in item_ids if item_id in rows):
        card = _card(access, row, answers[row.id], settling, outside.get(row.id))
        if entry_text is None:
            start = min(row.start, sql.BEFORE)
            end = start + row.end - row.start
            card |= {"before": row.window[:start], "text": row.window[start:end], "after": row.window[end:]}
            card["like"] = [] if row.run is None else sql.open_in_run(row, access.name, _LONGEST_RUN)
        else:
            card |= {"before": "", "text": entry_text[row.start : row.end], "after": "", "like": []}
        shown.append(card)
    return shown
