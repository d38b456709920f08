"""The files that a document may draw on, and how they are found."""

import os
from collections.abc import Iterable
from pathlib import Path

from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_bytes


class Project:
    """A folder on disk. Links are followed, but not out of it."""

    def __init__(self, top: Path, consulted: set[Path] | None = None) -> None:
        self.top = self.real(top)
        self.consulted = set() if consulted is None else consulted  # every file that was read
        self._entries: dict[Path, tuple[list[str], list[str]]] = {}

    def is_marked(self) -> bool:
        """Is its top known for certain, even without settings?"""
        return (self.top / ".git").exists()

    def real(self, path: Path) -> Path:
        """The one name that all ways to a file share."""
        return Path(os.path.realpath(path))

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)

    def content(self, path: Path) -> bytes:
        self.consulted.add(path)
        return read_bytes(path)

    def entries(self, folder: Path) -> tuple[list[str], list[str]]:
        """The names of the folders and of the files in a folder, in order."""
        if folder not in self._entries:
            _, folders, files = next(os.walk(folder), ("", [], []))
            unlinked = (name for name in folders if not os.path.islink(folder / name))
            self._entries[folder] = sorted(unlinked), sorted(files)
        return self._entries[folder]

    def holds(self, path: Path) -> bool:
        return self.real(path).is_relative_to(self.top)

    def above(self, file: Path) -> list[Path]:
        """A file's own folder, and then each one that holds it, up to the top."""
        inside = [folder for folder in self.real(file).parents if folder.is_relative_to(self.top)]
        return [file.parent, *(_named_like(file, folder) for folder in inside[1:])]

    def find(self, names: Iterable[str], folders: Iterable[Path]) -> Path | None:
        """The first of these names in the first folder that has one.

        If none does and the name leads out of the project, that is an error.
        """
        names = [name for name in names if name and "\0" not in name]
        paths = [folder / name for folder in folders for name in names]
        for path in paths:
            if self.is_file(path) and self.holds(path):
                short = Path(os.path.normpath(path))
                return short if self.real(short) == self.real(path) else path
        for path in reversed(paths[: len(names)]):
            if not self.holds(path):
                raise ChalkproofError(
                    f"{path} is outside the project; "
                    "a chalkproof.toml marks the project's top folder"
                )
        return None


def _named_like(file: Path, folder: Path) -> Path:
    """The folder by a relative name, if the user gave the file one."""
    return folder if file.is_absolute() else Path(os.path.relpath(folder))
