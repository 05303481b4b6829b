"""The web server, and the worker process that it keeps running beside it."""

import gc
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from annotator.errors import RefusedError
from annotator.exchange.readers.limits import MAX_FILE_BYTES, MEGABYTE
from annotator.jobs.models import RESTED
from annotator.site.threads import Threads

_ANYWHERE = ("0.0.0.0", "::")
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_MANAGE = Path(__file__).parents[2] / "manage.py"
_IN_A_CLONE = _MANAGE.exists() and _MANAGE.with_name("templates").is_dir()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise RefusedError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --port."
        ) from error


def address(host: str, port: int) -> str:
    """Where users reach the server. That host is allowed from here on."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL.geturl()
    name = socket.gethostname() if host in _ANYWHERE else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    return f"http://{name}:{port}"


def web_server(listener: socket.socket) -> Any:
    application = get_wsgi_application()
    get_resolver().reverse_dict  # noqa: B018  (load every view now, not during the first request)
    # Each request leaves cycles behind. Collect them often, and never walk what was loaded at the start.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    behind_proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    return waitress.create_server(
        application,
        sockets=[listener],
        _dispatcher=Threads(),
        outbuf_high_watermark=sys.maxsize,  # what a slow reader has yet to take waits in a file, not in a thread
        asyncore_use_poll=True,  # with those files, descriptors can pass the 1,024 that `select` takes
        connection_limit=500,
        max_request_body_size=MAX_FILE_BYTES + 10 * MEGABYTE,
        ident="itsugoro",
        **(behind_proxy if settings.HTTPS else {}),
    )


class WorkerProcess:
    """Restarts the worker whenever it ends. The worker leaves when its input closes, so it never outlives us."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._process = self._spawn()
        threading.Thread(target=self._watch, daemon=True).start()

    def _spawn(self) -> subprocess.Popen[bytes]:
        """A clone need not be installed. `-P` keeps the current folder's files from standing in for modules."""
        program = [str(_MANAGE)] if _IN_A_CLONE else ["-P", "-m", "annotator"]
        return subprocess.Popen(
            [sys.executable, *program, "worker", "--attached", str(os.getpid())], stdin=subprocess.PIPE
        )

    def _watch(self) -> None:
        while True:
            rested = self._process.wait() == RESTED
            if self._stopping.wait(0 if rested else 1):
                return
            if not rested:
                print("The worker stopped, and is being started again.", file=sys.stderr)
            self._process = self._spawn()

    def stop(self) -> None:
        self._stopping.set()
        try:
            self._process.communicate(timeout=3)
        except subprocess.TimeoutExpired:
            self._process.kill()
