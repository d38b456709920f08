"""Answering a file of JSON lines, where a bad line costs only its own answer."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from symbolic.cli.output import complain
from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_text

# What JSON makes of \beta, \frac, \rho or \times with a single backslash.
_EATEN_COMMAND = re.compile(r"[\b\f]|[\r\t][a-z]{2}")
_SYNONYMS = {
    "assume": ("assumptions", "assumption", "assuming"),
    "let": ("lets", "definitions", "definition", "define", "defs"),
}


class Request:
    """One line. A field that is not what it should be is complained of, and raises an error."""

    def __init__(self, place: str, line: str) -> None:
        self.place = place
        self.fields: dict[str, Any] = {}
        self.fault = "the line is not a JSON object"
        try:
            if isinstance(fields := json.loads(line), dict):
                self.fields, self.fault = fields, ""
        except (ValueError, RecursionError) as error:
            self.fault += f": {getattr(error, 'msg', 'it is too large')}"
        self.id = self.fields.get("id")

    def text(self, name: str) -> str:
        if not isinstance(value := self._field(name), str):
            self._refuse(f'"{name}" must be a string')
        return value

    def texts(self, name: str, *, required: bool = False) -> list[str]:
        if (value := self._field(name)) is None and not required:
            return []
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in values):
            self._refuse(f'"{name}" must be a list of strings')
        return values if required else [*filter(None, values)]

    def _field(self, name: str) -> Any:
        if self.fault:
            self._refuse(self.fault)
        if name not in self.fields and (key := self._mistaken_for(name)):
            self._refuse(f'"{key}" is not read; the key is "{name}"')
        value = self.fields.get(name)
        texts = value if isinstance(value, list) else [value]
        if any(isinstance(text, str) and _EATEN_COMMAND.search(text) for text in texts):
            self._refuse(f'in "{name}", each backslash of LaTeX must be doubled')
        return value

    def _mistaken_for(self, name: str) -> str | None:
        """Other keys are the user's own, but to pass over "assumptions" would change a verdict."""
        keys = {key.lower(): key for key in self.fields if self.fields[key]}
        near = get_close_matches(name, keys, cutoff=0.86)  # so that "left" is not "let"
        return next((keys[key] for key in (*near, *_SYNONYMS.get(name, ())) if key in keys), None)

    def _refuse(self, cause: str) -> NoReturn:
        complain(f"{self.place}: {cause}")
        raise ChalkproofError(f"{self.place}: {cause}")


def requests(path: Path) -> Iterator[Request]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield Request(f"{path}:{number}", line)
