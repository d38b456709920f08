import subprocess
import sys


def test_notes_are_collected_only_when_asked_for(tmp_path):
    (tmp_path / "right.md").write_text("$(a + b)^2 = a^2 + 2ab + b^2$")
    (tmp_path / "wrong.md").write_text("$(a + b)^2 = a^2 + ab + b^2$")
    (tmp_path / "_build").mkdir()
    (tmp_path / "_build/wrong.md").write_text("$1 + 1 = 3$")
    (tmp_path / "plain.py").touch()

    def pytest(*options):
        command = [sys.executable, "-m", "pytest", "-q", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    assert "no tests ran" in pytest()
    assert "1 failed, 1 passed" in pytest("--chalkproof")
