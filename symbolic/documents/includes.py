"""How a page takes in another file in each dialect, and where it looks for it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from symbolic.documents.formats import FORMATS, walk
from symbolic.documents.project import Project
from symbolic.documents.reading import Reading, leniently
from symbolic.documents.sites.configuration import read_definitions
from symbolic.documents.source import Source
from symbolic.notation.macros.tracing import Text, Traced, copied

_QUOTED = r"""(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'<>{}%]+))"""
# Each gives the file's name, with the folders where a site keeps such files.
_FORMS = {
    rf"\{{\{{<\s*include\s+{_QUOTED}\s*>\}}\}}": (),  # Quarto
    r"\{\{#include\s+([^\s:}]+)[^}\n]*\}\}": (),  # mdBook
    # Liquid's, whose parameters are left in the prose, since captions are passed in them.
    rf"\{{%-?\s*include(?:_relative|-markdown)?\s+{_QUOTED}(?:\s*-?%\}})?": ("_includes", "docs"),
    r"\{!\s*([^\s!]+)\s*!\}": ("docs",),  # markdown-include
    r"""-+8<-+[ \t]+["']([^"':\n]+)[^"'\n]*["']""": ("docs", "includes", "snippets"),  # MkDocs
    r"""(?<![^\n])import\s+\w+\s+from\s+["']([^"'\n]+\.mdx?)["'];?""": (),  # MDX
    r"\\(?:input|include)\{([^{}\n]+)\}": (),  # raw LaTeX, for Pandoc
}
INCLUDE = "|".join(_FORMS)
_SETTINGS = (".html", ".js", ".sty")


def include_named(reading: Reading, text: Text, match: re.Match[str]) -> None:
    """Read the file that a match of `INCLUDE` names."""
    for form, homes in _FORMS.items():
        if found := re.fullmatch(form, match[0]):
            name = next(filter(None, found.groups()))
            is_latex = match[0].startswith("\\") and not Path(name).suffix
            include(reading, text, match.start(), name + ".tex" * is_latex, homes)
            return


def include(
    reading: Reading,
    text: Text,
    offset: int,
    name: str,
    homes: Iterable[str] = (),
    options: dict[str, str] | None = None,
) -> None:
    """Read a file of notes here, or take the macros of a template. Code is no concern of ours.

    A name that starts with / counts from the top of the site. `options` are those of docutils.
    """
    ending, options = Path(name).suffix.lower(), options or {}
    is_notes = ending in FORMATS or ending in (".txt", ".inc")
    if {"literal", "code"} & options.keys() or not (is_notes or ending in _SETTINGS):
        return
    above = reading.project.above(reading.path)
    folders = [reading.file.parent, *above, *(top / home for top in above for home in homes)]
    path = reading.find(text, offset, [name.lstrip("/")], folders, is_needed=is_notes)
    if path and is_notes:
        reading.include(text, offset, path, lambda source: reading.read(_chosen(source, options)))
    elif path:
        reading.include(
            text, offset, path, lambda source: read_definitions(reading, source), leniently
        )


def embed(reading: Reading, text: Text, offset: int, name: str) -> None:
    """Obsidian's ![[note]], which names a note anywhere in the vault. Two may embed each other."""
    if Path(name).suffix.lower() not in ("", ".md"):
        return
    name = name.removesuffix(".md") + ".md"
    above = reading.project.above(reading.file)
    vault = next((top for top in above if ".obsidian" in reading.project.entries(top)[0]), None)
    homes = _homes(reading.project, vault) if vault else {}
    folders = [*above, *homes.get(name, ())]
    path = reading.find(text, offset, [name], folders)
    if path and not reading.is_open(path) and reading.project.real(path) not in reading.extents:
        reading.include(text, offset, path)


@lru_cache(maxsize=1)
def _homes(project: Project, vault: Path) -> dict[str, list[Path]]:
    """The folders that have a file of each name."""
    homes = defaultdict(list)
    for file in walk(project, vault):
        homes[file.name].append(file.parent)
    return homes


def _chosen(source: Source, options: dict[str, str]) -> Text:
    """The part of a file that an include asks for."""
    text, lines = source.text, source.text.split("\n")
    first, last = (options.get(f"{side}-line", "") for side in ("start", "end"))
    start, end = (
        len("\n".join(lines[: int(number)])) if re.fullmatch(r"-?\d{1,9}", number) else default
        for number, default in ((first, 0), (last, len(text)))
    )
    for key in ("start-after", "start-at", "end-before", "end-at"):
        mark = options.get(key, "").strip("\"'")
        if mark and (place := text.find(mark, start, end)) >= 0:
            place += len(mark) * (key in ("start-after", "end-at"))
            start, end = (place, end) if key.startswith("start") else (start, place)
    return (
        source
        if (start, end) == (0, len(text))
        else Traced([copied(source, start, max(start, end))])
    )
