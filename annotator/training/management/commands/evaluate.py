from typing import Any

from annotator import command
from annotator.corpus.models import KIND_NAMES, KINDS
from annotator.training.learners import LEARNERS, inputs
from annotator.training.retrain import lacking, training_set
from learning.labels import TooFewLabelsError


class Command(command.Command):
    help = "Print the papers' tables, and `best` beside `paper`, for this corpus's labels."

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        for kind in KINDS:
            stage = f"{KIND_NAMES[kind]}: cross-validating"
            try:
                loaded = training_set(corpus, kind)
                tables = LEARNERS[kind].evaluate(
                    *inputs(kind, loaded),
                    loaded.items[kind].labels,
                    lambda done, stage=stage: self.report(stage, done),
                )
            except TooFewLabelsError as error:
                self.say(lacking(kind, error))
            else:
                self.say("")
                print(*tables, sep="\n\n", end="\n\n")
