"""Bulk reads, where building ORM queries and objects would take most of the time."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from annotator import db

Rows = list[tuple[Any, ...]]


def token_ids(lines: Iterable[str]) -> dict[str, int]:
    select = "SELECT line, id FROM corpus_tokentype WHERE line IN %s"
    return {line: pk for chunk in db.chunks(lines) for line, pk in db.run(select, chunk)}


def token_lines(ids: Iterable[int]) -> dict[int, str]:
    select = "SELECT id, line FROM corpus_tokentype WHERE id IN %s"
    return {pk: line for chunk in db.chunks(ids) for pk, line in db.run(select, chunk)}


def entries(ids: list[int], columns: str) -> Rows:
    return db.run(f"SELECT {columns} FROM corpus_entry WHERE id IN %s ORDER BY id", ids)


def live_items(entry_ids: list[int], kind: str, columns: str) -> Rows:
    """In reading order."""
    return db.run(
        f"SELECT {columns} FROM corpus_item WHERE entry_id IN %s AND kind=%s AND NOT retired"
        " ORDER BY entry_id, start",
        entry_ids,
        kind,
    )


def bearing_on_when(item_ids: Iterable[int]) -> Rows:
    """Those whose answer a day or a time rests on: dates, and sentences with a bare 7時."""
    select = (
        "SELECT id, corpus_id, entry_id, either_half, minute, label, predicted, scores FROM corpus_item"
        " WHERE id IN %s AND (either_half OR kind='dates')"
    )
    return [row for chunk in db.chunks(item_ids) for row in db.run_often(select, chunk)]


def empty_log() -> None:
    """SQLite's write-ahead log keeps old copies of pages, and so of text that has been removed.

    This gives way to a long reader, such as a backup, since waiting would hold up all writers.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        [(patience,)] = db.run("PRAGMA busy_timeout")
        db.run("PRAGMA busy_timeout=200")
        try:
            db.run("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            db.run(f"PRAGMA busy_timeout={patience}")
