"""Replacing everything by a backup: all or nothing, and with what was there kept aside."""

import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import DatabaseError, InternalError, ProgrammingError, connection
from django.utils.translation import gettext as _

from annotator import command
from annotator.corpus.models import Entry
from annotator.errors import RefusedError, is_damage
from annotator.jobs.runner import Report
from annotator.site import backup


def _is_broken(error: DatabaseError) -> bool:
    """As opposed to out of reach, or out of room."""
    lacks_part = "no such" in str(error) or "already exists" in str(error)  # SQLite has no code for these
    return is_damage(error) or lacks_part or isinstance(error, ProgrammingError | InternalError)


def _sqlite_file(ending: str = "") -> Path:
    return Path(f"{Path(connection.settings_dict['NAME']).resolve()}{ending}")


def _keep_aside(overwrite: bool, report: Report) -> Path | None:
    """Save what is about to be replaced, if there is anything, and return where."""
    kept = settings.HOME / f"before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}.db"
    try:
        command.migrate()
        entries, accounts = Entry.objects.count(), User.objects.count()
        if not (entries or accounts):
            return None
        if not overwrite:
            message = _(
                "There are %(entries)d entries and %(accounts)d accounts here. Add --overwrite to replace them."
            )
            raise RefusedError(message % {"entries": entries, "accounts": accounts})
        with command.replacing(kept) as draft:
            backup.back_up(draft, report)
    except DatabaseError as error:
        if not _is_broken(error):
            raise
        if not overwrite:
            raise RefusedError(_("The database here is damaged. Add --overwrite to replace it.")) from error
        if connection.vendor != "sqlite":
            return None
        connection.close()
        shutil.copy(_sqlite_file(), kept)
        if _sqlite_file("-wal").exists():
            shutil.move(_sqlite_file("-wal"), f"{kept}-wal")
    return kept


def _put_in_place(draft: Path) -> None:
    connection.close()
    if _sqlite_file("-wal").exists():  # SQLite removes it when the last program closes the database
        raise RefusedError(_("Another program has the database open. Close it first."))
    with command.replacing(_sqlite_file()) as beside:
        shutil.move(draft, beside)


def restore(path: Path, overwrite: bool, report: Report) -> Path | None:
    """Returns where the data that was here has been kept. The file itself is never changed."""
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        draft = Path(folder, "backup.sqlite3")
        backup.bring_up_to_date(path, draft)
        kept = _keep_aside(overwrite, report)
        if connection.vendor == "sqlite":
            _put_in_place(draft)
        else:
            backup.load_into_postgresql(draft, report)
    cache.clear()  # copies of the sessions that were here
    return kept
