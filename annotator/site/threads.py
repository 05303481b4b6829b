"""The web server's threads. Exports and uploads wait for their own, so that they cannot hold up tagging."""

import re

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

_QUICK_THREADS, _SLOW_THREADS = 8, 2
_SLOW = re.compile(r"GET /api/.*\.(csv|jsonl)|POST /api/.*/imports")


class Threads:
    """Stands in for waitress's one pool, which is handed a connection once its request has wholly arrived."""

    def __init__(self) -> None:
        self._quick, self._slow = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self._quick.set_thread_count(_QUICK_THREADS)
        self._slow.set_thread_count(_SLOW_THREADS)

    def add_task(self, channel: HTTPChannel) -> None:
        request = channel.requests[0]
        slow = not request.error and _SLOW.fullmatch(f"{request.command} {request.path}")
        (self._slow if slow else self._quick).add_task(channel)

    def shutdown(self) -> None:
        self._quick.shutdown()
        self._slow.shutdown(timeout=1)
