"""Running one function over many batches on all cores, in order, holding only a few at a time.

Each process has a pipe of its own. Those of `ProcessPoolExecutor` share one, and it waits for ever
if one of them is killed half-way through sending a result.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

Batch = TypeVar("Batch")
Shared = TypeVar("Shared")
Result = TypeVar("Result")

_MOST_PROCESSES = 4  # more would only wait for the one process that stores or prints
_WORTH_STARTING = 4  # batches; a spawned process takes about half a second to start


class ProcessKilledError(Exception):
    """A process ended before it gave its result, as when the system runs out of memory."""


def _usable_cores() -> int:
    """On Linux, a process may be confined to some of the machine's."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _serve(pipe: Connection, function: Callable[..., Any], shared: Any, thresholds: tuple[int, ...]) -> None:
    """Answer each batch with a result and an error, one of which is None."""
    gc.freeze()  # or collecting would copy all that a fork shares
    gc.set_threshold(*thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            batch = pipe.recv()
            try:
                pipe.send((function(batch, shared), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))


@contextmanager
def _process(method: str, function: Callable[..., Any], shared: Any) -> Iterator[Connection]:
    context: Any = multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, function, shared, gc.get_threshold()), daemon=True)
    with theirs:  # closed here, so that the pipe ends when the process does
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()


def _ask(idle: SimpleQueue[Connection], batch: Any) -> Any:
    pipe = idle.get()
    try:
        pipe.send(batch)
        result, error = pipe.recv()
    except (EOFError, OSError) as cause:
        raise ProcessKilledError from cause
    finally:
        idle.put(pipe)
    if error:
        raise error
    return result


def map_batches(
    function: Callable[[Batch, Shared], Result], batches: Iterable[Batch], shared: Shared
) -> Iterator[Result]:
    """`function(batch, shared)` for each batch. `shared` is sent to each process once."""
    batches = iter(batches)
    first = list(islice(batches, _WORTH_STARTING))
    processes = min(_usable_cores(), _MOST_PROCESSES)
    if len(first) < _WORTH_STARTING or processes == 1:
        yield from (function(batch, shared) for batch in chain(first, batches))
        return
    # A fork starts at once, but is safe only on Linux, and only where no other thread may hold a lock.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    with ExitStack() as stack:
        askers = ThreadPoolExecutor(processes)
        stack.callback(askers.shutdown, cancel_futures=True)  # last, when the processes have gone
        idle: SimpleQueue[Connection] = SimpleQueue()
        for _ in range(processes):
            idle.put(stack.enter_context(_process(method, function, shared)))
        waiting = deque(askers.submit(_ask, idle, batch) for batch in first[1:])
        yield function(first[0], shared)  # here, while the others start
        for batch in batches:
            waiting.append(askers.submit(_ask, idle, batch))
            if len(waiting) > 2 * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
