"""Where the command's words go: the terminal, a pipe, or a file that is whole or untouched."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

from symbolic.terms import ChalkproofError

FINE, REFUTED, UNUSABLE = 0, 1, 2

Thing = TypeVar("Thing")
_COLOURS = {
    r"\brefuted\b|(?m:(?<=\| ) *\^+$)": "bold red",
    r"\bproved\b": "green",
    r"\bagrees\b": "cyan",
    r"\bunchecked\b|\bwarning\b|\[slip\]": "yellow",
    r"\bhelp:": "bold",
}


def add_format(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument("--format", choices=formats, default=formats[0])


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="PATH", help="write here")


def add_repeated(parser: argparse.ArgumentParser, option: str, metavar: str, help: str) -> None:
    parser.add_argument(option, action="append", default=[], metavar=metavar, help=help)


def emit(
    text: str, format: str = "text", path: Path | None = None, inputs: Iterable[Path] = ()
) -> None:
    """Text for people follows the terminal's encoding; all else is UTF-8."""
    if path:
        write(path, text.encode("utf-8", "backslashreplace"), inputs)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if format == "text" else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    if format == "text" and _is_terminal(sys.stdout):
        _in_colour(text)
        return
    try:
        print(text, end="", flush=True)
    except OSError as error:  # Windows reports a closed pipe as an invalid argument
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def write(path: Path, content: bytes, inputs: Iterable[Path] = ()) -> None:
    if path.exists() and any(file.exists() and path.samefile(file) for file in inputs):
        raise ChalkproofError(f"{path} is an input, so it will not be overwritten")
    if path.exists() and not os.access(path, os.W_OK):  # replacing it would not ask
        raise ChalkproofError(f"cannot write {path}: it is read-only")
    if path.is_char_device() or path.is_fifo():
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".chalkproof-{os.getpid()}.part")
    with _signals_deferred():
        try:
            if not target.parent.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        except OSError as error:
            raise ChalkproofError(f"cannot write {path}: {error.strerror}") from error
        finally:
            if draft.exists():
                draft.unlink()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Ctrl-C and `kill` take effect after the block."""
    caught: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM)
    before = {stop: signal.signal(stop, lambda number, _: caught.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
        for number in caught:
            signal.raise_signal(number)


def complain(message: str) -> None:
    print(f"chalkproof: {message}", file=sys.stderr)


def with_progress(things: Iterable[Thing], total: int) -> Iterable[Thing]:
    return _under_a_bar(things, total) if total > 1 and _is_terminal(sys.stderr) else things


def _is_terminal(stream: TextIO | None) -> bool:
    """A stream is None if the process was started with it closed."""
    return stream is not None and stream.isatty()


def _under_a_bar(things: Iterable[Thing], total: int) -> Iterator[Thing]:
    from rich.console import Console
    from rich.progress import Progress

    # Without a refreshing thread, since workers may be forked while the bar is up.
    with Progress(console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        bar.console.show_cursor()  # Ctrl-C leaves no chance to bring it back
        task = bar.add_task("", total=total)
        for done, thing in enumerate(things, 1):
            yield thing
            bar.update(task, completed=done, refresh=done % (total // 200 + 1) == 0)


def _in_colour(text: str) -> None:
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    for pattern, style in _COLOURS.items():
        styled.highlight_regex(pattern, style)
    Console(soft_wrap=True).print(styled, end="")
