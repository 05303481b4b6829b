"""Timing calls and commands."""

import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from tests.support.site import Client, Site

Result = tuple[str, str]


@dataclass
class Watch:
    seconds: float = 0

    def __str__(self) -> str:
        return f"{self.seconds * 1000:.0f} ms" if self.seconds < 1 else f"{self.seconds:.2f} s"


@contextmanager
def stopwatch() -> Iterator[Watch]:
    watch, began = Watch(), time.perf_counter()
    yield watch
    watch.seconds = time.perf_counter() - began


def timed(action: Callable[..., object], *arguments: object) -> float:
    with stopwatch() as watch:
        action(*arguments)
    return watch.seconds


def median_ms(seconds: list[float]) -> str:
    return f"{median(seconds) * 1000:.1f} ms"


def p95_ms(seconds: list[float]) -> str:
    return f"{quantiles(seconds, n=20, method='inclusive')[-1] * 1000:.1f} ms"


def fetch(client: Client, path: str) -> bytes:
    """A redirect fails, or the page that it leads to would be timed instead."""
    response = client.get(path, allow_redirects=False)
    assert response.status_code == 200, (path, response.status_code)
    return response.content


def fetch_times(client: Client, path: str, repeats: int = 5) -> list[float]:
    return [timed(fetch, client, path) for _ in range(repeats)]


@dataclass
class Run:
    """Seconds from start to exit, and the peak memory of the largest process."""

    seconds: float
    megabytes: int
    out: str
    said: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def _peak_megabytes(process: psutil.Process) -> int:
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(peak[1]) >> 10 if peak else 0


def command(site: Site, *arguments: Any, says: str = "") -> Run:
    """It must succeed, with `says` among its messages."""
    peaks = [0]

    def watch_memory(parent: psutil.Process) -> None:
        while process.returncode is None:
            time.sleep(0.1)
            with suppress(psutil.Error, OSError):
                peaks.extend(map(_peak_megabytes, [parent, *parent.children()]))

    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as messages:
        with stopwatch() as watch:
            process = site.spawn(*arguments, stdout=out, stderr=messages)
            threading.Thread(target=watch_memory, args=[psutil.Process(process.pid)], daemon=True).start()
            process.wait()
        out.seek(0)
        messages.seek(0)
        run = Run(watch.seconds, max(peaks), out.read(), messages.read())
    assert process.returncode == 0, (arguments, run.said[-2000:])
    assert says in run.said, (arguments, says, run.said[-2000:])
    return run
