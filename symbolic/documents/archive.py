"""A zip as a project, read in place and within the limits."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from io import BufferedReader, FileIO
from pathlib import Path, PurePosixPath

from symbolic.documents.project import Project
from symbolic.terms import ChalkproofError, LimitError, limits
from symbolic.terms.files import read_within_limit


class Archive(Project):
    """Its files are named as if it were a folder."""

    def __init__(self, path: Path, consulted: set[Path] | None = None) -> None:
        super().__init__(path, consulted)
        self.consulted.add(path)
        self.strays: list[str] = []  # names that lead out of it
        self._members: dict[Path, zipfile.ZipInfo] = {}
        self._contents: dict[Path, bytes] = {}
        self._unpacked = 0
        self._file = _Bounded(path)
        try:
            self._zip = zipfile.ZipFile(self._file)
            self._list(path)
        except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
            self.close()
            if isinstance(error, LimitError):
                raise
            raise ChalkproofError(f"{path}: not a zip that can be read: {error}") from error

    def is_marked(self) -> bool:
        return True

    def close(self) -> None:
        self._file.close()

    def real(self, path: Path) -> Path:
        return Path(os.path.abspath(path))

    def is_file(self, path: Path) -> bool:
        return self.real(path) in self._members

    def entries(self, folder: Path) -> tuple[list[str], list[str]]:
        folders, files = self._entries.get(self.real(folder), ([], []))
        return sorted(folders), sorted(files)

    def content(self, path: Path) -> bytes:
        key = self.real(path)
        if key not in self._contents:
            self._contents[key] = self._unpack(self._members[key], path)
        return self._contents[key]

    def _list(self, path: Path) -> None:
        members = self._zip.infolist()
        if len(members) > limits.ARCHIVE_FILES:
            raise LimitError(f"{path}: the zip has more than {limits.ARCHIVE_FILES:,} files")
        for member in members:
            name = PurePosixPath(member.filename.replace("\\", "/"))
            if name.is_absolute() or ".." in name.parts or len(name.parts) > limits.NESTING:
                self.strays.append(member.filename)
            elif name.parts and not member.is_dir():
                self._members[self.top / name] = member
        for file in self._members:
            for child in _up_to(file, self.top):
                is_known = child.parent in self._entries
                self._entries.setdefault(child.parent, ([], []))[child is file].append(child.name)
                if is_known:
                    break

    def _unpack(self, member: zipfile.ZipInfo, path: Path) -> bytes:
        # With the other methods, zipfile unpacks a whole block however little is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ChalkproofError(f"{path}: only files that are stored or deflated are unpacked")
        self._unpacked += min(member.file_size, limits.FILE_BYTES)
        if self._unpacked > limits.ARCHIVE_BYTES:
            raise LimitError(
                f"{path}: the zip's notes unpack to more than {limits.ARCHIVE_BYTES:,} bytes"
            )
        try:
            with self._zip.open(member) as file:
                return read_within_limit(file, path)
        except RuntimeError as error:
            raise ChalkproofError(f"{path}: the file is encrypted") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError) as error:
            raise ChalkproofError(f"{path}: the zip is damaged: {error}") from error


class _Bounded(BufferedReader):
    """A zip's list of files is read in one piece, before they can be counted."""

    def __init__(self, path: Path) -> None:
        try:
            super().__init__(FileIO(path))
        except OSError as error:
            raise ChalkproofError(f"{path}: {error.strerror}") from error

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > limits.FILE_BYTES + 1:
            raise LimitError(f"{self.name}: the zip has more than {limits.ARCHIVE_FILES:,} files")
        return super().read(size)


def _up_to(path: Path, top: Path) -> Iterator[Path]:
    while path != top:
        yield path
        path = path.parent
