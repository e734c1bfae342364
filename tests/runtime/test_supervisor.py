"""`supervise` stops its workers for every reason, and waits for them."""

import threading
import time

import pytest

from sokoban.runtime import supervisor
from sokoban.runtime.supervisor import supervise


class Workers:
    """Workers that run until they are stopped."""

    def __init__(self):
        self.stopped = threading.Event()
        self.returned = []

    def work(self):
        self.returned.append(self.stopped.wait(60))

    def supervise(self, *others, **options):
        return supervise([self.work, self.work, *others], self.stopped.set, **options)


def test_workers_run_side_by_side_off_the_calling_thread():
    barrier, threads = threading.Barrier(3, timeout=60), set()

    def work():
        barrier.wait()
        threads.add(threading.current_thread())

    assert supervise([work] * 3, lambda: None) == "finished"
    assert len(threads - {threading.current_thread()}) == 3


@pytest.mark.parametrize("seconds", [-1, 0.02])
def test_deadline(seconds):
    workers = Workers()
    assert workers.supervise(deadline=time.monotonic() + seconds) == "timeout"
    assert workers.returned == [True, True]


def test_ticks_come_on_the_calling_thread_until_cancelled():
    workers, cancel, threads = Workers(), threading.Event(), []

    def tick():
        threads.append(threading.current_thread())
        cancel.set()

    assert workers.supervise(cancel=cancel, tick=tick) == "cancelled"
    assert threads == [threading.current_thread()]
    assert workers.returned == [True, True]


def test_a_failing_worker_stops_the_others_and_is_raised():
    workers = Workers()
    with pytest.raises(ZeroDivisionError):
        workers.supervise(lambda: 1 / 0)
    assert workers.returned == [True, True]


def test_an_interrupt_waits_for_the_workers():
    def interrupt():
        raise KeyboardInterrupt

    workers = Workers()
    with pytest.raises(KeyboardInterrupt):
        workers.supervise(tick=interrupt)
    assert workers.returned == [True, True]


def test_a_worker_process_keeps_the_work_on_its_own_thread(monkeypatch):
    monkeypatch.setattr(supervisor, "_watchdog", None)
    supervisor.work_on_this_thread()
    threads = []
    assert supervise([lambda: threads.append(threading.get_ident())], lambda: None) == "finished"
    assert threads == [threading.get_ident()]
    workers = Workers()
    assert supervise([workers.work], workers.stopped.set, deadline=time.monotonic()) == "timeout"
    workers = Workers()
    with pytest.raises(ZeroDivisionError):
        supervise([workers.work], workers.stopped.set, tick=lambda: 1 / 0)
    assert workers.returned == [True]
