"""A project's settings, from `chalkproof.toml` or `[tool.chalkproof]` in `pyproject.toml`."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from symbolic.documents.definitions import macro_definition
from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_text

TABLES = {"chalkproof.toml": (), "pyproject.toml": ("tool", "chalkproof")}


class Settings(NamedTuple):
    macros: str = ""  # LaTeX definitions
    log_base: str | None = None
    exclude: tuple[str, ...] = ()  # patterns of paths under `project`
    project: Path = Path()  # nothing outside it is input


def load_settings(path: Path) -> Settings:
    """The settings nearest above `path`; without any, the project is its repository or folder."""
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    for project in (folder, *folder.parents):
        for name, keys in TABLES.items():
            file = project / name
            if file.is_file() and (table := _table(file, keys)) is not None:
                return _settings(file, table)
        if (project / ".git").exists():
            return Settings(project=project)
    here = Path.cwd()
    return Settings(project=here if folder.is_relative_to(here) and here.parents else folder)


def _table(file: Path, keys: tuple[str, ...]) -> Any:
    try:
        table: Any = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise ChalkproofError(f"{file}: {error}") from error
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _settings(file: Path, table: dict[str, Any]) -> Settings:
    settings = Settings(project=file.parent)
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
            case _:
                raise ChalkproofError(
                    f"{file}: cannot use {key} = {value!r}; the settings are macros (LaTeX or a "
                    'table), log_base ("e", 2 or 10) and exclude (a list of patterns)'
                )
    return settings
