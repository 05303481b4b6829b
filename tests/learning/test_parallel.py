import multiprocessing
import os
import signal
from multiprocessing.connection import Connection

import pytest

from learning.parallel import ProcessKilledError, map_batches


@pytest.fixture(autouse=True)
def forked_processes(monkeypatch):
    """A spawned process could not import this file."""
    monkeypatch.setattr("learning.parallel._usable_cores", lambda: 2)
    monkeypatch.setattr("threading.active_count", lambda: 1)
    yield
    assert multiprocessing.active_children() == []


def test_results_come_in_order():
    assert list(map_batches(pow, range(30), 2)) == [number**2 for number in range(30)]


def test_an_error_in_a_process_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        list(map_batches(pow, [1, 2, 3, 0, 4], -1))


def test_a_process_that_is_killed_half_way_through_its_result_is_noticed():
    def send_half(pipe, data):
        os.write(pipe.fileno(), data[: len(data) // 2])
        os.kill(os.getpid(), signal.SIGKILL)

    def work(batch, shared):
        if batch == 3:
            Connection._send = send_half  # in that process alone
        return "result" * 100

    with pytest.raises(ProcessKilledError):
        list(map_batches(work, range(10), None))
