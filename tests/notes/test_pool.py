import multiprocessing
import os
import subprocess
import sys
import threading

import pytest
from support.notes import write

from symbolic.notes.judging import chains
from symbolic.notes.pool import in_order
from symbolic.notes.report import check

COMMAND = """
import multiprocessing, sys
sys.path[:0] = {path!r}
from symbolic.cli import main
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    sys.exit(main())
"""


def steps(job, gate):
    """Each letter is a step: d dies and h hangs. A job that opens with ! dies before any."""
    done = ""
    for letter in job:
        if letter == "!" or ((may_go_on := gate(0.5)) and letter == "d"):
            os._exit(1)
        if may_go_on and letter == "h":
            threading.Event().wait()
        done += letter if may_go_on else "-"
    return done


def results(*jobs):
    found = list(in_order(steps, jobs, 2, lambda job: "lost", lambda done: None))
    assert not multiprocessing.active_children()
    return found


def test_a_worker_that_dies_costs_one_step():
    assert results("ab", "adbd", "c", "d") == ["ab", "a-b-", "c", "-"]


def test_a_worker_that_hangs_costs_one_step(monkeypatch):
    monkeypatch.setattr("symbolic.terms.limits.LINK_SECONDS", 2)
    assert results("ahb", "c") == ["a-b", "c"]


def test_a_job_that_keeps_killing_workers_is_given_up():
    assert results("a", "!", "dddd", "b") == ["a", "lost", "lost", "b"]


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="workers inherit a mock")
def test_a_link_that_kills_its_worker_is_the_only_one_unchecked(tmp_path, monkeypatch):
    judged = chains.judged

    def fatal(trial, **options):
        return os._exit(1) if "7" in trial.link.passage.text() else judged(trial, **options)

    monkeypatch.setattr(chains, "judged", fatal)
    (tmp_path / "a.md").write_text("So $1 + 1 = 2$, $3 + 4 = 7$ and $2 + 2 = 5$.")
    report = check(tmp_path, workers=2)
    assert [found.verdict for found in report] == ["proved", "unchecked", "refuted"]
    assert ([found.cut_short for found in report], report.errors) == ([0, 1, 0], [])


@pytest.mark.skipif(sys.platform == "win32", reason="has no /dev/stdin")
def test_standard_input_is_checked_whatever_the_number_of_workers():
    call = [sys.executable, "-m", "symbolic", "check", "-j2", "/dev/stdin"]
    assert subprocess.run(call, input=b"So $1 + 1 = 3$.", capture_output=True).returncode == 1


@pytest.mark.parametrize(
    ("method", "flags"), [("spawn", []), ("forkserver", []), ("spawn", ["-E"])], ids=str
)
def test_no_worker_runs_a_module_that_lies_among_the_notes(tmp_path, method, flags):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"there is no {method} here")
    notes = write(tmp_path / "notes", {"a.md": "$1 + 1 = 3$", "signal.py": "open('ran', 'w')"})
    (tmp_path / "command.py").write_text(COMMAND.format(path=sys.path, method=method))
    call = [sys.executable, *flags, tmp_path / "command.py", "check", "-j2", "a.md"]
    assert subprocess.run(call, cwd=notes, capture_output=True).returncode == 1
    assert not (notes / "ran").exists()


def test_nor_does_the_command_as_a_module(tmp_path):
    write(tmp_path, {"a.md": "$1 + 1 = 3$", "argparse.py": "open('ran', 'w')"})
    call = [sys.executable, "-m", "symbolic", "check", "a.md"]
    assert subprocess.run(call, cwd=tmp_path, capture_output=True).returncode == 1
    assert not (tmp_path / "ran").exists()
