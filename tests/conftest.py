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
