"""Where downloads and results that can be computed again are kept."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from indic_exp.errors import ConfigError


def cache_folder() -> Path:
    return platformdirs.user_cache_path("indic_exp", appauthor=False)


def cache_limit() -> int:
    """The most bytes that each kind of computed result may take."""
    gigabytes = os.environ.get("INDIC_EXP_CACHE_GB", "4")
    try:
        return int(float(gigabytes) * 2**30)
    except (ValueError, OverflowError):
        raise ConfigError(f"INDIC_EXP_CACHE_GB must be a number, not {gigabytes!r}.") from None


def trim(folder: Path, room: int) -> None:
    """Deletes the least recently used files until the rest take at most `room` bytes."""
    with suppress(FileNotFoundError):
        files = [(path.stat(), path) for path in folder.glob("[!.]*") if path.is_file()]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            if (room := room - status.st_size) < 0:
                path.unlink(missing_ok=True)
