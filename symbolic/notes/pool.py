"""One job a file, on several cores. A worker that dies or hangs costs one step of its job.

A job is repeatable, so a new worker does it again and leaves out the step that was fatal.
`ProcessPoolExecutor` cannot serve: it does not say which job killed a worker, nor stop a hung one.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, nullcontext, suppress
from ctypes import c_double, c_long
from itertools import count
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from symbolic.notes.looking import Gate
from symbolic.terms import limits

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize  # that can be waited on at once
_MOST_DEATHS = 3  # in one job, after which the cause is hardly one of its steps


def usable_cores() -> int:
    """The cores that this process may run on, which in a container are fewer than the machine's."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_order(
    work: Callable[[Job, Gate], Result],
    jobs: Sequence[Job],
    workers: int,
    lost: Callable[[Job], Result],
    watch: Callable[[float], object],
) -> Iterator[Result]:
    """The result of each job; `lost` stands in for that of a job that cannot be finished.

    `work` asks its gate before each step. `watch` is told from time to time how many jobs are done.
    """
    waiting = list(enumerate(jobs))[::-1]
    pool = [_Worker(work, lost) for _ in jobs[: min(workers, _MOST_WORKERS)]]
    results: dict[int, Result] = {}
    try:
        for number in range(len(jobs)):
            while number not in results:
                for worker in pool:
                    if worker.task is None and waiting:
                        worker.take(waiting.pop())
                busy = [worker for worker in pool if worker.task]
                wait([worker.pipe for worker in busy], timeout=0.2)
                for worker in busy:
                    results |= worker.finished()
                watch(number + len(results) + sum(w.share.value for w in pool if w.task))
            yield results.pop(number)
    finally:
        for worker in pool:
            worker.stop()


class _Worker(Generic[Job, Result]):
    def __init__(self, work: Callable[[Job, Gate], Result], lost: Callable[[Job], Result]) -> None:
        self.task: tuple[int, Job] | None = None
        self._work, self._lost = work, lost
        self._step = multiprocessing.RawValue(c_long)  # from 1, as the process counts them
        self.share = multiprocessing.RawValue(c_double)  # of its job, that is done
        self._start()

    def take(self, task: tuple[int, Job], fatal: tuple[int, ...] = ()) -> None:
        self.task, self._fatal = task, fatal
        self._step.value = self.share.value = 0
        self._seen = 0, time.monotonic(), 0.0  # a step, when last seen, and for how long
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
        arguments = self._work, theirs, self._step, self.share
        self._process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
        with _no_imports_from_here():
            self._process.start()
        theirs.close()

    def _is_stuck(self) -> bool:
        step, now = self._step.value, time.monotonic()
        seen, then, waited = self._seen
        # A long gap between two looks means that we were suspended too.
        waited = waited + min(now - then, 1) if step == seen else 0
        self._seen = step, now, waited
        return step > 0 and waited > limits.LINK_SECONDS


@contextmanager
def _no_imports_from_here() -> Iterator[None]:
    """Start processes that do not look for modules in the current folder, where the notes are.

    A spawned Python puts that folder first on its path, and would run a signal.py that lay there.
    Under -E, with which pipx runs commands, it ignores the variable, and so is started elsewhere.
    """
    before, name = os.environ.get("PYTHONSAFEPATH"), "PYTHONSAFEPATH"
    os.environ[name] = "1"
    try:
        with chdir(sys.base_prefix) if sys.flags.ignore_environment else nullcontext():
            yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before


def _serve(work: Callable[[Job, Gate], Result], pipe: Any, step: c_long, share: c_double) -> None:
    _follow_parent()
    with suppress(EOFError, OSError):
        while True:
            job, fatal = pipe.recv()
            pipe.send(work(job, _gate(step, share, fatal)))


def _gate(step: c_long, share: c_double, fatal: tuple[int, ...]) -> Gate:
    numbers = count(1)

    def may_go_on(done: float) -> bool:
        step.value, share.value = next(numbers), done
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
