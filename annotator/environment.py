"""The settings that come from the environment, checked at start."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qs, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_folder() -> Path:
    folder = Path(os.environ.get("ITSUGORO_HOME") or platformdirs.user_data_dir("itsugoro", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Renamed into place, so that a process starting beside this one never reads half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(path)
        return path.read_text()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path}: {error.strerror}.") from error


def sqlite(path: Path) -> dict[str, Any]:
    # synchronous=FULL: in WAL mode, anything less can lose a confirmed answer in a power cut.
    # secure_delete: removed text must not stay in the file's free pages.
    pragmas = "journal_mode=WAL", "synchronous=FULL", "journal_size_limit=33554432", "secure_delete=ON"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        path = folder / "itsugoro.sqlite3"
        if not path.exists():
            with suppress(OSError):  # SQLite says what is wrong when it is opened
                path.touch(0o600)
        return sqlite(path)
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://. Unset it to use SQLite.")
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL cannot be read. {error}") from error
    found.setdefault("OPTIONS", {})["application_name"] = "itsugoro"  # by which a restore knows of the others
    found["OPTIONS"].setdefault(
        "prepare_threshold", 5
    )  # only `db.run_often` sends statements that can be prepared
    return found


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://.")
    options = parse_qs(urlsplit(url).query)
    checks = {*options.get("ssl_cert_reqs", ()), *options.get("ssl_check_hostname", ())}
    if checks - {"required", "CERT_REQUIRED", "true", "True"}:
        raise ImproperlyConfigured(
            "REDIS_URL cannot turn off the check of the certificate. To trust your own, add ?ssl_ca_certs=FILE."
        )
    return url


def llm_url() -> str:
    """Empty unless it is set. It is shown to admins, so it may hold no secret."""
    address = os.environ.get("ITSUGORO_LLM_URL", "").strip().rstrip("/").removesuffix("/chat/completions")
    if address and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[^\s?#]*)?", address):
        raise ImproperlyConfigured(
            "ITSUGORO_LLM_URL must look like http://HOST:PORT/v1. A key goes in ITSUGORO_LLM_KEY."
        )
    return address if not address or urlsplit(address).path else f"{address}/v1"


def llm_key() -> str:
    key = os.environ.get("ITSUGORO_LLM_KEY", "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise ImproperlyConfigured("ITSUGORO_LLM_KEY may hold only ASCII letters, digits and punctuation.")
    return key


def llm_timeout() -> float:
    seconds = os.environ.get("ITSUGORO_LLM_TIMEOUT", "").strip() or "300"
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", seconds) or not float(seconds):
        raise ImproperlyConfigured("ITSUGORO_LLM_TIMEOUT must be a number of seconds, such as 300.")
    return float(seconds)


def public_url() -> SplitResult | None:
    url = urlsplit(os.environ.get("ITSUGORO_URL", "").rstrip("/"))
    if not any(url):
        return None
    if url.scheme not in ("http", "https") or not url.hostname or url.path:
        raise ImproperlyConfigured("ITSUGORO_URL must look like https://itsugoro.example.org, with no path.")
    return url
