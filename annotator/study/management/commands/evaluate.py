from argparse import ArgumentParser
from functools import partial
from typing import Any

from annotator import command
from annotator.corpus.models import KIND_NAMES, KINDS, Corpus
from annotator.errors import RefusedError
from annotator.exchange.splits import current_deal
from annotator.study.publishing.evaluation import as_table, evaluate_on
from annotator.training.fitting import training_set
from annotator.training.retrain import lacking
from learning.labels import TooFewLabelsError
from learning.tables import Table
from learning.task import TASKS


class Command(command.Command):
    help = "Print the papers' tables, and `best` beside `paper`, for this corpus's labels."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--split",
            nargs="?",
            const="test",
            choices=["dev", "test"],
            help="train on the stored split's train, and report on test (or dev), instead of cross-validating",
        )

    def tables(self, corpus: Corpus, kind: str, part: str | None) -> list[Table]:
        if part:
            progress = partial(self.report, f"{KIND_NAMES[kind]}: training")
            result = evaluate_on(current_deal(corpus), kind, part, progress)
            if result["problem"]:
                raise RefusedError(result["problem"])
            return [as_table(result, part)]
        loaded, progress = (
            training_set(corpus, kind),
            partial(self.report, f"{KIND_NAMES[kind]}: cross-validating"),
        )
        return TASKS[kind].package().evaluate(loaded.parsed, loaded.items[kind].labels, progress)

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        for kind in KINDS:
            try:
                tables = self.tables(corpus, kind, options["split"])
            except TooFewLabelsError as error:
                self.say(lacking(kind, error))
            except RefusedError as error:
                self.say(str(error))
            else:
                self.say("")
                print(*tables, sep="\n\n", end="\n\n")
