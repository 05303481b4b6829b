"""The product's settings, kept away from the developer's own data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ITSUGORO_HOME"] = tempfile.mkdtemp(prefix="itsugoro-tests-")
os.environ.pop("ITSUGORO_URL", None)
atexit.register(shutil.rmtree, os.environ["ITSUGORO_HOME"], ignore_errors=True)
# Tests reach PostgreSQL and Redis only by these names, never by those of a real set-up.
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = ""
if os.environ.get("TEST_ON_POSTGRESQL"):
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
