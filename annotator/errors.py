"""Errors whose message is meant for the user."""

import errno

from django.db import DatabaseError, OperationalError
from django.utils.translation import gettext as _

from learning.estimators.modelfile import ModelFileError
from learning.parallel import ProcessKilledError


class RefusedError(Exception):
    """What was asked cannot be done. Pages, the API, commands and jobs all show the message as it is."""


def is_damage(error: BaseException) -> bool:
    """SQLite's own verdict on its file."""
    code = getattr(error.__cause__, "sqlite_errorname", "")
    return isinstance(error, DatabaseError) and code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def explain(error: BaseException) -> str | None:
    """One plain message for a fault that the user can mend; None for what may be a bug."""
    if isinstance(error, RefusedError | ModelFileError):
        return str(error)
    if isinstance(error, ProcessKilledError):
        return _(
            "An analysis process was killed, perhaps for lack of memory. Run this again; nothing is stored twice."
        )
    if is_damage(error):
        message = _("The database is damaged: %(cause)s. “itsugoro restore FILE --overwrite” replaces it.")
        return message % {"cause": error}
    if isinstance(error, OperationalError):
        return _("The database cannot be used just now: %(cause)s") % {"cause": str(error).partition("\n")[0]}
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return _("The disk is full.")
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return None
