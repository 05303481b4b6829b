"""Bulk reads, where building ORM objects would take most of the time."""

from typing import Any

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.models import DATES, SENTENCES

NONE = -1


def sentences(entry_ids: list[int]) -> list[tuple[Any, ...]]:
    """Id, body, prediction, scores, day and minute, in reading order."""
    select = (
        f"SELECT id, body, coalesce(predicted, {NONE}), scores, CAST(day AS text), coalesce(minute, {NONE})"
        " FROM corpus_item WHERE entry_id IN %s AND kind=%s AND NOT retired ORDER BY entry_id, start"
    )
    return [row for chunk in db.chunks(sorted(entry_ids)) for row in db.run(select, chunk, SENTENCES)]


def dates(entry_ids: list[int]) -> list[tuple[Any, ...]]:
    """Id, entry, first day and last day of those whose days are known."""
    select = (
        "SELECT id, entry_id, CAST(first_day AS text), CAST(last_day AS text) FROM corpus_item"
        " WHERE entry_id IN %s AND kind=%s AND NOT retired AND first_day<=last_day"
    )
    return [row for chunk in db.chunks(entry_ids) for row in db.run(select, chunk, DATES)]


def packed_labels(corpus_id: int) -> str:
    """For `unpack_labels`. Many numbers come back far quicker as one string than as rows."""
    join = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    [(text,)] = db.run(
        f"SELECT {join}(CAST(id * 8 + label AS text), ',') FROM corpus_item"
        " WHERE corpus_id=%s AND kind=%s AND votes>0 AND label IS NOT NULL",
        corpus_id,
        SENTENCES,
    )
    return text or ""


def unpack_labels(text: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The labelled sentences' ids, and their labels."""
    return np.divmod(np.fromstring(text, np.int64, sep=","), 8)
