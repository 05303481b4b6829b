"""The web server's threads. Answers have their own, and so have exports and uploads, so none holds up another."""

import re

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

from annotator.site.middleware import UPLOADS

# Each pool's requests, and its most threads. Answers take turns on their queue's lock, so a second thread
# lets one be read while another is written to disk, and more would only contend.
_POOLS = {
    re.compile(r"POST /api/corpora/[^/]+/\w+/work"): 2,
    re.compile(rf"GET /api/.*\.(csv|jsonl)|POST {UPLOADS.pattern}"): 2,
    re.compile(r".*", re.DOTALL): 8,
}


class Threads:
    """Stands in for waitress's one pool, which is handed a connection once its request has wholly arrived.

    A thread keeps a database connection and its memory for good, so one is added only when all are busy.
    """

    def __init__(self) -> None:
        self._pools = {requests: ThreadedTaskDispatcher() for requests in _POOLS}

    def add_task(self, channel: HTTPChannel) -> None:
        request = channel.requests[0]
        line = "" if request.error else f"{request.command} {request.path}"
        requests = next(requests for requests in _POOLS if requests.fullmatch(line))
        pool = self._pools[requests]
        # In this order, a request that a thread takes up meanwhile is counted twice rather than missed.
        wanted = min(len(pool.queue) + pool.active_count + 1, _POOLS[requests])
        if wanted > len(pool.threads):
            pool.set_thread_count(wanted)
        pool.add_task(channel)

    def shutdown(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(timeout=2)
