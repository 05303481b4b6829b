import sys
from argparse import ArgumentParser
from typing import Any

from annotator import command
from annotator.errors import RefusedError
from annotator.exchange import splits
from learning.tables import Table


class Command(command.Command):
    help = "Show the stored train/dev/test split, or deal it again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--deal-again", action="store_true", help="as if all entries had come at once")
        action.add_argument("--undo", action="store_true", help="go back to the split before the last deal")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def confirm(self, moves: splits.Moves, agreed: bool) -> None:
        self.say(f"Entries that change sides: {moves.entries:,}, of which {moves.from_test:,} leave test.")
        if not agreed and sys.stdin.isatty():
            self.say("Scores from before and after cannot be compared. Go on? [y/N]")
            agreed = sys.stdin.readline().strip().lower() in ("y", "yes")
        if not agreed:
            raise RefusedError("Nothing has moved. Add --yes to go on.")

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        seen = splits.overview(corpus)
        if options["deal_again"]:
            if seen.dealing.entries:
                self.confirm(seen.dealing, options["yes"])
            splits.deal_again(corpus, seen.deal.pk, "")
        elif options["undo"]:
            if seen.undoing:
                self.confirm(seen.undoing, options["yes"])
            splits.undo_deal(corpus, seen.deal.pk)
        print(Table("", ("side", *splits.Part._fields[1:]), splits.parts_of(splits.current_deal(corpus))))
