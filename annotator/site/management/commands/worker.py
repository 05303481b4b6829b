import argparse
import os
import sys
import threading
from typing import Any

from annotator import command
from annotator.jobs.worker import sign_off, work


def _leave_with_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    sign_off()
    os._exit(0)


class Command(command.Command):
    help = "Run one more worker, for all corpora."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--attached", action="store_true", help=argparse.SUPPRESS)

    def run(self, **options: Any) -> None:
        if options["attached"]:
            if sys.platform != "win32":
                os.nice(10)  # the people who are tagging come first
            threading.Thread(target=_leave_with_server, daemon=True).start()
        else:
            self.say("Waiting for jobs. Ctrl-C stops the worker.")
        work()
