"""The program that the worker runs: read a job, do it, write the answer.

A timer ends the process when a job has used its CPU time, even inside compiled code. A thread ends
it when the pipe of jobs closes, which the system does however the parent dies.
"""

import os
import pickle
import pkgutil
import queue
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, BinaryIO

from symbolic.terms import ChalkproofError, LimitError, UnsupportedError, limits

Job = tuple[str, tuple[Any, ...], float]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    incoming, answers = os.fdopen(_taken_over(0), "rb"), os.fdopen(_taken_over(1), "wb")
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    _prepare_limits()
    seed = pkgutil.resolve_name("sympy.core.random:seed")
    answer = pickle.dumps("ready")
    while True:
        answers.write(answer)
        answers.flush()
        job = jobs.get()
        seed(0)
        answer = _answer(*job)


def _taken_over(stream: int) -> int:
    """A private descriptor for a standard stream, which is left leading nowhere.

    A stray print must not reach the pipe of answers. On Windows, loading a compiled library can
    wait for ever while a thread is reading the standard input.
    """
    private = os.dup(stream)
    with open(os.devnull, "r+b", buffering=0) as nowhere:
        os.dup2(nowhere.fileno(), stream)
    return private


def _listen(incoming: BinaryIO, jobs: "queue.SimpleQueue[Job]") -> None:
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _answer(name: str, args: tuple[Any, ...], seconds: float) -> bytes:
    """Whether the job failed, and its result or error."""
    try:
        function = pkgutil.resolve_name(name)
        _end_after(seconds)
        return pickle.dumps((False, function(*args)))
    except ChalkproofError as error:
        return pickle.dumps((True, error))
    except MemoryError:
        return pickle.dumps((True, LimitError("SymPy ran out of memory")))
    except Exception as error:  # SymPy gives up with errors of every kind
        return pickle.dumps((True, UnsupportedError(f"SymPy failed with {error!r:.200}")))
    finally:
        _end_after(0)


def _end_after(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _prepare_limits() -> None:
    if sys.platform != "win32":
        import resource

        # A signal that the parent ignores or blocks stays so in its child.
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])
        # Refused where a lower cap is in force already, and on macOS.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.SYMPY_BYTES, limits.SYMPY_BYTES))


if __name__ == "__main__":
    main()
