from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from annotator import command
from annotator.errors import RefusedError
from annotator.site.backup import back_up


class Command(command.Command):
    help = "Save all corpora, labels, models and accounts in one file. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, metavar="FILE")

    def run(self, **options: Any) -> None:
        path = options["file"]
        if path.resolve() == Path(settings.DATABASES["default"]["NAME"]).resolve():
            raise RefusedError("That file is the database itself.")
        with command.replacing(path) as draft:
            back_up(draft, self.report)
        self.say(f"Saved {path}.")
