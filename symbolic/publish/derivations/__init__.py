"""A derivation in each format: one module a format, each with `render(derivation) -> str`."""

from importlib import import_module
from types import ModuleType

ENDINGS = {
    "text": "txt",
    "json": "json",
    "latex": "tex",
    "markdown": "md",
    "html": "html",
    "ipynb": "ipynb",
}


def writer(format: str) -> ModuleType:
    """Loaded on need, since some are slow to import."""
    return import_module(f"{__name__}.{format}")
