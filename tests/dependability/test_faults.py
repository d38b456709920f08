"""Interruptions, deaths, threads and closed pipes."""

import json
import os
import select
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import flint
import mpmath
import pytest

from symbolic import evaluate, fit, mark, verify

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/coin.md"
SLIP = "We expand $(a + b)^2 = a^2 + ab + b^2$ as usual.\n"
# The command after a `stand_in` is run, with Ctrl-C as a terminal would leave it.
COMMAND = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
{stand_in}
from symbolic.cli import main
sys.exit(main())
"""


def test_nothing_is_imported_before_ctrl_c_is_dealt_with(start):
    script = "import signal, sys; a = {*sys.modules}; import symbolic.cli\n"
    script += "print(*{*sys.modules} - a)"
    process = start("-S", "-c", script, environment={"PYTHONPATH": str(ROOT)})
    assert {*process.communicate()[0].split()} == {b"symbolic", b"symbolic.cli", b"atexit", b"gc"}


def test_ctrl_c_stops_compiled_code_at_once(start):
    stand_in = (
        "import flint, symbolic.numeric\n"
        "def digits(*_, **__): print(flush=True); flint.fmpz(3**4000 + 2).factor()\n"
        "symbolic.numeric.digits = digits"
    )
    process = start("-c", COMMAND.format(stand_in=stand_in), "eval", "1")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == -signal.SIGINT


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["to the parent", "to all"])
def test_ctrl_c_leaves_no_worker(start, tmp_path, send):
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text(SLIP)
    stand_in = (
        "import multiprocessing, symbolic.notes.judging.chains as chains\n"
        "multiprocessing.set_start_method('fork')\n"
        "chains.judged = lambda *_, **__: (os.write(1, b'.'), signal.pause())"
    )
    process = start("-c", COMMAND.format(stand_in=stand_in), "check", "a.md", "b.md", "-j2")
    assert process.stdout.read(2) == b".."  # both workers are at work
    send(process.pid, signal.SIGINT)
    # The workers share these pipes, which therefore end only when all have gone.
    assert process.communicate(timeout=60) == (b"", b"")


def test_ctrl_c_while_writing_leaves_a_whole_file_and_no_draft(start, tmp_path):
    stand_in = (
        "import pathlib\n"
        "write = pathlib.Path.write_bytes\n"
        "pathlib.Path.write_bytes = lambda *a: (write(*a), os.kill(os.getpid(), signal.SIGINT))"
    )
    process = start("-c", COMMAND.format(stand_in=stand_in), "check", os.devnull, "-o", "out")
    assert process.wait() == -signal.SIGINT
    assert [file.read_text()[-10:] for file in tmp_path.iterdir()] == ["unchecked\n"]


def test_a_full_disk_leaves_the_old_file(start, tmp_path):
    (tmp_path / "out").write_text("old")
    stand_in = (
        "import resource; sys.dont_write_bytecode = True\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))"
    )
    process = start(
        "-c", COMMAND.format(stand_in=stand_in), "check", "-j1", os.devnull, "-o", "out"
    )
    assert process.communicate()[1].startswith(b"chalkproof: cannot write out")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


DERIVATION = """
from symbolic import Derivation
d = Derivation("A square").start("(x + 1)^2").step("=", "x^2 + 2x + 1", "expand")
"""
INPUTS = {
    "main.tex": r"\documentclass{book}\usepackage{own}\begin{document}\input{one}\end{document}",
    "one.tex": SLIP,
    "own.sty": r"\def\a{b}",
    "page.md": SLIP,
    "_config.yml": "title: Notes",
    "chalkproof.toml": "log_base = 2",
    "batch.jsonl": '{"lines": ["x"]}',
    "mine-key.py": DERIVATION,
}


@pytest.mark.parametrize(
    "call",
    [
        "check main.tex -o own.sty",
        "check one.tex -o main.tex",
        "check page.md -o _config.yml",
        "check page.md -o chalkproof.toml",
        "check page.md -o link",
        "mark page.md -o page.md",
        "mark page.md -o chalkproof.toml",
        "mark --batch batch.jsonl -o batch.jsonl",
        "mark page.md --worksheet mine-key.py --question 1 -o mine-key.py",
        "derive mine-key.py -o mine-key.py",
        "worksheet mine-key.py -o mine.py",
    ],
)
def test_output_never_replaces_anything_that_was_read(chalkproof, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text)
    Path("link").symlink_to("page.md")
    status, _, err = chalkproof(*call.split())
    assert (status, "is an input" in err) == (2, True)
    assert {name: Path(name).read_text() for name in INPUTS} == INPUTS


def test_a_closed_pipe_ends_the_command_quietly(start):
    process = start("-m", "symbolic", "verify", "1 = 1")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_closed_pipe_is_known_by_the_error_that_windows_gives(start):
    stand_in = "def write(_): raise OSError(22, 'Invalid argument')\nsys.stdout.write = write"
    process = start("-c", COMMAND.format(stand_in=stand_in), "eval", "1")
    assert (process.communicate()[1], process.wait()) == (b"", 141)


def test_a_read_only_file_is_not_replaced(chalkproof, tmp_path, monkeypatch):
    (tmp_path / "out").write_text("old")
    monkeypatch.setattr("os.access", lambda *_: False)  # the superuser may write anything
    assert "read-only" in chalkproof("check", os.devnull, "-o", tmp_path / "out").err
    assert (tmp_path / "out").read_text() == "old"


def test_a_fault_of_our_own_is_not_taken_for_a_refutation(faults, chalkproof, monkeypatch):
    monkeypatch.setattr("symbolic.numeric.digits", lambda *_, **__: [][0])
    status, _, err = chalkproof("eval", "1")
    assert (status, "IndexError" in err) == (2, True)
    faults.clear()


def test_threads_get_the_answers_of_one_and_precision_is_left_as_found():
    calls = [
        lambda: evaluate(r"\int_0^1 e^{-x^2} dx", digits=60),
        lambda: evaluate(r"\pi", digits=500),
        lambda: str(verify(r"\sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6}")),
        lambda: str(verify(r"\log(1 + x) \le x")),
        lambda: str(verify(r"\sin 2x = 2 \sin x")),
        lambda: str(verify(r"\sqrt{-1 - x^2} = 1")),
        lambda: list(fit.maxent([[1], [2], [3]], [2.5], digits=200).theta),
        lambda: mark(["x^2 = 2", r"x = \sqrt{2}"]).marks[1].note,
    ]
    alone = [call() for call in calls]
    interval = sys.getswitchinterval()
    with mpmath.workprec(11), flint.ctx.workprec(13), ThreadPoolExecutor(4) as pool:
        sys.setswitchinterval(1e-5)
        try:
            assert list(pool.map(lambda call: call(), calls * 3)) == alone * 3
        finally:
            sys.setswitchinterval(interval)
        assert (mpmath.mp.prec, flint.ctx.prec) == (11, 13)


def test_the_hash_seed_changes_no_finding(start):
    call = ("-m", "symbolic", "check", EXAMPLE, "--format=json")
    runs = [start(*call, environment={"PYTHONHASHSEED": seed}) for seed in "12"]
    first, second = (json.loads(run.communicate()[0]) for run in runs)
    assert first == second


@pytest.mark.parametrize("files", [1, 3])
def test_a_terminal_gets_a_progress_bar(start, tmp_path, files):
    import pty

    for number in range(files):
        (tmp_path / f"{number}.md").write_text("So $1 + 1 = 2$. " * 3)
    screen, terminal = pty.openpty()
    process = start("-m", "symbolic", "check", ".", stderr=terminal, environment={"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as reader, suppress(OSError):  # Linux's end of file
        while select.select([reader], [], [], 60)[0] and (piece := reader.read(4096)):
            shown += piece
    assert b"100%" in shown
    assert f"\n{3 * files} proved".encode() in process.communicate()[0]


def test_a_real_kernel_verifies_with_sympy_and_checks_on_several_cores(tmp_path):
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    (tmp_path / "a.md").write_text(SLIP)
    (tmp_path / "b.md").write_text(SLIP)
    code = f"""
import symbolic, symbolic.backends.algebra
assert symbolic.verify("x + x = 2x").status == "proved"
assert symbolic.backends.algebra.run("builtins:abs", -1) == 1
print(len(symbolic.check({str(tmp_path)!r}, workers=2).refuted))
"""
    (cell,) = NotebookClient(new_notebook(cells=[new_code_cell(code)])).execute().cells
    assert [output.text for output in cell.outputs] == ["2\n"]
