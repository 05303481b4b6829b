from argparse import ArgumentParser
from typing import Any

from annotator import command
from annotator.corpus.models import METHODS
from annotator.training.retrain import train_all
from annotator.training.tasks import rescore_now
from annotator.training.versions import choose_method


class Command(command.Command):
    help = "Train each model that has labels, and rescore the corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=METHODS, default="best")
        parser.add_argument("--no-starter", action="store_true", help="use nothing from the starter models")

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        choose_method(corpus, options["method"], not options["no_starter"])
        self.say(train_all(corpus, self.report, rescore_now))
