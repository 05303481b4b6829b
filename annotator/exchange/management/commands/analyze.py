import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from annotator import command
from annotator.exchange.management.commands.export import day
from annotator.exchange.readers import read, read_bytes
from annotator.exchange.records import EntryRecord, Refused, Source
from annotator.exchange.report import Note
from annotator.training.learners import live_stamps, models_of
from learning.analyze import analyze_to_json_lines
from learning.document import Document
from learning.parallel import map_batches
from learning.portable import read_model_file

_BATCH_CHARACTERS = 150_000


class Command(command.Command):
    help = "Print predictions for files or standard input as JSON Lines, with the corpus's models. Stores nothing."
    refused = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
        parser.add_argument(
            "--model",
            type=Path,
            metavar="FILE",
            help="from “itsugoro export model”, in place of the corpus's",
        )
        parser.add_argument(
            "--published", type=day, metavar="YYYY-MM-DD", help="for documents that give no day"
        )
        parser.add_argument(
            "--whole-page", action="store_true", help="with the menus, footers and comments of web pages"
        )

    def batches(self, sources: Iterable[Source], published: date | None) -> Iterator[list[Document]]:
        batch: list[Document] = []
        size = 0
        for source in sources:
            for record in source.records:
                if isinstance(record, Refused):
                    self.refused = True
                    self.say(str(Note(source.name, record.row, record.cause)))
                elif isinstance(record, EntryRecord):
                    batch.append(replace(record.document, published=record.document.published or published))
                    size += len(record.document.text)
                    if size > _BATCH_CHARACTERS:
                        yield batch
                        batch, size = [], 0
        if batch:
            yield batch

    def sources(self, zone: ZoneInfo, paths: list[Path]) -> Iterator[Source]:
        for path in paths or [Path("-")]:
            if path == Path("-"):
                yield from read_bytes("stdin", sys.stdin.buffer.read(), zone)
            else:
                yield from read(path, zone)

    def run(self, **options: Any) -> None:
        if options["model"]:
            models, zone = read_model_file(options["model"])
        else:
            corpus = command.corpus_named(options["corpus"])
            models, zone = models_of(live_stamps(corpus)), corpus.zone
        batches = self.batches(self.sources(zone, options["paths"]), options["published"])
        analyze = partial(analyze_to_json_lines, whole_page=options["whole_page"])
        self.data_out.writelines(map_batches(analyze, batches, models))
        self.data_out.flush()
        if self.refused:
            sys.exit(1)
