import signal
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.db import connection

from annotator import command
from annotator.accounts.links import first_admin_link, has_admin
from annotator.site import server


class Command(command.Command):
    help = "Run the web app and its worker until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(corpus=None)  # all corpora are served; one that is named is made
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="when the workers run elsewhere")

    def run(self, **options: Any) -> None:
        if options["corpus"]:
            command.corpus_named(options["corpus"])
        listener = server.listen(options["host"], options["port"])
        address = server.address(options["host"], listener.getsockname()[1])
        for stop in (signal.SIGTERM, signal.SIGINT):  # a script's background job starts with SIGINT ignored
            signal.signal(stop, lambda *_: sys.exit(0))
        with ExitStack() as stack:
            if not options["no_worker"]:
                stack.callback(server.WorkerProcess().stop)
            web = server.web_server(listener)
            lines = [f"Itsugoro is at {address}/", f"Its data folder is {settings.HOME}. Ctrl-C stops it."]
            if not has_admin():
                lines.append(
                    f"Open this link to make the first admin:\n\n    {address}{first_admin_link()}\n"
                )
            print(*lines, sep="\n", flush=True)
            connection.ensure_connection()  # and left open, so that a restore on another machine sees us
            web.run()
