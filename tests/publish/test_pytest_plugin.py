import subprocess
import sys


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_notes_are_collected_only_when_asked_for(tmp_path):
    (tmp_path / "right.md").write_text("$(a + b)^2 = a^2 + 2ab + b^2$")
    (tmp_path / "wrong.md").write_text("$(a + b)^2 = a^2 + ab + b^2$")
    (tmp_path / "_build").mkdir()
    (tmp_path / "_build/wrong.md").write_text("$1 + 1 = 3$")
    (tmp_path / "plain.py").touch()

    assert "no tests ran" in run_pytest(tmp_path)
    assert "1 failed, 1 passed" in run_pytest(tmp_path, "--chalkproof")


LOOK = """
from symbolic.notes import doubts
from symbolic.notes.suspicion import Kind, Suspicion

ODD = Kind("odd", "")
doubts.LOOKS = [lambda memory: [Suspicion(ODD, "it is odd", memory.passages[0], (0, 1))]]
"""


def test_a_doubt_warns_and_fails_only_if_strict(tmp_path):
    (tmp_path / "a.md").write_text("$y := x$")
    (tmp_path / "conftest.py").write_text(LOOK)
    lenient = run_pytest(tmp_path, "--chalkproof")
    assert "1 passed, 1 warning" in lenient
    assert "it is odd [odd]" in lenient
    assert "1 failed" in run_pytest(tmp_path, "--chalkproof-strict")
