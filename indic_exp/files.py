"""Writing that leaves either the old content or the new, never half of either."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path beside `target` to write a file or folder at; on success it becomes `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".partial-", dir=target.parent))
    try:
        new = scratch / target.name
        yield new
        if new.is_dir() and target.is_dir():
            target.rename(scratch / f"old-{target.name}")
        new.replace(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
