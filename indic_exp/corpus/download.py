"""A source's files on disk: found and checked, or else downloaded."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from indic_exp.cache import cache_folder
from indic_exp.console import note, progress
from indic_exp.corpus.catalog import Source, SourceFile
from indic_exp.errors import DataError


def local_files(source: Source, files: list[SourceFile]) -> list[Path]:
    if source.url is None:
        return [Path(__file__).parent / source.folder / file.path for file in files]
    roots = [cache_folder() / "data"]
    if chosen := os.environ.get("INDIC_EXP_DATA"):
        roots.insert(0, Path(chosen).expanduser())
    folders = [root.absolute() / source.folder for root in roots]
    paths = {file: path for file in files if (path := _sound_copy(file, folders))}
    missing = [file for file in files if file not in paths]
    if missing:
        note(f"Downloading {source.credit}. Terms: {source.terms}")
    for done, file in enumerate(missing):
        paths[file] = _place(file, folders)
        try:
            _download(_address(source, file), file.checksum, paths[file])
        except OSError as error:
            wanted = [
                f"  {_address(source, f)}\n    as {_place(f, folders)}" for f in missing[done:]
            ]
            damaged = "The copy on disk is damaged. " if paths[file].exists() else ""
            raise DataError(
                f"Could not download {file.path} of {source.name}: {_cause(error)}. {damaged}"
                "Try again, or fetch the files yourself and save\n" + "\n".join(wanted)
            ) from error
    return [paths[file] for file in files]


def _address(source: Source, file: SourceFile) -> str:
    return f"{str(source.url).rstrip('/')}/{file.path}"


def _sound_copy(file: SourceFile, folders: list[Path]) -> Path | None:
    present = [path for folder in folders if os.access(path := folder / file.path, os.R_OK)]
    sound = next((path for path in present if _matches(path, file.checksum)), None)
    if present and not sound:
        note(f"{present[0]} does not match its checksum.")
    return sound


def _matches(path: Path, checksum: str) -> bool:
    kind, _, expected = checksum.partition(":")
    blob_header = b"blob %d\0" % path.stat().st_size
    digest = hashlib.sha1(blob_header) if kind == "git" else hashlib.sha256()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: digest).hexdigest() == expected.lower()


def _place(file: SourceFile, folders: list[Path]) -> Path:
    """The file's path in the first folder that can be written to."""
    for folder in folders:
        path = folder / file.path
        nearest = next(parent for parent in path.parents if os.access(parent, os.F_OK))
        if os.access(nearest, os.W_OK):
            break
    return path


def _download(address: str, checksum: str, target: Path) -> None:
    """Only a whole, checked file gets the target's name, so a kill at any moment does no harm."""
    import pooch
    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.part")
    with FileLock(target.with_name(f".{target.name}.lock")):
        # Another run may have fetched it while this one waited.
        if target.exists() and _matches(target, checksum):
            return
        try:
            with progress(target.name, total=1, unit="B") as bar:
                bar.unit_scale = True
                # Pooch resets the bar at the end, which would draw it even for a tiny file.
                bar.reset = bar.close  # type: ignore[method-assign, assignment]
                pooch.HTTPDownloader(progressbar=bar, chunk_size=2**16)(address, partial, None)
            if not _matches(partial, checksum):
                raise OSError("what arrived does not match its checksum")
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()


def _cause(error: OSError) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.RequestException):
        return "the server cannot be reached, or the connection broke"
    return str(error)
