"""Getting a SQLite store ready: created safely, backed up before an upgrade, mended if moved."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import mlflow
import sqlalchemy
from filelock import FileLock

from indic_exp.console import note
from indic_exp.files import replacing
from indic_exp.tracking.location import Location

#: The columns in which MLflow keeps absolute paths of artifacts.
_PATH_COLUMNS = (
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("logged_models", "artifact_location"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
)


def prepare_database(location: Location) -> str:
    """Returns the URI to open."""
    if (database := location.database) is None:
        return location.uri
    stamp = location.state / f"{database.name}.json"
    now = {"artifacts": str(location.artifacts), "mlflow": mlflow.__version__}
    with FileLock(location.state / "database.lock"):
        before = {}
        with suppress(FileNotFoundError, ValueError):
            before = json.loads(stamp.read_bytes())
        if not database.exists() or not database.stat().st_size:
            _create(database)
        elif before.get("mlflow") != now["mlflow"]:
            _upgrade(database)
        if before.get("artifacts", now["artifacts"]) != now["artifacts"]:
            _move_artifacts(database, Path(before["artifacts"]), location.artifacts)
        if before != now:
            with replacing(stamp) as new:
                new.write_text(json.dumps(now), encoding="utf-8")
    return _uri(database)


def _uri(database: Path) -> str:
    # Runs that start together wait their turn to write.
    url = sqlalchemy.URL.create("sqlite", database=str(database), query={"timeout": "120"})
    return url.render_as_string()


def _migrate(database: Path) -> None:
    """Brings a private file to MLflow's schema. Migrations cannot be interrupted and resumed."""
    from mlflow.store.db.utils import _initialize_tables

    engine = sqlalchemy.create_engine(_uri(database))
    sqlalchemy.event.listen(engine, "connect", lambda db, _: db.execute("PRAGMA synchronous=OFF"))
    _initialize_tables(engine)
    engine.dispose()


def _create(database: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _migrate(built := Path(scratch, "mlflow.db"))
        with replacing(database) as new:
            shutil.copyfile(built, new)


def _upgrade(database: Path) -> None:
    """MLflow would migrate an older database in place, with no way back."""
    from mlflow.store.db.utils import _get_latest_schema_revision

    with closing(sqlite3.connect(database)) as old:
        (revision,) = old.execute("SELECT version_num FROM alembic_version").fetchone()
        if revision == _get_latest_schema_revision():
            return
        backup = database.with_name(f"{database.name}.{revision}.backup")
        with replacing(backup) as new, closing(sqlite3.connect(new)) as copy:
            old.backup(copy)
    with replacing(database) as new:
        _migrate(Path(shutil.copyfile(backup, new)))
    note(f"Upgraded {database.name} for MLflow {mlflow.__version__}; the old one is {backup.name}.")


def _move_artifacts(database: Path, old: Path, new: Path) -> None:
    with closing(sqlite3.connect(database, timeout=120)) as connection, connection:
        for table, column in _PATH_COLUMNS:
            for prefix in (f"{old.as_uri()}/", f"{old}/"):
                connection.execute(
                    f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                    f"WHERE substr({column}, 1, length(:old)) = :old",
                    {"old": prefix, "new": f"{new.as_uri()}/"},
                )
