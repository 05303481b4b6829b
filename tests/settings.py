"""The product's settings, kept away from the developer's own data and servers."""

import atexit
import os
import shutil
import tempfile

from tests.support import services

_home = tempfile.mkdtemp(prefix="itsugoro-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(ITSUGORO_HOME=_home, ITSUGORO_URL="", REDIS_URL="")
os.environ["DATABASE_URL"] = f"{services.postgresql()}/postgres" if services.TEAM else ""

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not services.TEAM:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
