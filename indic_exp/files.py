"""Reading YAML, and writing that leaves the old content or the new, never half of either."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

_PREFIX = ".indic_exp-partial-"
_ABANDONED_SECONDS = 7 * 24 * 3600


def read_yaml(path: Path) -> Any:
    # The C loader is much faster, and PyYAML may be built without it.
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path beside `target` to write a file or folder at; on success it becomes `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(target.parent)
    scratch = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=target.parent))
    try:
        new = scratch / target.name
        yield new
        if new.is_dir() and target.is_dir():
            target.rename(scratch / f"old-{target.name}")
        new.replace(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_abandoned(folder: Path) -> None:
    """What a killed process left half written."""
    for scratch in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(scratch)
