"""Term counts of large corpora, kept on disk between runs."""

import hashlib
import os
import unicodedata
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import regex
import scipy
import scipy.sparse as sp

from indic_exp.cache import cache_folder, cache_limit, trim
from indic_exp.console import note
from indic_exp.features.terms import TermMatrix, Terms
from indic_exp.files import replacing

#: Less text than this is counted about as fast as it is read back.
SMALLEST_BYTES = 8 * 2**20
_PACKAGE = Path(__file__).parents[1]


def cached_counts(texts: pa.Array, settings: str, count: Callable[[], TermMatrix]) -> TermMatrix:
    """`count()`, or what it gave before for the same texts, settings and code."""
    if texts.nbytes < SMALLEST_BYTES:
        return count()
    path = cache_folder() / "counts" / f"{_digest(texts, settings)}.npz"
    try:
        return _read(path)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        note(f"The cached counts in {path} are damaged, so they are counted again.")
    counted = count()
    try:
        _write(counted, path)
    except OSError as error:
        note(f"The counts are not cached: {path.parent} cannot be written ({error.strerror}).")
    return counted


def _digest(texts: pa.Array, settings: str) -> str:
    """Of everything that the counts depend on, down to the code that makes them."""
    versions = (unicodedata.unidata_version, regex.__version__, scipy.__version__)
    digest = hashlib.sha256(repr((settings, versions, texts.offset, len(texts))).encode())
    for buffer in texts.buffers()[1:]:
        digest.update(buffer)
    for pattern in ("arrays.py", "compiled.py", "text/*.py", "features/*.py"):
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    return digest.hexdigest()


def _read(path: Path) -> TermMatrix:
    # The archive's checksums are verified as it is read.
    with np.load(path, allow_pickle=False) as stored:
        terms = Terms(*(stored[name] for name in ("keys", "points", "starts", "ends")))
        parts = stored["data"].astype(np.float32), stored["indices"], stored["indptr"]
    with suppress(OSError):
        os.utime(path)
    return TermMatrix(sp.csr_array(parts, shape=(len(parts[2]) - 1, len(terms))), terms)


def _write(counted: TermMatrix, path: Path) -> None:
    matrix = counted.matrix
    data = matrix.data.astype(np.min_scalar_type(int(matrix.data.max(initial=0))))
    arrays = {"data": data, "indices": matrix.indices, "indptr": matrix.indptr}
    arrays |= vars(counted.terms)
    if (room := cache_limit() - sum(array.nbytes for array in arrays.values())) >= 0:
        trim(path.parent, room)
        with replacing(path) as new:
            np.savez(new, **arrays)
