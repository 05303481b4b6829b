"""The web server's threads. Answers have their own, and so have exports and uploads, so none holds up another."""

import re

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

# Each pool's requests, and its number of threads. Answers take turns on their queue's lock, so a second thread
# lets one be read while another is written to disk, and more would only contend.
_POOLS = {
    re.compile(r"POST /api/corpora/[^/]+/\w+/work"): 2,
    re.compile(r"GET /api/.*\.(csv|jsonl)|POST /api/.*/imports"): 2,
    re.compile(r".*", re.DOTALL): 8,
}


class Threads:
    """Stands in for waitress's one pool, which is handed a connection once its request has wholly arrived."""

    def __init__(self) -> None:
        self._pools = {requests: ThreadedTaskDispatcher() for requests in _POOLS}
        for requests, pool in self._pools.items():
            pool.set_thread_count(_POOLS[requests])

    def add_task(self, channel: HTTPChannel) -> None:
        request = channel.requests[0]
        line = "" if request.error else f"{request.command} {request.path}"
        next(pool for requests, pool in self._pools.items() if requests.fullmatch(line)).add_task(channel)

    def shutdown(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(timeout=2)
