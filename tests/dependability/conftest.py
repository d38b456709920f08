import os
import subprocess
import sys

import pytest


@pytest.fixture
def start(tmp_path):
    """Python as a process of its own, in a new session and an empty folder."""
    started = []

    def start(*arguments, environment=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        started.append(
            subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                cwd=tmp_path,
                env=os.environ | (environment or {}),
                start_new_session=True,
                **options,
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
