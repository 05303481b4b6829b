import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator import command
from annotator.accounts.names import members_names
from annotator.corpus.models import DATES, Import
from annotator.exchange.importer import import_sources
from annotator.exchange.intake import foresee
from annotator.exchange.readers import read
from annotator.exchange.uploads import batch_name, count_in_zip
from annotator.training.tasks import rescore_now
from learning.text.storable import clean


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
        parser.add_argument("--preview", action="store_true", help="say what would change, and store nothing")
        parser.add_argument(
            "--overwrite", action="store_true", help="where a row clashes with later work, let the row win"
        )

    def run(self, **options: Any) -> None:
        corpus, paths = command.corpus_named(options["corpus"]), options["paths"]
        name = batch_name([clean(path.absolute().name) for path in paths])
        batch = Import(corpus=corpus, name=name, started=True, overwrite=options["overwrite"])
        sources = (source for path in paths for source in read(path, corpus.zone))
        if options["preview"]:
            report = foresee(batch, sources)
            self.say("Nothing has been stored. The import would report this:")
        else:
            batch.save()
            report = import_sources(batch, sources, sum(map(_count_files, paths)), self.report)
            if report.labels or report.changed:
                rescore_now(corpus, DATES, self.report)  # a row may have marked a date that was not found
        for line in (*report.lines(), *report.as_members(members_names(corpus))):
            self.say(line)
        if report.clashed and not batch.overwrite:
            self.say("Where rows clash, the later work stands. With --overwrite, the rows win.")
        self.say(report.summary())
        if report.refused:
            sys.exit(1)
