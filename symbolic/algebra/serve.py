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
from typing import Any

from symbolic.terms import ChalkproofError, LimitError, UnsupportedError, limits

Job = tuple[str, tuple[Any, ...], float]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the pipe
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    _cap_memory()
    seed = pkgutil.resolve_name("sympy.core.random:seed")
    answer = pickle.dumps("ready")
    while True:
        answers.write(answer)
        answers.flush()
        job = jobs.get()
        seed(0)
        answer = _answer(*job)


def _listen(jobs: "queue.SimpleQueue[Job]") -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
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


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        # Refused where a lower cap is in force already, and on macOS.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.SYMPY_BYTES, limits.SYMPY_BYTES))


if __name__ == "__main__":
    main()
