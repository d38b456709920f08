"""Taking the macros from a site's configuration, whatever language that is in."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from symbolic.documents.formats import FORMATS
from symbolic.documents.project import Project
from symbolic.documents.reading import Reading, leniently
from symbolic.documents.settings import macro_definition
from symbolic.documents.sites.javascript import macro_tables
from symbolic.documents.sites.sphinx import settings_of
from symbolic.documents.source import Source
from symbolic.notation.macros.tracing import Text, blank, found_in

# Files that hold for every page in their folder and below it.
_SITE_FILES = (
    "_config.yml", "_config.yaml", "_quarto.yml", "_quarto.yaml", "_metadata.yml", "myst.yml",
    "mkdocs.yml", "mkdocs.yaml", "_output.yml", "metadata.yaml", "metadata.yml", "conf.py",
    "book.toml", "hugo.toml", "config.toml", "docusaurus.config.js", "docusaurus.config.ts",
    "preamble.sty", "preamble.tex", "macros.tex", "_macros.tex", "latexdefs.tex", "macros.md",
    "_macros.md", "_macros.qmd", "index.Rmd",
)  # fmt: skip
# Folders whose templates and scripts do so.
_SITE_FOLDERS = (
    "_includes",
    "_layouts",
    "layouts/partials",
    "layouts/_partials",
    "_templates",
    "_static",
    ".vscode",
)
_TEMPLATES = (".html", ".liquid", ".js", ".json")
_LARGEST_SCRIPT = 100_000  # characters; a larger one is a library, and no setting
_TABLE_KEY = re.compile(r"(?i)(?:.*[._-])?macros")
_FILE_KEYS = re.compile(
    r"include-(?:in-header|before-body|after-body)|in_header|before_body|after_body|includes?|file"
    r"|metadata-files?|extends|extra_javascript|html_js_files|additional-js|path|.*macros"
)
_DEFINES = re.compile(r"\\(?:[a-z]*def|let|input|usepackage|[a-zA-Z]*(?:command|Command|Declare))")
# Without one of these, a configuration is not worth parsing.
_MAY_DEFINE = re.compile(r"(?i)\\|macros|default_role|\.(?:tex|sty|html|js|ya?ml|txt|q?md)\b")
_HTML = re.compile(
    r"(?s)<!--.*?(?:-->|\Z)|<style\b.*?(?:</style|\Z)|<script\b([^<>]*+)>(.*?)(?:</script|\Z)"
)
_SCRIPT_FILE = re.compile(r"""\bsrc=["'][^"':]*?/?([\w./-]+\.js)\b""")
_KATEX_LINE = re.compile(r"(?m)^(\\[a-zA-Z]+):(.*)")  # as mdBook's KaTeX lists macros


def site_files(project: Project, page: Path) -> tuple[Path, ...]:
    """Those that may define macros for a page, the nearest last."""
    found: list[Path] = []
    for folder in reversed(project.above(page)):
        folders, files = project.entries(folder)
        found += [folder / name for name in _SITE_FILES if name in files]
        for home in (folder / name for name in _SITE_FOLDERS if name.partition("/")[0] in folders):
            found += [home / name for name in project.entries(home)[1] if name.endswith(_TEMPLATES)]
    return tuple(file for file in found if project.holds(file) and project.is_file(file))


def read_site(reading: Reading, files: Iterable[Path]) -> None:
    for file in files:
        _read_file(reading, Source(str(file), ""), file)


def read_definitions(reading: Reading, text: Text, ending: str = "") -> None:
    """Define the macros in a text, whose language is that of `ending` or of the current file."""
    ending = ending or reading.file.suffix.lower()
    if ending in (".yml", ".yaml", ".toml", ".py"):
        for key, value in _entries(_data(reading, text, ending)):
            _read_entry(reading, text, key, value)
    elif ending in (".js", ".ts", ".mjs", ".json"):
        _read_script(reading, text, text.text)
    elif ending in (".html", ".liquid"):
        _read_html(reading, text, text.text)
    elif ending == ".txt":
        _read_table(reading, text, dict(_KATEX_LINE.findall(text.text)))
    elif FORMATS.get(ending) == "markdown":
        with reading.for_definitions():
            reading.read(text, "markdown")
    else:
        reading.read(text, "preamble")


def _read_file(reading: Reading, text: Text, path: Path) -> None:
    if not reading.is_open(path) and reading.project.real(path) not in reading.extents:
        with reading.for_definitions():
            reading.include(
                text, 0, path, lambda source: read_definitions(reading, source), leniently
            )


def _data(reading: Reading, text: Text, ending: str) -> object:
    """YAML's tags are not followed, so no object is ever built. It allows no stray tab."""
    if not _MAY_DEFINE.search(text.text):
        return None
    import yaml  # for the sake of start-up

    try:
        if ending == ".py":
            return settings_of(text.text)
        if ending == ".toml":
            return tomllib.loads(text.text)
        spaced = re.sub(r"(?m)(?<![ \t])[ \t]++$", lambda tabs: blank(tabs[0]), text.text)
        return list(yaml.load_all(spaced, yaml.BaseLoader))
    except (yaml.YAMLError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if re.search(r"(?i)\\|macros|header", text.text):
            mark = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or getattr(error, "msg", None) or error
            reading.complain(
                text, mark.index if mark else 0, f"no macros are taken from here: {cause}"
            )
        return None


def _entries(data: object) -> Iterator[tuple[str, object]]:
    """Each value with the key that it stands under, in order. One that is shared comes once."""
    waiting, seen = [("", data)], set()
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict | list | str) and (key, id(value)) not in seen:
            seen.add((key, id(value)))
            yield key, value
            if isinstance(value, dict):
                waiting += [(str(name), item) for name, item in reversed(value.items())]
            elif isinstance(value, list):
                waiting += [(key, item) for item in reversed(value)]


def _read_entry(reading: Reading, text: Text, key: str, value: object) -> None:
    reading.macros.repeat(1 + len(value) if isinstance(value, str | dict) else 1)
    if isinstance(value, dict) and key == "math":  # MyST's; other tools keep options there
        _read_table(reading, text, {k: v for k, v in value.items() if str(k).startswith("\\")})
    elif isinstance(value, dict) and _TABLE_KEY.fullmatch(key):
        _read_table(reading, text, value)
    elif not isinstance(value, str):
        return
    elif key == "default_role":
        reading.default_role = value
    elif _DEFINES.search(value) or "<script" in value:
        _read_html(reading, text, value)
    elif _FILE_KEYS.fullmatch(key):
        _read_named(reading, text, value)


def _read_named(reading: Reading, text: Text, name: str) -> None:
    """A file that may be on the web or in a theme, and so need not be there."""
    if not re.fullmatch(r"[^\n:]+\.(?:tex|sty|html|js|ya?ml|txt|q?md)", name):
        return
    home = reading.file.parent
    folders = [home, home / "docs", home / "_static", *reading.project.above(reading.file)]
    if path := reading.find(text, 0, [name.lstrip("/")], folders, is_needed=False):
        _read_file(reading, text, path)


def _read_html(reading: Reading, text: Text, html: str) -> None:
    """Scripts may hold tables of macros, and the rest may hold LaTeX."""
    for element in _HTML.finditer(html):
        if source := _SCRIPT_FILE.search(element[1] or ""):
            _read_named(reading, text, source[1])
        _read_script(reading, text, element[2] or "")
    rest = re.sub(r"\{%.{0,200}?%\}|<[a-z/][^<>]*>", " ", _HTML.sub(_latex_of_script, html))
    if _DEFINES.search(rest):
        reading.read(found_in(text, rest), "preamble")


def _latex_of_script(element: re.Match[str]) -> str:
    return element[2] if "math/tex" in (element[1] or "") else " "


def _read_script(reading: Reading, text: Text, script: str) -> None:
    for table in macro_tables(script) if len(script) <= _LARGEST_SCRIPT else ():
        if isinstance(table, dict):
            _read_table(reading, text, table)


def _read_table(reading: Reading, text: Text, table: Mapping[Any, object]) -> None:
    definitions = "\n\n".join(_definition(str(name), entry) for name, entry in table.items())
    reading.macros.repeat(len(definitions))
    if definitions.strip():
        reading.read(found_in(text, definitions), "preamble")


def _definition(name: str, entry: object) -> str:
    """The entry is a body, or a list of that, a count and a default, or MyST's {macro: body}."""
    match entry:
        case _ if not re.fullmatch(r"\\?[a-zA-Z]+", name):
            return ""
        case str(body) | [str(body)] | {"macro": str(body)}:
            return macro_definition(name, body)
        case [str(body), count, *rest] if count in (*range(10), *"0123456789"):
            default = rest[0] if rest and isinstance(rest[0], str) else None
            return macro_definition(name, body, int(str(count)), default)
    return ""
