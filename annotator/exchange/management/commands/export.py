import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from pathlib import Path
from typing import Any

from annotator import command
from annotator.corpus.models import ANSWER_NAMES, KIND_NAMES, KINDS, Corpus
from annotator.errors import RefusedError
from annotator.exchange import export
from annotator.exchange.export_tables import TABLES
from annotator.exchange.filters import Filters
from annotator.exchange.model_export import model_file
from annotator.tagging.queue import queue_of
from annotator.training.versions import live_version


def day(text: str) -> date:
    return date.fromisoformat(text)


class Command(command.Command):
    help = "Write a table, or the models in use, to standard output or to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("table", choices=[*TABLES, "model"])
        parser.add_argument(
            "--format", choices=list(export.CONTENT_TYPES), help="default: by FILE's ending, else csv"
        )
        parser.add_argument("-o", "--output", type=Path, metavar="FILE")
        parser.add_argument("--labelled", action="store_true", help="only rows that have a label")
        parser.add_argument(
            "--slot", choices=list(ANSWER_NAMES), default="", help="the label, else the prediction"
        )
        parser.add_argument("--author", default="")
        parser.add_argument("--since", type=day, metavar="YYYY-MM-DD", help="published on or after")
        parser.add_argument("--until", type=day, metavar="YYYY-MM-DD", help="published on or before")
        parser.add_argument(
            "--split", action="store_true", help="add each row's side of the stored train/dev/test split"
        )
        parser.add_argument(
            "--whole-page", action="store_true", help="with the menus, footers and comments of web pages"
        )

    def check_labels(self, corpus: Corpus) -> None:
        from annotator.training.checking import check_labels

        for kind in KINDS:
            queue = queue_of(corpus, kind)
            if queue.checked != queue.revision:
                check_labels(corpus, kind)

    def write(self, chunks: Iterable[bytes], path: Path | None) -> None:
        if path:
            with command.replacing(path) as draft, draft.open("wb") as file:
                file.writelines(chunks)
        else:
            self.data_out.writelines(chunks)
            self.data_out.flush()

    def write_model(self, corpus: Corpus, path: Path | None) -> None:
        if path is None and sys.stdout.isatty():
            raise RefusedError("A model is not text. Name a file for it with -o FILE.")
        self.write([model_file(corpus)], path)
        for kind in KINDS:
            version = live_version(corpus, kind)
            untrained = "the starter" if corpus.starter else "no model"
            self.say(f"{KIND_NAMES[kind]}: {f'version {version.number}' if version else untrained}")
        self.say("The file holds weights and the words that people have labelled, but no sentences or names.")

    def run(self, **options: Any) -> None:
        corpus, table, path = command.corpus_named(options["corpus"]), options["table"], options["output"]
        filters = Filters(**{field.name: options[field.name] for field in fields(Filters)})
        if table == "model":
            if filters != Filters() or options["split"] or options["format"]:
                raise RefusedError("The options of tables do not apply to a model.")
            self.write_model(corpus, path)
            return
        export.check_options(table, filters, options["split"])
        format = options["format"] or ("jsonl" if path and path.suffix.lower() == ".jsonl" else "csv")
        if TABLES[table].needs_check:
            self.check_labels(corpus)
        self.say(f"Rows: {export.count_rows(corpus, table, filters):,}")
        self.write(export.stream(corpus, table, format, filters, options["split"]), path)
