"""The process in which SymPy runs, seen from outside.

SymPy can run for ever and cannot be interrupted safely, so it lives in a child process that is
started on first need and replaced when it dies. The child is a plain subprocess on two pipes:
unlike `multiprocessing`, it never imports the caller's script.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from symbolic.terms import LimitError, UnsupportedError, limits

# The child counts its own CPU time, which a busy machine does not inflate. The wall clock is only a
# backstop, except on Windows, which has no such timer.
_PATIENCE = 1 if sys.platform == "win32" else 20
_START_SECONDS = 120


class TimeLimitError(LimitError):
    """SymPy was stopped before it had an answer."""


class Worker:
    """Runs one job at a time, for any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def run(self, function: str, *args: object, seconds: float = limits.SYMPY_SECONDS) -> Any:
        """The result of the function named "module:function", within `seconds` of CPU time."""
        with self._lock:
            try:
                if self.process is None or self.process.poll() is not None:
                    self.stop()
                    self.process = _start()
                    _exchange(self.process, None, _START_SECONDS)
                job = (function, args, seconds)
                failed, result = _exchange(self.process, job, seconds * _PATIENCE)
            except BaseException:  # Ctrl-C too: an answer left in the pipe would meet the next job
                self.stop()
                raise
        if failed:
            raise result
        return result

    def stop(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            with process:
                process.kill()

    def disown(self) -> None:
        """After a fork, leave the parent its worker; one of our own starts on first need."""
        self._lock = threading.Lock()
        if self.process is not None:
            self.process.poll()  # finds that it is not our child, so `stop` sends no signal
        self.stop()


def _start() -> "subprocess.Popen[bytes]":
    root = str(Path(__file__).absolute().parents[3])
    inherited = filter(os.path.isabs, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    settings = {
        "PYTHONPATH": os.pathsep.join([root, *inherited]),
        "PYTHONHASHSEED": "0",  # SymPy's answers depend on the order of sets
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.serve"],  # -P: nothing from this folder
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings,
    )


def _exchange(process: "subprocess.Popen[bytes]", job: object, wall_seconds: float) -> Any:
    """Send a job, if there is one, and wait for the next message."""
    assert process.stdin and process.stdout
    late = threading.Event()

    def give_up() -> None:
        late.set()
        process.kill()

    backstop = threading.Timer(wall_seconds, give_up)
    backstop.daemon = True
    backstop.start()
    try:
        # Buffers last for one message, so that a fork never copies half of one into a live file.
        if job is not None:
            with open(process.stdin.fileno(), "wb", closefd=False) as jobs:
                jobs.write(pickle.dumps(job))
        with open(process.stdout.fileno(), "rb", closefd=False) as answers:
            return pickle.load(answers)
    except (EOFError, OSError, pickle.UnpicklingError):
        status = process.wait()
        if late.is_set() or (sys.platform != "win32" and status == -signal.SIGPROF):
            raise TimeLimitError("SymPy was stopped at its time limit") from None
        raise UnsupportedError(f"the SymPy process ended with status {status}") from None
    finally:
        backstop.cancel()
        backstop.join()  # a fork is safe only with no other thread


SHARED = Worker()
atexit.register(SHARED.stop)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=SHARED.disown)
