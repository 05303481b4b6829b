"""Errors whose message is meant for the user."""

import errno

from django.db import OperationalError
from django.utils.translation import gettext as _

from learning.modelfile import ModelFileError


class RefusedError(Exception):
    """What was asked cannot be done. Pages, the API, commands and jobs all show the message as it is."""


def explain(error: BaseException) -> str | None:
    """One plain message for a fault that the user can mend; None for what may be a bug."""
    if isinstance(error, RefusedError | ModelFileError):
        return str(error)
    if isinstance(error, OperationalError):
        return _("The database cannot be used just now: %(cause)s") % {"cause": str(error).partition("\n")[0]}
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return _("The disk is full.")
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return None
