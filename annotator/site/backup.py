"""A backup is a SQLite database with our tables, whichever database it came from.

So an old backup is brought up to date by the same migrations as an old database.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler
from django.utils.translation import gettext as _

from annotator import db, environment, schema
from annotator.errors import RefusedError
from annotator.jobs.models import Worker
from annotator.jobs.runner import Report

_FILE = "backup"  # the alias under which the file is open
_AS_STORED = (models.IntegerField, models.FloatField, models.CharField, models.TextField, models.BinaryField)


def _tables() -> list[type[models.Model]]:
    ours = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model.__module__.startswith("annotator.") and model is not Worker
    ]
    return [User, *ours]


@contextmanager
def _opened(path: Path, alias: str = _FILE) -> Iterator[None]:
    ours = connections["default"]
    handler = ConnectionHandler({"default": {}, alias: environment.sqlite(path)})
    connections[alias] = handler.create_connection(alias)
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias]
        connections["default"] = ours


def _migrate(path: Path) -> None:
    """As the default database, so that no migration can reach the real one by mistake."""
    with _opened(path, "default"):
        schema.update()


def _seal(path: Path) -> None:
    """Leave one file, on the disk, with nobody signed in and no worker."""
    with closing(sqlite3.connect(path)) as file:
        file.executescript(
            "PRAGMA secure_delete=ON; DELETE FROM django_session; DELETE FROM jobs_worker; PRAGMA journal_mode=DELETE"
        )
    with path.open("r+b") as written:
        os.fsync(written.fileno())


def _copy(source: str, target: str, report: Report) -> None:
    tables = _tables()
    for done, model in enumerate(tables):
        report(_("Copying"), done / len(tables))
        fields = model._meta.concrete_fields
        rows = (
            model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
        )
        converted = [
            (i, f) for i, f in enumerate(fields) if not isinstance(f, (*_AS_STORED, models.ForeignKey))
        ]
        large = any(isinstance(field, models.BinaryField) and field.name == "data" for field in fields)
        page = rows
        while chunk := [list(row) for row in page[: 5 if large else 2000]]:
            page = rows.filter(pk__gt=chunk[-1][fields.index(model._meta.pk)])
            for row in chunk:
                for i, field in converted:
                    row[i] = field.get_db_prep_save(row[i], connections[target])
            db.insert(model, [str(field.column) for field in fields], chunk, using=target)


def back_up(path: Path, report: Report) -> None:
    """Everything as of one moment, while people go on tagging. `path` must not exist."""
    path.touch(mode=0o600)  # it holds password hashes
    if connection.vendor == "sqlite":
        db.run("VACUUM INTO %s", str(path))
    else:
        _migrate(path)
        with _opened(path), db.snapshot(), transaction.atomic(_FILE):
            _copy("default", _FILE, report)
    _seal(path)


def _check_file(path: Path) -> None:
    try:
        with connections[_FILE].cursor() as cursor:
            whole = cursor.execute("PRAGMA quick_check").fetchone() == ("ok",)
        loader = MigrationLoader(connections[_FILE])
    except DatabaseError:
        whole = False
    if not whole or not any(app == "corpus" for app, _name in loader.applied_migrations):
        raise RefusedError(_("%(file)s is not an Itsugoro backup, or is damaged.") % {"file": path})
    known = {*loader.graph.nodes, *(old for new in loader.replacements.values() for old in new.replaces)}
    if set(loader.applied_migrations) - known:
        raise RefusedError(_("This backup was made by a newer release of Itsugoro."))


def bring_up_to_date(path: Path, draft: Path) -> None:
    """Check a backup, and make `draft` a copy of it with this release's tables."""
    draft.touch(mode=0o600)
    shutil.copyfile(path, draft)
    with _opened(draft):
        _check_file(path)
    _migrate(draft)
    _seal(draft)


def load_into_postgresql(draft: Path, report: Report) -> None:
    """The tables are made afresh, in the same transaction, since some may be damaged or missing."""
    tables = [*connection.introspection.django_table_names(), "django_migrations"]
    with _opened(draft), db.writing():
        db.run(f"DROP TABLE IF EXISTS {','.join(tables)} CASCADE")
        schema.update()
        _copy(_FILE, "default", report)
        for statement in connection.ops.sequence_reset_sql(no_style(), _tables()):
            db.run(statement)
