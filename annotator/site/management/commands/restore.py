from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator import command
from annotator.site.restore import restore


class Command(command.Command):
    help = "Load a backup, into SQLite or PostgreSQL. Stop the server and the workers first."
    runs_alone = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the entries and accounts that are here"
        )

    def run(self, **options: Any) -> None:
        kept = restore(options["file"], options["overwrite"], self.report)
        self.say(f"Restored {options['file']}.")
        if kept:
            self.say(f"What was here before is kept in {kept}. Delete it once you are sure.")
