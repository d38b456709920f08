"""One job a file, on several cores. A worker that dies or hangs costs one step of its job.

A job is repeatable, so a new worker does it again and leaves out the step that was fatal.
`ProcessPoolExecutor` cannot serve: it does not say which job killed a worker, nor stop a hung one.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from ctypes import c_long
from itertools import count
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from symbolic.terms import limits

Job = TypeVar("Job")
Result = TypeVar("Result")
Gate = Callable[[], bool]  # called before each step; false if that step is to be left out
_MOST_DEATHS = 3  # in one job, after which the cause is hardly one of its steps


def in_order(
    work: Callable[[Job, Gate], Result],
    jobs: Sequence[Job],
    workers: int,
    lost: Callable[[Job], Result],
) -> Iterator[Result]:
    """The result of each job; `lost` stands in for that of a job that cannot be finished."""
    waiting = list(enumerate(jobs))[::-1]
    pool = [_Worker(work, lost) for _ in jobs[:workers]]
    results: dict[int, Result] = {}
    try:
        for number in range(len(jobs)):
            while number not in results:
                for worker in pool:
                    if worker.task is None and waiting:
                        worker.take(waiting.pop())
                busy = [worker for worker in pool if worker.task]
                wait([worker.pipe for worker in busy], timeout=1)
                for worker in busy:
                    results |= worker.finished()
            yield results.pop(number)
    finally:
        for worker in pool:
            worker.stop()


class _Worker(Generic[Job, Result]):
    def __init__(self, work: Callable[[Job, Gate], Result], lost: Callable[[Job], Result]) -> None:
        self.task: tuple[int, Job] | None = None
        self._work, self._lost = work, lost
        self._step = multiprocessing.RawValue(c_long)  # from 1, as the process counts them
        self._start()

    def take(self, task: tuple[int, Job], fatal: tuple[int, ...] = ()) -> None:
        self.task, self._fatal = task, fatal
        self._step.value, self._seen = 0, (0, time.monotonic())
        with suppress(OSError):  # a death shows when the pipe is read
            self.pipe.send((task[1], fatal))

    def finished(self) -> dict[int, Result]:
        """The result under its job's number, if there is one by now."""
        assert self.task
        number, job = task = self.task
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                result, self.task = self.pipe.recv(), None
                return {number: result}
            if self._process.is_alive() and not self._is_stuck():
                return {}
        self.stop()
        self._start()
        if len(self._fatal) < _MOST_DEATHS:
            self.take(task, (*self._fatal, self._step.value))
            return {}
        self.task = None
        return {number: self._lost(job)}

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        arguments = self._work, theirs, self._step
        self._process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def _is_stuck(self) -> bool:
        step, now = self._step.value, time.monotonic()
        if step != self._seen[0]:
            self._seen = step, now
        return step > 0 and now - self._seen[1] > limits.LINK_SECONDS


def _serve(work: Callable[[Job, Gate], Result], pipe: Any, step: c_long) -> None:
    _follow_parent()
    with suppress(EOFError, OSError):
        while True:
            job, fatal = pipe.recv()
            pipe.send(work(job, _gate(step, fatal)))


def _gate(step: c_long, fatal: tuple[int, ...]) -> Gate:
    numbers = count(1)

    def may_go_on() -> bool:
        step.value = next(numbers)
        return step.value not in fatal

    return may_go_on


def _follow_parent() -> None:
    """End quietly at Ctrl-C, and never outlive the parent."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
