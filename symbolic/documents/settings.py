"""A project's settings, from `chalkproof.toml` or `[tool.chalkproof]` in `pyproject.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_text

TABLES = {"chalkproof.toml": (), "pyproject.toml": ("tool", "chalkproof")}


class Settings(NamedTuple):
    macros: str = ""  # LaTeX definitions
    log_base: str | None = None
    exclude: tuple[str, ...] = ()  # patterns of paths under `project`
    project: Path = Path()  # nothing outside it is input
    file: Path | None = None  # that they were read from
    doubts: tuple[tuple[str, bool], ...] = ()  # kinds that are switched on or off
    strict: bool = False  # a doubt fails the check


def load_settings(path: Path) -> Settings:
    """The settings nearest above `path`; without any, the project is its repository or folder."""
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    for project in (folder, *folder.parents):
        for name in TABLES:
            file = project / name
            if file.is_file() and (settings := parse_settings(read_text(file), file)):
                return settings
        if (project / ".git").exists():
            return Settings(project=project)
    here = Path.cwd()
    return Settings(project=here if folder.is_relative_to(here) and here.parents else folder)


def parse_settings(text: str, file: Path) -> Settings | None:
    """The settings in one of the `TABLES`, or None if it has no table for Chalkproof."""
    try:
        table: Any = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ChalkproofError(f"{file}: {error}") from error
    for key in TABLES[file.name]:
        table = table.get(key) if isinstance(table, dict) else None
    return None if table is None else _settings(file, table)


def macro_definition(name: str, body: str, count: int = 0, default: str | None = None) -> str:
    r"""One entry in a table of macros, as LaTeX.

    >>> print(macro_definition("bold", r"\mathbf{#1}"))
    \newcommand{\bold}[1]{\mathbf{#1}}
    """
    count = max([count, *map(int, re.findall(r"#(\d)", body))])
    command, optional = name.removeprefix("\\"), "" if default is None else f"[{{{default}}}]"
    return rf"\newcommand{{\{command}}}[{count}]{optional}{{{body}}}"


def _settings(file: Path, table: dict[str, Any]) -> Settings:
    settings = Settings(project=file.parent, file=file)
    for key, value in table.items():
        match key.replace("-", "_"), value:
            case "macros", str():
                settings = settings._replace(macros=value)
            case "macros", dict():
                definitions = (macro_definition(name, str(body)) for name, body in value.items())
                settings = settings._replace(macros="\n".join(definitions))
            case "log_base", "e" | "2" | "10" | 2 | 10:
                settings = settings._replace(log_base=str(value))
            case "exclude", list():
                settings = settings._replace(exclude=tuple(map(str, value)))
            case "strict", bool():
                settings = settings._replace(strict=value)
            case "doubts", dict() if all(isinstance(is_on, bool) for is_on in value.values()):
                switches = ((kind.replace("_", "-"), is_on) for kind, is_on in value.items())
                settings = settings._replace(doubts=tuple(switches))
            case _:
                raise ChalkproofError(
                    f"{file}: cannot use {key} = {value!r}; the settings are macros (LaTeX or a "
                    'table), log_base ("e", 2 or 10), exclude (a list of patterns), strict (true '
                    "or false) and doubts (a table of kinds, each true or false)"
                )
    return settings
