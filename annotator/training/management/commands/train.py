from argparse import ArgumentParser
from typing import Any

from annotator import command
from annotator.training.retrain import train_all
from annotator.training.tasks import rescore_now
from annotator.training.versions import Recipe
from learning.task import method_names


class Command(command.Command):
    help = "Train each model that has labels, and rescore the corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=method_names(), default=method_names()[0])
        parser.add_argument("--no-starter", action="store_true", help="use nothing from the starter models")
        parser.add_argument(
            "--force", action="store_true", help="use the new models even if they are clearly worse"
        )

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        recipe = Recipe(options["method"], not options["no_starter"])
        self.say(train_all(corpus, self.report, rescore_now, recipe, options["force"]))
