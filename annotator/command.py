"""What all of our commands share: the database made ready, `--corpus`, progress and plain errors."""

import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import locks
from django.core.management import BaseCommand
from django.db import connection

from annotator import db, schema
from annotator.corpus.models import Corpus, validate_corpus_name
from annotator.errors import RefusedError, explain

_DJANGO_OPTIONS = {"--version", "--verbosity", "--settings", "--pythonpath", "--no-color", "--force-color"}
_STOPPING_SECONDS = 3  # a server that has just been told to stop may take this long


def migrate() -> None:
    """Processes that start together take turns: by a file on one machine, and by PostgreSQL across several."""
    with (settings.HOME / "migrate.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        if schema.is_out_of_date():
            if connection.vendor == "postgresql":
                db.run("SELECT pg_advisory_lock(hashtext('itsugoro migrate'))")
            schema.update()
            connection.close()


@contextmanager
def sharing_data() -> Iterator[None]:
    """Every command holds this while it runs, so that a restore can tell. It waits for one that is under way."""
    with (settings.HOME / "in-use.lock").open("a") as file:
        locks.lock(file, locks.LOCK_SH)
        migrate()
        yield


@contextmanager
def alone_with_data() -> Iterator[None]:
    """Refuses while another command runs: known by a file on one machine, and by PostgreSQL across several."""
    with (settings.HOME / "in-use.lock").open("a") as file:
        deadline = time.monotonic() + _STOPPING_SECONDS
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB) or db.others_are_connected():
            if time.monotonic() > deadline:
                raise RefusedError("A server, a worker or another command is using this data. Stop it first.")
            time.sleep(0.1)
        yield


def corpus_named(name: str) -> Corpus:
    try:
        validate_corpus_name(name)
    except ValidationError as error:
        raise RefusedError(error.messages[0]) from error
    return Corpus.objects.get_or_create(name=name)[0]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that becomes `path` only once it is whole."""
    if path.is_dir():
        raise RefusedError(f"{path} is a folder.")
    if not path.parent.is_dir():
        raise RefusedError(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():  # such as /dev/null or a pipe
        yield path
        return
    path = path.resolve()  # write through a symbolic link, not over it
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Command(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = _DJANGO_OPTIONS | {"--traceback"}
    runs_alone = False  # and so finds the database as it is, not migrated
    _last_report = 0.0

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--corpus", default="default", metavar="NAME", help="made on first use (default: default)"
        )

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, **options: Any) -> None:
        try:
            with alone_with_data() if self.runs_alone else sharing_data():
                self.run(**options)
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except Exception as error:
            message = explain(error)
            if message is None:
                raise
            self.say(message)
            sys.exit(1)

    @property
    def data_out(self) -> IO[bytes]:
        return sys.stdout.buffer

    def say(self, line: str) -> None:
        """A line on standard error. Users' text in it cannot move the cursor or change the terminal."""
        shown = "".join(c if c.isprintable() or c in "\n\u3000" else repr(c)[1:-1] for c in line)
        print(f"\r\x1b[K{shown}" if sys.stderr.isatty() else shown, file=sys.stderr)

    def report(self, stage: str, done: float) -> None:
        """A bar on a terminal; in a log, a line every few seconds."""
        live = sys.stderr.isatty()
        if time.monotonic() - self._last_report > (0.1 if live else 5):
            self._last_report = time.monotonic()
            if live:
                print(f"\r\x1b[K[{'#' * round(done * 24):<24}] {done:4.0%} {stage}", end="", file=sys.stderr)
            else:
                print(f"{done:4.0%} {stage}", file=sys.stderr)
