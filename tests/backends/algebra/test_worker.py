import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from symbolic.backends import algebra
from symbolic.terms import LimitError, Number, Symbol, UnsupportedError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")
x = Symbol("x")


def test_a_job_past_its_time_costs_only_itself():
    with pytest.raises(algebra.TimeLimitError):
        algebra.run("builtins:pow", 7, 10**9, seconds=0.1)
    assert algebra.compute(x + x) == 2 * x


def test_a_job_that_ends_the_worker_costs_only_itself():
    with pytest.raises(UnsupportedError, match="status 3"):
        algebra.run("os:_exit", 3)
    assert algebra.compute(x + x) == 2 * x


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped():
    with pytest.raises(LimitError, match="memory"):
        algebra.run("builtins:bytearray", 3 * 10**9)


def test_a_job_cannot_touch_the_pipes():
    assert algebra.run("os:read", 0, 1) == b""
    assert algebra.run("os:write", 1, b"noise") == 5
    assert algebra.compute(x + x) == 2 * x


def test_each_thread_gets_its_own_answer():
    with ThreadPoolExecutor(4) as pool:
        squares = list(pool.map(lambda n: algebra.compute(Number(n) ** 2), range(20)))
    assert squares == [Number(n * n) for n in range(20)]


@posix
def test_a_script_without_a_main_guard_may_fork_and_shadows_nothing(tmp_path):
    (tmp_path / "sympy.py").write_text("raise SystemExit('imported from the current folder')")
    (tmp_path / "script.py").write_text(
        "import os, sys\n"
        "from symbolic.backends.algebra import run\n"
        "worker = run('os:getpid')\n"
        "if os.fork() == 0:\n"
        "    sys.exit(run('os:getpid') == worker)\n"
        "print(os.wait()[1], run('os:getpid') == worker, 'sympy' in sys.modules)\n"
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert (done.stdout, done.stderr) == (b"0 True False\n", b"")


@posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_busy_worker_ends_with_its_parent(ending, tmp_path):
    # The worker holds a named pipe open, so the pipe's end is the worker's.
    lifeline = tmp_path / "lifeline"
    os.mkfifo(lifeline)
    job = f"import time; pipe = open({str(lifeline)!r}, 'w'); time.sleep(600)"
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from symbolic.backends.algebra import run; run('timeit:timeit', {job!r}, seconds=600)"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as parent, lifeline.open() as pipe:
        parent.send_signal(getattr(signal, ending))
        assert pipe.read() == ""
