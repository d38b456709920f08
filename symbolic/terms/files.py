"""Reading a user's file, within the limits and with errors that name the cause."""

import io
from pathlib import Path

from symbolic.terms import limits
from symbolic.terms.errors import ChalkproofError, LimitError


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:  # a pipe has no size to ask for
            content = file.read(limits.FILE_BYTES + 1)
        if len(content) > limits.FILE_BYTES:
            raise LimitError(f"{path}: the file is past the limit of {limits.FILE_BYTES:,} bytes")
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ChalkproofError(f"{path}:{line}: the file is not UTF-8; save it as UTF-8") from error
    except OSError as error:
        raise ChalkproofError(f"{path}: {error.strerror}") from error
