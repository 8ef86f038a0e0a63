"""The files that a path stands for: through globs, folders and archives."""

import glob
import gzip
import io
import lzma
import os
import shutil
import sys
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pyarrow as pa

from indic_exp import limits
from indic_exp.errors import DataError

STANDARD_INPUT = "standard input"
OFFICE_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".ods", ".docx", ".odt", ".pptx", ".epub"}
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)


@dataclass(frozen=True)
class File:
    """`name` is for messages; `parts` is its place below the path that was given."""

    name: str
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    on_disk: Path | None

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.parts[-1]).suffix.lower()

    @property
    def relative(self) -> str:
        return "/".join(self.parts)

    def start(self, size: int) -> bytes:
        with readable(self.name), self.open() as stream:
            return stream.read(size)

    def seekable(self) -> IO[bytes]:
        """For formats that are read from the end; seeking back in an archive starts it over."""
        stream = self.open()
        return stream if isinstance(stream, io.BufferedReader) else _spool(stream)()


@contextmanager
def readable(name: str) -> Iterator[None]:
    """Turn what the system and the libraries raise about a file into a message that names it."""
    try:
        yield
    except MemoryError:
        raise DataError(f"{name} does not fit in memory.") from None
    except (OSError, pa.ArrowException, NotImplementedError, *_DAMAGE) as error:
        cause = getattr(error, "strerror", None) or f"it seems damaged or cut short ({error})"
        raise DataError(f"Cannot read {name}: {cause}.") from None


def find_files(path: str | Path) -> tuple[list[File], bool]:
    """The files in the order of their names, and whether `path` stands for a collection."""
    finder = _Finder()
    with readable(str(path)):
        place = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on an unknown user)
        if str(path) == "-":
            piped = _spool(sys.stdin.buffer)
            files = finder.unpack(File(STANDARD_INPUT, ("-",), _size(piped), piped, None), 0)
        elif str(path) and place.exists():
            files = finder.walk(place, () if place.is_dir() else (place.name,))
        else:
            files = finder.match(place, str(path))
        found = sorted(files, key=lambda file: file.parts)
    if not found:
        raise DataError(f"{path} holds no files, hidden ones aside.")
    return found, len(found) > 1 or place.is_dir()


def check_unpacked(name: str, size: float) -> None:
    if size > limits.UNPACKED_BYTES:
        raise DataError(
            f"{name} unpacks to more than {limits.UNPACKED_BYTES / 2**30:g} GB, the limit for "
            "compressed input."
        )


def check_nesting(name: str, depth: int) -> None:
    if depth > limits.NESTING:
        raise DataError(f"{name} is nested more than {limits.NESTING} levels deep, the limit.")


class _Finder:
    """Holds the sum of unpacked sizes, since the limit is for all archives together."""

    def __init__(self) -> None:
        self.unpacked = 0.0

    def charge(self, name: str, size: float) -> None:
        self.unpacked += size
        check_unpacked(name, self.unpacked)

    def match(self, pattern: Path, typed: str) -> Iterator[File]:
        # The folder that exists is literal, whatever brackets its name holds.
        base = next((parent for parent in pattern.parents if parent.exists()), Path())
        rest = str(pattern.relative_to(base))
        matches = glob.glob(rest, root_dir=base, recursive=True) if typed else []  # noqa: PTH207
        if not matches:
            problem = "No file matches" if glob.has_magic(rest) else "There is no file or folder"
            raise DataError(f"{problem} {typed or repr(typed)} (looked in {base.absolute()}).")
        matched = {Path(match) for match in matches}
        for match in sorted(matched):
            if matched.isdisjoint(match.parents) and not _hidden(match.parts):
                yield from self.walk(base / match, match.parts)

    def walk(self, path: Path, parts: tuple[str, ...]) -> Iterator[File]:
        name = _printable(str(path))
        check_nesting(name, len(parts) - 1)
        parts = tuple(map(_printable, parts))
        with readable(name):
            if path.is_dir():
                for child in path.iterdir():
                    if not _hidden((child.name,)) and (child.is_dir() or child.is_file()):
                        yield from self.walk(child, (*parts, child.name))
                return
            opener: Any = partial(path.open, "rb") if path.is_file() else _spool(path.open("rb"))
            yield from self.unpack(File(name, parts, _size(opener), opener, path), len(parts) - 1)

    def unpack(self, file: File, depth: int) -> Iterator[File]:
        check_nesting(file.name, depth)
        start = file.start(262)
        with readable(file.name):
            if start.startswith(b"\x1f\x8b"):
                yield from self.unpack(self._gunzipped(file), depth + 1)
            elif start.startswith((b"PK\3\4", b"PK\5\6")) and file.suffix not in OFFICE_SUFFIXES:
                yield from self._unzip(file, depth)
            elif start[257:] == b"ustar" and b"\0" in start:
                yield from self._untar(file, depth)
            else:
                yield file

    def _gunzipped(self, file: File) -> File:
        name = file.parts[-1][:-3] if file.suffix == ".gz" else file.parts[-1]
        charged = 0.0

        def charge(size: float) -> None:
            nonlocal charged
            self.charge(file.name, size - charged)
            charged = size

        opener: Any = partial(_Gunzip, file, charge)
        return replace(file, parts=(*file.parts[:-1], name), open=opener)

    def _unzip(self, file: File, depth: int) -> Iterator[File]:
        archive = zipfile.ZipFile(stream := file.seekable())
        weakref.finalize(archive, stream.close)
        if "xl/workbook.xml" in archive.namelist():
            yield file
            return
        self.charge(file.name, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise DataError(f"{file.name} is locked with a password. Unzip it first.")
            if not member.is_dir():
                opener = partial(archive.open, member)
                yield from self._member(file, _zip_name(member), member.file_size, opener, depth)

    def _untar(self, file: File, depth: int) -> Iterator[File]:
        archive = tarfile.TarFile(fileobj=(stream := file.seekable()))
        weakref.finalize(archive, stream.close)
        for member in archive:
            if member.issparse():
                self.charge(file.name, member.size)
            if member.isfile() or member.islnk():
                opener = partial(archive.extractfile, member)
                yield from self._member(file, _printable(member.name), member.size, opener, depth)

    def _member(
        self, archive: File, name: str, size: int, opener: Any, depth: int
    ) -> Iterator[File]:
        inner = PurePosixPath(name.replace("\\", "/").lstrip("/")).parts
        if inner and not _hidden(inner):
            # An archive stands for a folder of its own name.
            stem = archive.parts[-1].partition(".")[0]
            parts = (*archive.parts[:-1], stem, *inner)
            member = File(f"{archive.name}/{name}", parts, size, opener, archive.on_disk)
            yield from self.unpack(member, depth + len(inner))


class _Gunzip(gzip.GzipFile):
    """Gzip does not state its unpacked size, so it is projected from the part read so far."""

    def __init__(self, file: File, charge: Callable[[float], None]) -> None:
        self._packed, self._packed_size, self._charge = file.open(), file.size, charge
        super().__init__(fileobj=self._packed, mode="rb")

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(-1 if size is None else size)
        if self.tell() > limits.UNPACKED_BYTES // 256 or not data:
            self._charge(self.tell() * max(1, self._packed_size / max(1, self._packed.tell())))
        return data

    def close(self) -> None:
        super().close()
        self._packed.close()


def _spool(stream: IO[bytes]) -> Callable[[], IO[bytes]]:
    """Copy a stream to a temporary file that lasts as long as the opener or a stream from it."""
    folder = tempfile.TemporaryDirectory(prefix="indic_exp_", ignore_cleanup_errors=True)
    copy = Path(folder.name, "input")

    def opener() -> IO[bytes]:
        opened = copy.open("rb")
        opened.opener = opener  # type: ignore[attr-defined]
        return opened

    weakref.finalize(opener, folder.cleanup)
    with copy.open("wb") as target:
        shutil.copyfileobj(stream, target, 2**20)
    if stream is not getattr(sys.stdin, "buffer", None):
        stream.close()
    return opener


def _size(opener: Callable[[], IO[bytes]]) -> int:
    with opener() as stream:
        return stream.seek(0, os.SEEK_END)


def _hidden(parts: tuple[str, ...]) -> bool:
    names = (part for part in parts if part != "..")
    return any(name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES for name in names)


def _printable(name: str) -> str:
    """A file name as UTF-8, whatever the locale."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write names in UTF-8 without setting the flag that says so."""
    if member.flag_bits & 0x800:
        return member.filename
    return member.filename.encode("cp437").decode(errors="backslashreplace")
