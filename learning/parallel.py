"""Running one function over many batches on all cores, in order, holding only a few at a time."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

Batch = TypeVar("Batch")
Shared = TypeVar("Shared")
Result = TypeVar("Result")

_MOST_PROCESSES = 4  # more would only wait for the one process that stores or prints
_WORTH_STARTING = 4  # batches; a spawned process takes about half a second to start
_shared: Any = None


def _start(shared: Any, thresholds: tuple[int, int, int]) -> None:
    global _shared
    _shared = shared
    gc.freeze()  # or collecting would copy all that a fork shares
    gc.set_threshold(*thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _call(function: Callable[[Any, Any], Result], batch: Any) -> Result:
    return function(batch, _shared)


def map_batches(
    function: Callable[[Batch, Shared], Result], batches: Iterable[Batch], shared: Shared
) -> Iterator[Result]:
    """`function(batch, shared)` for each batch. `shared` is sent to each process once."""
    batches = iter(batches)
    first = list(islice(batches, _WORTH_STARTING))
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    if len(first) < _WORTH_STARTING or processes == 1:
        yield from (function(batch, shared) for batch in chain(first, batches))
        return
    # A fork starts at once, but is safe only on Linux, and only where no other thread may hold a lock.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    pool = ProcessPoolExecutor(
        processes, multiprocessing.get_context(method), _start, (shared, gc.get_threshold())
    )
    try:
        waiting: deque[Future[Result]] = deque()
        waiting.extend(pool.submit(_call, function, batch) for batch in first[1:])
        yield function(first[0], shared)  # here, while the others start
        for batch in batches:
            waiting.append(pool.submit(_call, function, batch))
            if len(waiting) > 2 * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
