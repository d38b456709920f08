"""Finding a derivation: by its name in the library, or by the path of an author's Python file.

A module has a function `derive()` that returns a Derivation; a file may instead leave one in a
variable.
"""

import pkgutil
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import derivations
from symbolic.derive.derivation import Derivation
from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_text


def names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(derivations.__path__)]


def namespace(name: str) -> dict[str, Any]:
    if name.lower().endswith(".py"):
        read_text(Path(name))  # for its plain word on a file that is missing or not UTF-8
        sys.path.append(str(Path(name).parent.absolute()))  # it may import its neighbours
        return runpy.run_path(name)
    if name.replace("_", "-") not in names():
        raise ChalkproofError(f"no derivation is called {name}; there are: {', '.join(names())}")
    return vars(import_module(f"derivations.{name.replace('-', '_')}"))


def summary(name: str) -> str:
    return str(namespace(name)["__doc__"]).partition("\n")[0]


def load(name: str) -> Derivation:
    return recipe(name)[0]()


def recipe(name: str) -> tuple[Callable[..., Derivation], Callable[..., dict[str, Any]] | None]:
    """How to derive it, and how to draw other numbers for it, if it has numbers to vary."""
    with _authors_code(name):
        found = namespace(name)

    def derive(**numbers: Any) -> Derivation:
        with _authors_code(name):
            made = [found["derive"](**numbers)] if "derive" in found else [*found.values()]
        for value in reversed(made):
            if isinstance(value, Derivation):
                return value
        raise ChalkproofError(f"{name} has no derive() that returns a Derivation, and holds none")

    return derive, found.get("vary")


@contextmanager
def _authors_code(name: str) -> Iterator[None]:
    """What it prints stays out of our output, and its errors name the line of the author's file."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if Path(frame.filename) == Path(name)]
        place = f"{name}:{lines[-1]}: " if lines else ""
        if isinstance(error, ChalkproofError):
            error.args = (f"{place}{error}",)
            raise
        raise ChalkproofError(f"{place}{type(error).__name__}: {error}") from error
