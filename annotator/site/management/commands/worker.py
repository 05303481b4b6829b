import argparse
import os
import socket
import sys
import threading
from typing import Any

from annotator import command
from annotator.jobs.worker import WorkerLoop
from annotator.training.tasks import catch_up


def _take_pipe_from_stdin() -> int:
    """On Windows, a child that inherits a pipe hangs at its start while we wait to read it (CPython gh-78961)."""
    pipe = os.dup(sys.stdin.fileno())  # a duplicate is not inherited
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return pipe


def _leave_with_server(worker: WorkerLoop, pipe: int) -> None:
    os.read(pipe, 1)
    worker.sign_off()
    os._exit(0)


class Command(command.Command):
    help = "Run one more worker, for all corpora."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--attached", metavar="SERVER_PID", help=argparse.SUPPRESS)

    def run(self, **options: Any) -> None:
        server = options["attached"]
        worker = WorkerLoop(f"{socket.gethostname()} {server or os.getpid()}", replaceable=bool(server))
        if server:
            if sys.platform != "win32":
                os.nice(10)  # the people who are tagging come first
            threading.Thread(
                target=_leave_with_server, args=[worker, _take_pipe_from_stdin()], daemon=True
            ).start()
        else:
            self.say("Waiting for jobs. Ctrl-C stops the worker.")
        catch_up()
        worker.work()
