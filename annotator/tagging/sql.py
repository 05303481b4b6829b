"""The statements that save an answer and lease the next item. The ORM would take most of that round trip."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from annotator import db

BEFORE, AFTER = 500, 300  # characters of context on a card


class Target(NamedTuple):
    """An item that an action is aimed at."""

    id: int
    corpus_id: int
    kind: str
    retired: bool
    audit: bool
    queued: bool
    drawn_at_random: bool


class CardRow(NamedTuple):
    id: int
    kind: str
    entry: int
    position: int
    start: int
    end: int
    body: bool
    retired: bool
    predicted: int | None
    scores: bytes | None
    first_day: date | None
    last_day: date | None
    run: int | None
    queued: bool
    audit: bool
    reason: str | None
    disputed_by: int | None
    entry_key: str
    title: str
    author: str
    published: str
    window: str


def _for_items(sql: str, item_ids: Iterable[int], *params: Any) -> list[tuple[Any, ...]]:
    """Run a statement whose first parameter is a list of ids, however long the list is."""
    return [row for chunk in db.chunks(item_ids) for row in db.run(sql, chunk, *params)]


# Queues and tickets


def lock_queue(corpus_id: int, kind: str) -> tuple[int, int, int, int]:
    """Returns the row's id, revision, learned and edition."""
    return db.run(
        "INSERT INTO tagging_queue (corpus_id, kind) VALUES (%s, %s) ON CONFLICT (corpus_id, kind)"
        " DO UPDATE SET revision=tagging_queue.revision RETURNING id, revision, learned, edition",
        corpus_id,
        kind,
    )[0]


def add_revisions(queue_id: int, changes: int) -> tuple[int, int]:
    """Returns the new revision, and learned."""
    return db.run(
        "UPDATE tagging_queue SET revision=revision+%s WHERE id=%s RETURNING revision, learned",
        changes,
        queue_id,
    )[0]


def put_ticket(queue_id: int, item_id: int, rank: int, seats: int, audit: bool) -> None:
    db.run(
        "INSERT INTO tagging_ticket (item_id, queue_id, rank, seats, audit, reason)"
        " VALUES (%s, %s, %s, %s, %s, '') ON CONFLICT (item_id) DO UPDATE SET rank=excluded.rank",
        *(item_id, queue_id, rank, seats, audit),
    )


def delete_tickets(item_ids: list[int]) -> None:
    _for_items("DELETE FROM tagging_ticket WHERE item_id IN %s", item_ids)
    _for_items("DELETE FROM tagging_lease WHERE item_id IN %s", item_ids)


# Answers


def targets(item_ids: Iterable[int]) -> Iterator[Target]:
    for item_id, corpus_id, kind, *flags in _for_items(
        "SELECT i.id, i.corpus_id, i.kind, i.retired, i.audit, t.item_id IS NOT NULL, t.audit"
        " FROM corpus_item i LEFT JOIN tagging_ticket t ON t.item_id=i.id WHERE i.id IN %s",
        item_ids,
    ):
        yield Target(item_id, corpus_id, kind, *map(bool, flags))


def stored_keys(item_ids: Iterable[int], annotator: str) -> set[tuple[int, str]]:
    return set(
        _for_items(
            "SELECT item_id, key FROM tagging_answer WHERE item_id IN %s AND annotator=%s",
            item_ids,
            annotator,
        )
    )


def current_answers(item_ids: Iterable[int]) -> list[tuple[int, str, int, bool, str]]:
    """Item, annotator, value, settles and source, oldest first within an item."""
    return _for_items(
        "SELECT item_id, annotator, value, settles, source FROM tagging_answer"
        ' WHERE item_id IN %s AND "current" ORDER BY id',
        item_ids,
    )


def supersede(item_id: int, annotator: str, settles: bool) -> None:
    db.run(
        'UPDATE tagging_answer SET "current"=%s WHERE item_id=%s AND annotator=%s AND settles=%s AND "current"',
        *(False, item_id, annotator, settles),
    )


def delete_suspects(item_ids: Iterable[int]) -> None:
    _for_items("DELETE FROM tagging_suspect WHERE item_id IN %s", item_ids)


# Leases

_UNANSWERED = (
    "FROM tagging_ticket t WHERE t.queue_id=%s AND NOT EXISTS"
    ' (SELECT 1 FROM tagging_answer a WHERE a.item_id=t.item_id AND a.annotator=%s AND a."current")'
)
_MINE = "EXISTS (SELECT 1 FROM tagging_lease l WHERE l.item_id=t.item_id AND l.annotator=%s)"
_FREE = (
    f"SELECT t.item_id {_UNANSWERED} AND NOT {_MINE} AND t.seats > (SELECT votes FROM corpus_item WHERE id=t.item_id)"
    " + (SELECT count(*) FROM tagging_lease l WHERE l.item_id=t.item_id AND NOT l.skipped)"
)


def first_free(queue_id: int, annotator: str, most: int) -> list[int]:
    """The best-ranked items that have a seat for this annotator."""
    rows = db.run(f"{_FREE} ORDER BY t.rank LIMIT %s", queue_id, annotator, annotator, most)
    return [item_id for (item_id,) in rows]


def free_among(queue_id: int, annotator: str, item_ids: list[int]) -> list[int]:
    rows = db.run(f"{_FREE} AND t.item_id IN %s", queue_id, annotator, annotator, item_ids)
    return [item_id for (item_id,) in rows]


def waiting_is_mine(queue_id: int, annotator: str) -> set[bool]:
    """Of the tickets that this annotator has not answered: whether they have a lease or a skip on each."""
    rows = db.run(f"SELECT DISTINCT {_MINE} {_UNANSWERED}", annotator, queue_id, annotator)
    return {bool(mine) for (mine,) in rows}


def delete_leases(item_ids: list[int], annotator: str) -> None:
    _for_items("DELETE FROM tagging_lease WHERE item_id IN %s AND annotator=%s", item_ids, annotator)


def renew_leases(queue_id: int, annotator: str, now: float, until: float) -> list[int]:
    """Ends everyone's expired leases. Returns the items that this annotator still holds, oldest lease first."""
    db.run("DELETE FROM tagging_lease WHERE queue_id=%s AND skipped=%s AND expires<%s", queue_id, False, now)
    renewed = db.run(
        "UPDATE tagging_lease SET expires=%s WHERE queue_id=%s AND skipped=%s AND annotator=%s RETURNING id, item_id",
        *(until, queue_id, False, annotator),
    )
    return [item_id for _, item_id in sorted(renewed)]


# Cards


def card_rows(item_ids: Iterable[int], with_context: bool) -> list[CardRow]:
    first = f"CASE WHEN i.start>{BEFORE} THEN i.start-{BEFORE} ELSE 0 END"
    window = f'substr(e.text, {first}+1, i."end"+{AFTER}-{first})' if with_context else "''"
    rows = _for_items(
        'SELECT i.id, i.kind, i.entry_id, i.position, i.start, i."end", i.body, i.retired, i.predicted, i.scores,'
        " i.first_day, i.last_day, i.run, t.item_id IS NOT NULL, coalesce(t.audit, i.audit), t.reason, s.predicted,"
        f" e.key, e.title, e.author, e.published, {window}"
        " FROM corpus_item i JOIN corpus_entry e ON e.id=i.entry_id"
        " LEFT JOIN tagging_ticket t ON t.item_id=i.id LEFT JOIN tagging_suspect s ON s.item_id=i.id"
        " WHERE i.id IN %s",
        item_ids,
    )
    return [CardRow(*row) for row in rows]


# Items that one answer may serve along with another. Those drawn at random are asked singly.
_OPEN = (
    "SELECT i.id FROM corpus_item i LEFT JOIN tagging_ticket t ON t.item_id=i.id WHERE {chosen}"
    " AND NOT retired AND t.audit IS NOT TRUE AND coalesce(t.seats, 1) > votes"
    " + (SELECT count(*) FROM tagging_lease WHERE item_id=i.id AND annotator<>%s AND NOT skipped)"
    ' AND NOT EXISTS (SELECT 1 FROM tagging_answer WHERE item_id=i.id AND annotator=%s AND "current")'
)


def open_in_run(row: CardRow, annotator: str, most: int) -> list[int]:
    select = _OPEN.format(chosen="entry_id=%s AND kind=%s AND run=%s AND i.id<>%s")
    found = db.run(
        f"{select} ORDER BY start LIMIT %s", row.entry, row.kind, row.run, row.id, annotator, annotator, most
    )
    return [item_id for (item_id,) in found]


def open_among(item_ids: list[int], annotator: str) -> list[int]:
    found = _for_items(_OPEN.format(chosen="i.id IN %s"), item_ids, annotator, annotator)
    return [item_id for (item_id,) in found]
