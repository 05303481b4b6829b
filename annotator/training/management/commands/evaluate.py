from functools import partial
from typing import Any

from annotator import command
from annotator.corpus.models import KIND_NAMES, KINDS
from annotator.training.fitting import training_set
from annotator.training.retrain import lacking
from learning.labels import TooFewLabelsError
from learning.task import TASKS


class Command(command.Command):
    help = "Print the papers' tables, and `best` beside `paper`, for this corpus's labels."

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        for kind in KINDS:
            stage = f"{KIND_NAMES[kind]}: cross-validating"
            try:
                loaded = training_set(corpus, kind)
                evaluate = TASKS[kind].package().evaluate
                tables = evaluate(loaded.parsed, loaded.items[kind].labels, partial(self.report, stage))
            except TooFewLabelsError as error:
                self.say(lacking(kind, error))
            else:
                self.say("")
                print(*tables, sep="\n\n", end="\n\n")
