"""One job a file, on several cores. A worker that dies costs only the file that killed it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_order(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int, lost: Callable[[Job], Result]
) -> Iterator[Result]:
    """The result of each job; `lost` stands in for that of a job whose worker dies."""
    done, suspect = 0, False
    while done < len(jobs):
        # After a death, the next job runs alone to show whether it was the cause.
        batch = jobs[done : done + 1] if suspect else jobs[done:]
        try:
            for result in _pooled(work, batch, workers):
                done += 1
                yield result
            suspect = False
        except BrokenProcessPool:
            if suspect:
                done += 1
                yield lost(batch[0])
            suspect = not suspect


def _pooled(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(min(workers, len(jobs)), initializer=_follow_parent)
    try:
        for future in [pool.submit(work, job) for job in jobs]:
            yield future.result()
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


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
