import logging
import shutil
import subprocess
from typing import NamedTuple

import pytest

from symbolic.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def chalkproof(capsys):
    """The command, run in this process."""
    return lambda *arguments: Run(main([*map(str, arguments)]), *capsys.readouterr())


@pytest.fixture
def pdflatex():
    """Compiles a file twice, for its references, and returns the log."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")

    def compile(path):
        command = [
            "pdflatex",
            "-interaction=nonstopmode",
            "-halt-on-error",
            "-no-shell-escape",
            path.name,
        ]
        for _ in range(2):
            done = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
            assert done.returncode == 0, done.stdout[-2000:]
        return done.stdout

    return compile


@pytest.fixture(autouse=True)
def faults(caplog):
    """The faults logged so far. A test that causes one on purpose clears them."""
    caplog.set_level(logging.DEBUG, logger="symbolic")
    records = []
    handler = logging.Handler()
    handler.emit = records.append
    logging.getLogger("symbolic").addHandler(handler)
    yield records
    logging.getLogger("symbolic").removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))
