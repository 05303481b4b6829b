"""Adds `--suggestions` to the `import` of `exchange`, which lies below this package and cannot call it.

Django takes a command from the first of INSTALLED_APPS that has it.
"""

import io
import sys
from argparse import ArgumentParser
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from annotator import command
from annotator.exchange.readers.file import File
from annotator.exchange.readers.limits import MAX_FILE_BYTES
from annotator.outside.importing import import_suggestions
from learning.text.storable import clean

_ImportEntries: Any = import_module("annotator.exchange.management.commands.import").Command


def _file(path: Path, zone: ZoneInfo) -> File:
    """Read at once, since it may be a pipe."""
    with path.open("rb") as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    return File(clean(path.name), len(data), partial(io.BytesIO, data), zone, {})


class Command(_ImportEntries):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--suggestions",
            metavar="NAME",
            help="keep the files as another model's answers, under this name; they never become labels",
        )

    def run(self, **options: Any) -> None:
        if options["suggestions"] is None:
            super().run(**options)
            return
        corpus = command.corpus_named(options["corpus"])
        files = (_file(path, corpus.zone) for path in options["paths"])
        outcome = import_suggestions(corpus, options["suggestions"], files, options["preview"])
        if options["preview"]:
            self.say("Nothing has been stored. The import would report this:")
        for line in outcome.lines():
            self.say(line)
        if outcome.refused or not outcome.stored:
            sys.exit(1)
