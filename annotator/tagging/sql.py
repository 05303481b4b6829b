"""The statements that save an answer and lease the next item. The ORM would take most of that round trip."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db import connection

from annotator import db
from annotator.corpus.models import KINDS
from annotator.tagging.models import Ticket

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
    answered: bool
    asking: "Asking | None"


class Asking(NamedTuple):
    """The open round that an item is in. `joined` is whether the person in question is in it too."""

    round_id: int
    blind: bool
    joined: bool
    seats: int
    rank: int
    audit: bool


class CheckRow(NamedTuple):
    """An item, whether it is gold, and one of a person's `GoldAnswer` rows on it, if they have any."""

    item: int
    is_gold: bool
    leased: bool
    id: int | None
    key: str | None
    value: int | None
    round_id: int | None
    round_is_blind: bool | None
    round_source: str | None


class LeaseRow(NamedTuple):
    id: int
    item: int
    round_id: int | None
    expires: float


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
    answered: bool
    queued: bool
    audit: bool
    reason: str | None
    disputed_by: int | None
    entry_key: str
    title: str
    author: str
    published: str
    window: str
    asking: Asking | None


_ASKING = (
    "r.id, r.blind, EXISTS (SELECT 1 FROM tagging_participant WHERE round_id=r.id AND annotator=%s),"
    " r.seats, p.rank, p.audit"
)
_OPEN_ROUND = (
    "LEFT JOIN tagging_place p ON p.item_id=i.id AND p.open LEFT JOIN tagging_round r ON r.id=p.round_id"
)
_OWN = len(Asking._fields)


def _asking(row: tuple[Any, ...]) -> Asking | None:
    """From a row that ends with the columns of `_ASKING`."""
    round_id, blind, joined, seats, rank, audit = row[-_OWN:]
    return round_id and Asking(round_id, bool(blind), bool(joined), seats, rank, bool(audit))


def _for_items(sql: str, item_ids: Iterable[int], *params: Any) -> list[tuple[Any, ...]]:
    """Run a statement whose first parameter is a list of ids, however long the list is."""
    return [row for chunk in db.chunks(item_ids) for row in db.run_often(sql, chunk, *params)]


# Queues and tickets


def _lock_key(corpus_id: int, kind: str) -> str:
    """For PostgreSQL's advisory locks. Unlike a row's lock, these can be shared without starving a writer."""
    return f"{corpus_id:d}, {KINDS.index(kind)}"


def share_queue(corpus_id: int, kind: str) -> None:
    if connection.vendor == "postgresql":
        db.run(f"SELECT pg_advisory_xact_lock_shared({_lock_key(corpus_id, kind)})")


def lock_queue(corpus_id: int, kind: str, annotator: str, preferred_round: int) -> tuple[Any, ...]:
    """Returns the columns of `Locked`, from its id on.

    Of the annotator's open rounds it takes the preferred one, else one that they are at work on, else the oldest.
    """
    turn = (
        f"FROM pg_advisory_xact_lock({_lock_key(corpus_id, kind)})"
        if connection.vendor == "postgresql"
        else ""
    )
    return db.run_often(
        f"INSERT INTO tagging_queue (corpus_id, kind) SELECT %s, %s {turn} WHERE TRUE ON CONFLICT (corpus_id, kind)"
        " DO UPDATE SET revision=tagging_queue.revision"
        " RETURNING id, revision, learned, edition, guide, closed, gold_percent,"
        " (SELECT r.id FROM tagging_round r JOIN tagging_participant m ON m.round_id=r.id"
        "  WHERE r.corpus_id=%s AND r.kind=%s AND r.closed IS NULL AND m.annotator=%s ORDER BY r.id<>%s, NOT EXISTS"
        "  (SELECT 1 FROM tagging_lease l WHERE l.round_id=r.id AND l.annotator=m.annotator AND NOT l.skipped),"
        "  r.id LIMIT 1)",
        *(corpus_id, kind, corpus_id, kind, annotator, preferred_round),
    )[0]


def add_revisions(queue_id: int, changes: int) -> tuple[int, int]:
    """Returns the new revision, and learned."""
    return db.run_often(
        "UPDATE tagging_queue SET revision=revision+%s WHERE id=%s RETURNING revision, learned",
        changes,
        queue_id,
    )[0]


def put_ticket(queue_id: int, item_id: int, rank: int, seats: int, audit: bool) -> None:
    """In the open queue, unless a round has the item."""
    db.run_often(
        "INSERT INTO tagging_ticket (item_id, queue_id, rank, seats, audit, reason) SELECT %s, %s, %s, %s, %s, ''"
        " WHERE NOT EXISTS (SELECT 1 FROM tagging_place WHERE item_id=%s AND open)"
        " ON CONFLICT (item_id) DO UPDATE SET rank=excluded.rank",
        *(item_id, queue_id, rank, seats, audit, item_id),
    )


def add_round_tickets(queue_id: int, wanted: dict[int, Asking]) -> None:
    columns = ("item_id", "queue_id", "round_id", "rank", "seats", "audit", "reason")
    rows = [(item, queue_id, a.round_id, a.rank, a.seats, a.audit, "") for item, a in wanted.items()]
    if rows:
        db.insert(Ticket, columns, rows)


def delete_tickets(item_ids: list[int]) -> None:
    _for_items("DELETE FROM tagging_ticket WHERE item_id IN %s", item_ids)
    _for_items("DELETE FROM tagging_lease WHERE item_id IN %s", item_ids)


# Answers


def targets(item_ids: Iterable[int], annotator: str) -> Iterator[Target]:
    for chunk in db.chunks(item_ids):
        for row in db.run_often(
            "SELECT i.id, i.corpus_id, i.kind, i.retired, i.audit, t.item_id IS NOT NULL, t.audit, i.votes>0,"
            f" {_ASKING} FROM corpus_item i LEFT JOIN tagging_ticket t ON t.item_id=i.id {_OPEN_ROUND}"
            " WHERE i.id IN %s",
            annotator,
            chunk,
        ):
            item_id, corpus_id, kind, *flags = row[:-_OWN]
            yield Target._make((item_id, corpus_id, kind, *map(bool, flags), _asking(row)))


def stored_keys(item_ids: Iterable[int], annotator: str) -> set[tuple[int, str]]:
    return set(
        _for_items(
            "SELECT item_id, key FROM tagging_answer WHERE item_id IN %s AND annotator=%s",
            item_ids,
            annotator,
        )
    )


def current_answers(item_ids: Iterable[int]) -> list[tuple[int, str, int, bool, str, int | None]]:
    """Item, annotator, value, settles, source and round, oldest first within an item."""
    return _for_items(
        "SELECT item_id, annotator, value, settles, source, round_id FROM tagging_answer"
        ' WHERE item_id IN %s AND "current" ORDER BY id',
        item_ids,
    )


def supersede(item_id: int, annotator: str, settles: bool) -> None:
    db.run_often(
        'UPDATE tagging_answer SET "current"=%s WHERE item_id=%s AND annotator=%s AND settles=%s AND "current"',
        *(False, item_id, annotator, settles),
    )


def delete_suspects(item_ids: Iterable[int]) -> None:
    _for_items("DELETE FROM tagging_suspect WHERE item_id IN %s", item_ids)


# Leases

_MINE = "EXISTS (SELECT 1 FROM tagging_lease l WHERE l.item_id=t.item_id AND l.annotator=%s)"
_HELD = "(SELECT count(*) FROM tagging_lease l WHERE l.item_id=t.item_id AND NOT l.skipped)"
_CURRENT = 'FROM tagging_answer a WHERE a.item_id=t.item_id AND a."current"'


def _unanswered(round_id: int | None, first: str = "TRUE") -> str:
    """A round counts only the answers that were given in it, so that it can ask an item again.

    They are counted because PostgreSQL turns NOT EXISTS into a join over all of the annotator's answers.
    """
    if round_id is None:
        tickets, answers = "t.round_id IS NULL", _CURRENT
    else:
        tickets, answers = f"t.round_id={round_id:d}", f"{_CURRENT} AND a.round_id=t.round_id"
    return (
        f"FROM tagging_ticket t WHERE t.queue_id=%s AND {tickets} AND {first}"
        f" AND (SELECT count(*) {answers} AND a.annotator=%s) = 0"
    )


def _free(round_id: int | None) -> str:
    if round_id is None:
        taken = "(SELECT votes FROM corpus_item WHERE id=t.item_id)"
    else:
        taken = f"(SELECT count(*) {_CURRENT} AND a.round_id=t.round_id)"
    has_seat = f"t.seats > {taken} + {_HELD}"  # asked first, since most that are passed over have none
    return f"SELECT t.item_id {_unanswered(round_id, has_seat)} AND NOT {_MINE}"


def first_free(
    queue_id: int, round_id: int | None, annotator: str, most: int, after: list[int] | None = None
) -> list[int]:
    """The best-ranked items that have a seat for this annotator, or the best that rank `after` those items."""
    select, params = _free(round_id), [queue_id, annotator, annotator]
    if after:
        select += " AND t.rank > (SELECT max(rank) FROM tagging_ticket WHERE item_id IN %s)"
    # Without the round in the order, PostgreSQL does not see that the index gives it, and sorts every ticket.
    rows = db.run_often(
        f"{select} ORDER BY t.round_id, t.rank LIMIT %s", *params, *([after] if after else []), most
    )
    return [item_id for (item_id,) in rows]


def free_among(queue_id: int, round_id: int | None, annotator: str, item_ids: list[int]) -> list[int]:
    rows = db.run_often(f"{_free(round_id)} AND t.item_id IN %s", queue_id, annotator, annotator, item_ids)
    return [item_id for (item_id,) in rows]


def waiting_is_mine(queue_id: int, round_id: int | None, annotator: str) -> set[bool]:
    """Of the tickets that this annotator has not answered: whether they have a lease or a skip on each."""
    rows = db.run_often(f"SELECT DISTINCT {_MINE} {_unanswered(round_id)}", annotator, queue_id, annotator)
    return {bool(mine) for (mine,) in rows}


def delete_leases(item_ids: list[int], annotator: str) -> None:
    _for_items("DELETE FROM tagging_lease WHERE item_id IN %s AND annotator=%s", item_ids, annotator)


def own_and_expired_leases(queue_id: int, annotator: str, now: float) -> list[LeaseRow]:
    """Oldest first. Skips are left out."""
    rows = db.run_often(
        "SELECT id, item_id, round_id, expires FROM tagging_lease"
        " WHERE queue_id=%s AND skipped=%s AND (annotator=%s OR expires<%s)",
        *(queue_id, False, annotator, now),
    )
    return list(map(LeaseRow._make, sorted(rows)))


# Gold

_ANSWERED = "SELECT 1 FROM tagging_answer a WHERE a.item_id=i.id AND a.annotator=%s"
_IN_FORCE = "g.item_id=i.id AND NOT g.removed AND g.value=i.label"
_LEASED = "EXISTS (SELECT 1 FROM tagging_lease l WHERE l.item_id=i.id AND l.annotator=%s)"


def unused_gold(corpus_id: int, kind: str, annotator: str, most: int) -> list[int]:
    """At random, beginning with what this annotator has never seen."""
    rows = db.run_often(
        f"SELECT i.id FROM tagging_gold g JOIN corpus_item i ON {_IN_FORCE} WHERE g.corpus_id=%s AND i.kind=%s"
        f" AND NOT {_LEASED} AND NOT EXISTS (SELECT 1 FROM tagging_ticket WHERE item_id=i.id)"
        ' AND NOT EXISTS (SELECT 1 FROM tagging_goldanswer WHERE item_id=i.id AND annotator=%s AND "current")'
        f" ORDER BY EXISTS ({_ANSWERED}), random() LIMIT %s",
        *(corpus_id, kind, annotator, annotator, annotator, most),
    )
    return [item_id for (item_id,) in rows]


def check_rows(item_ids: list[int], annotator: str) -> list[CheckRow]:
    """Oldest first. `is_gold` is false where the person has a real answer, and a later real answer voids a row."""
    rows = [
        row
        for chunk in db.chunks(item_ids)
        for row in db.run_often(
            f"SELECT i.id, EXISTS (SELECT 1 FROM tagging_gold g WHERE {_IN_FORCE})"
            f' AND NOT EXISTS ({_ANSWERED} AND a."current"), {_LEASED}, c.id, c.key, c.value, r.id, r.blind, r.source'
            " FROM corpus_item i LEFT JOIN tagging_goldanswer c ON c.item_id=i.id AND c.annotator=%s"
            f" AND NOT c.practice AND NOT EXISTS ({_ANSWERED} AND a.answered_at>c.answered_at)"
            " LEFT JOIN tagging_round r ON r.id=c.round_id WHERE i.id IN %s ORDER BY c.id",
            *[annotator] * 4,
            chunk,
        )
    ]
    return [CheckRow(*row) for row in rows]


def supersede_gold_answer(item_id: int, annotator: str) -> None:
    db.run_often(
        'UPDATE tagging_goldanswer SET "current"=%s WHERE item_id=%s AND annotator=%s AND NOT practice',
        *(False, item_id, annotator),
    )


# Cards


def card_rows(item_ids: Iterable[int], annotator: str, with_context: bool) -> list[CardRow]:
    first = f"CASE WHEN i.start>{BEFORE} THEN i.start-{BEFORE} ELSE 0 END"
    window = f'substr(e.text, {first}+1, i."end"+{AFTER}-{first})' if with_context else "''"
    select = (
        'SELECT i.id, i.kind, i.entry_id, i.position, i.start, i."end", i.body, i.retired, i.predicted, i.scores,'
        " i.first_day, i.last_day, i.run, i.votes>0, t.item_id IS NOT NULL, coalesce(t.audit, i.audit), t.reason,"
        f" s.predicted, e.key, e.title, e.author, e.published, {window}, {_ASKING}"
        " FROM corpus_item i JOIN corpus_entry e ON e.id=i.entry_id"
        " LEFT JOIN tagging_ticket t ON t.item_id=i.id LEFT JOIN tagging_suspect s ON s.item_id=i.id"
        f" {_OPEN_ROUND} WHERE i.id IN %s"
    )
    rows = [row for chunk in db.chunks(item_ids) for row in db.run_often(select, annotator, chunk)]
    return [CardRow._make((*row[:-_OWN], _asking(row))) for row in rows]


# Items that one answer may serve along with another. Those drawn at random or in a round are asked singly.
_OPEN = (
    "SELECT i.id FROM corpus_item i LEFT JOIN tagging_ticket t ON t.item_id=i.id WHERE {chosen}"
    " AND NOT retired AND t.audit IS NOT TRUE AND t.round_id IS NULL AND coalesce(t.seats, 1) > votes"
    " + (SELECT count(*) FROM tagging_lease WHERE item_id=i.id AND annotator<>%s AND NOT skipped)"
    ' AND NOT EXISTS (SELECT 1 FROM tagging_answer WHERE item_id=i.id AND annotator=%s AND "current")'
)


def open_in_run(row: CardRow, annotator: str, most: int) -> list[int]:
    select = _OPEN.format(chosen="entry_id=%s AND kind=%s AND run=%s AND i.id<>%s")
    found = db.run_often(
        f"{select} ORDER BY start LIMIT %s", row.entry, row.kind, row.run, row.id, annotator, annotator, most
    )
    return [item_id for (item_id,) in found]


def open_among(item_ids: list[int], annotator: str) -> list[int]:
    found = _for_items(_OPEN.format(chosen="i.id IN %s"), item_ids, annotator, annotator)
    return [item_id for (item_id,) in found]
