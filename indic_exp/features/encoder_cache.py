"""What an encoder has computed, on disk. SQLite keeps it whole under kills and concurrent runs."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from indic_exp.cache import cache_folder, cache_limit
from indic_exp.console import note

_KEYS_A_QUERY = 500
_SETUP = """
    PRAGMA page_size = 32768;
    CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE NOT NULL, value BLOB NOT NULL);
"""
_USED_BYTES = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()
"""
_DROP_OLDEST_TENTH = """
    DELETE FROM entries WHERE rowid <= (SELECT min(rowid) + (max(rowid) - min(rowid)) / 10
    FROM entries)
"""

_reported: set[Path] = set()


def cache_file() -> Path:
    return cache_folder() / "embeddings.sqlite"


def read_cached(keys: Sequence[bytes]) -> dict[bytes, bytes]:
    """The values of those keys that the cache has."""
    found: dict[bytes, bytes] = {}
    with _opened() as database:
        for first in range(0, len(keys), _KEYS_A_QUERY):
            some = keys[first : first + _KEYS_A_QUERY]
            marks = ",".join("?" * len(some))
            query = f"SELECT key, value FROM entries WHERE key IN ({marks})"
            found.update(database.execute(query, some))
    return found


def write_cached(values: Mapping[bytes, bytes]) -> None:
    """Stores all the values or none. Past the limit the oldest entries make room."""
    with _opened() as database, database:
        database.executemany("REPLACE INTO entries VALUES (?, ?)", values.items())
        while database.execute(_USED_BYTES).fetchone()[0] > cache_limit():
            if not database.execute(_DROP_OLDEST_TENTH).rowcount:
                break


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    """A cache that is read-only, full or damaged costs time, but never stops a run."""
    with closing(_connect()) as database:
        try:
            yield database
        except sqlite3.Error as error:
            _report(error)


def _connect() -> sqlite3.Connection:
    try:
        cache_file().parent.mkdir(parents=True, exist_ok=True)
        return sqlite3.connect(cache_file(), timeout=60).executescript(_SETUP).connection
    except (OSError, sqlite3.Error) as error:
        _report(error)
        return sqlite3.connect(":memory:").executescript(_SETUP).connection


def _report(error: Exception) -> None:
    if (file := cache_file()) not in _reported:
        _reported.add(file)
        note(f"Embeddings are not cached in {file} ({error}). That file is safe to delete.")
