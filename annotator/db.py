"""Plain SQL that runs alike on SQLite and PostgreSQL, for the paths where building ORM objects costs too much."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, connections, transaction
from django.db.models import Model

T = TypeVar("T")
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite makes waiting writers sleep and retry, so our threads take turns on a lock."""
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see the database as of one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    run(
        "BEGIN DEFERRED"
        if connection.vendor == "sqlite"
        else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    )
    try:
        yield
    finally:
        run("ROLLBACK")


def _with_lists(sql: str, params: Sequence[Any]) -> tuple[str, Sequence[Any]]:
    if not any(isinstance(param, list) for param in params):
        return sql, params
    marks = (f"({','.join(['%s'] * len(p)) or 'NULL'})" if isinstance(p, list) else "%s" for p in params)
    return sql % tuple(marks), [value for p in params for value in (p if isinstance(p, list) else (p,))]


def run(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    """Run one statement and return its rows. A list parameter fills an `IN %s`."""
    with connection.cursor() as cursor:
        cursor.execute(*_with_lists(sql, params))
        return cursor.fetchall() if cursor.description else []


def run_often(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    """`run` for the statements that every saved answer needs, on the driver's own cursor.

    That spares Django's wrappers, and lets PostgreSQL keep the plans, which take longer to make than to carry out.
    """
    database = connections["default"]
    if database.queries_logged:
        return run(sql, *params)
    database.close_if_health_check_failed()
    database.ensure_connection()
    with database.wrap_database_errors:
        if database.vendor == "sqlite":
            sql, values = _with_lists(sql, params)
            rows: list[tuple[Any, ...]] = database.connection.execute(
                sql.replace("%s", "?"), values
            ).fetchall()
            return rows
        # Django's cursor writes the values into the text, so that no two statements are the same.
        with database.Database.Cursor(database.connection) as cursor:  # type: ignore[attr-defined]
            cursor.execute(*_with_lists(sql, params))
            return cursor.fetchall() if cursor.rownumber is not None else []


def insert(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], using: str = "default"
) -> None:
    database = connections[using]
    target = f"{model._meta.db_table} ({','.join(map(database.ops.quote_name, columns))})"
    statement = f"INSERT INTO {target} VALUES ({','.join(['%s'] * len(columns))})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "sqlite":
            cursor.executemany(statement, rows)
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def insert_few(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """`insert` for what is nearly always one row of plain values, for which PostgreSQL's COPY is slow."""
    if len(rows) != 1:
        insert(model, columns, rows)
        return
    names = ",".join(f'"{column}"' for column in columns)
    run_often(f"INSERT INTO {model._meta.db_table} ({names}) VALUES %s", list(rows[0]))


def update(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row holds the new values of `columns`, then the id."""
    if not rows:
        return
    table = model._meta.db_table
    statement = f"UPDATE {table} SET {','.join(f'{c}=%s' for c in columns)} WHERE id=%s"
    if len(rows) == 1:
        run_often(statement, *rows[0])
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(statement, rows)
        else:
            types = {field.column: field.cast_db_type(connection) for field in model._meta.fields}
            names = [*columns, "id"]
            cursor.execute(
                f"UPDATE {table} SET {','.join(f'{c}=new.{c}' for c in columns)}"
                f" FROM unnest({','.join(f'%s::{types[name]}[]' for name in names)}) AS new({','.join(names)})"
                f" WHERE {table}.id=new.id",
                [list(column) for column in zip(*rows, strict=True)],
            )


def chunks(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """Lists short enough for one statement's parameters, or one short transaction."""
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def lock_table(model: type[Model]) -> None:
    """Keep other writers out of a table until the transaction ends, as SQLite does by itself."""
    if connection.vendor == "postgresql":
        run(f"LOCK TABLE {model._meta.db_table} IN EXCLUSIVE MODE")


def lock_row(row: Model) -> None:
    """The same for one row. Rows that refer to it can still be added."""
    if connection.vendor == "postgresql":
        run(f"SELECT 1 FROM {row._meta.db_table} WHERE id=%s FOR NO KEY UPDATE", row.pk)


def others_are_connected() -> bool:
    """Whether PostgreSQL knows of another Itsugoro process on this database."""
    if connection.vendor != "postgresql":
        return False
    return bool(
        run(
            "SELECT 1 FROM pg_stat_activity WHERE datname=current_database()"
            " AND application_name=current_setting('application_name') AND pid<>pg_backend_pid()"
        )
    )
