"""Reading a user's file, within the limits and with errors that name the cause."""

import io
from pathlib import Path
from typing import IO

from symbolic.terms import limits
from symbolic.terms.errors import ChalkproofError, LimitError


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_within_limit(file, path)
    except OSError as error:
        raise ChalkproofError(f"{path}: {error.strerror}") from error


def read_within_limit(file: IO[bytes], path: Path) -> bytes:
    content = file.read(limits.FILE_BYTES + 1)  # a pipe has no size to ask for
    if len(content) > limits.FILE_BYTES:
        raise LimitError(f"{path}: the file is past the limit of {limits.FILE_BYTES:,} bytes")
    return content


def decoded(content: bytes, path: Path, encoding: str = "utf-8-sig", errors: str = "strict") -> str:
    r"""The text of the file at `path`, with plain line ends.

    >>> decoded(b"\xef\xbb\xbfa\r\n", Path("a.md"))
    'a\n'
    """
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding, errors).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise wrong_encoding(path, line, encoding) from error


def python_text(content: bytes, path: Path) -> str:
    """A Python file's text, in the encoding that it declares."""
    import tokenize  # for the sake of start-up

    try:
        encoding, _ = tokenize.detect_encoding(iter(content.splitlines(keepends=True)).__next__)
        return decoded(content, path, encoding)
    except (SyntaxError, LookupError) as error:
        raise ChalkproofError(f"{path}: {error}") from error


def wrong_encoding(path: Path, line: int, encoding: str) -> ChalkproofError:
    if encoding.startswith("utf-8"):
        return ChalkproofError(f"{path}:{line}: the file is not UTF-8; save it as UTF-8")
    return ChalkproofError(f"{path}:{line}: the file is not {encoding}, as it is declared to be")
