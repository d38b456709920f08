"""Finding a derivation: by its name in the library, or by the path of an author's Python file.

A module has a function `derive()` that returns a Derivation; a file may instead leave one in a
variable.
"""

import pkgutil
import runpy
import sys
import traceback
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import derivations
from symbolic.derive.derivation import Derivation
from symbolic.terms import ChalkproofError


def names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(derivations.__path__)]


def namespace(name: str) -> dict[str, Any]:
    if name.endswith(".py"):
        with redirect_stdout(sys.stderr):
            return runpy.run_path(name)
    if name.replace("_", "-") not in names():
        raise ChalkproofError(f"no derivation is called {name}; there are: {', '.join(names())}")
    return vars(import_module(f"derivations.{name.replace('-', '_')}"))


def summary(name: str) -> str:
    return str(namespace(name)["__doc__"]).partition("\n")[0]


def load(name: str) -> Derivation:
    """Errors name the line of the author's file at which they arose."""
    try:
        found = namespace(name)
        with redirect_stdout(sys.stderr):
            made = [found["derive"]()] if "derive" in found else found.values()
    except Exception as error:
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename) == Path(name)
        ]
        place = f"{name}:{frames[-1].lineno}: " if frames else ""
        if isinstance(error, ChalkproofError):
            error.args = (f"{place}{error}",)
            raise
        raise ChalkproofError(f"{place}{type(error).__name__}: {error}") from error
    for value in reversed([*made]):
        if isinstance(value, Derivation):
            return value
    raise ChalkproofError(f"{name} has no derive() that returns a Derivation, and holds none")
