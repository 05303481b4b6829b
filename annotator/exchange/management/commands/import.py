import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator import command
from annotator.corpus.models import DATES
from annotator.exchange.importer import import_sources
from annotator.exchange.readers import read
from annotator.exchange.readers.file import clean
from annotator.exchange.uploads import batch_name, count_in_zip
from annotator.training.tasks import rescore_now


def _count_files(path: Path) -> int:
    if path.suffix.lower() == ".zip":
        return count_in_zip(path)
    return sum(len(files) for _, _, files in os.walk(path)) or 1


class Command(command.Command):
    help = (
        "Add files, folders and zips to a corpus. Exits with 1 if anything was refused; the rest is stored."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")

    def run(self, **options: Any) -> None:
        corpus, paths = command.corpus_named(options["corpus"]), options["paths"]
        batch = corpus.imports.create(
            name=batch_name([clean(path.absolute().name) for path in paths]), started=True
        )
        sources = (source for path in paths for source in read(path, corpus.zone))
        report = import_sources(batch, sources, sum(map(_count_files, paths)), self.report)
        if report.labels:
            rescore_now(corpus, DATES, self.report)  # a label may have marked a date that was not found
        for line in report.lines():
            self.say(line)
        if report.refused:
            sys.exit(1)
