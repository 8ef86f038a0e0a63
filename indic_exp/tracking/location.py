"""Where runs are stored. Imports no MLflow."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

#: A run's id, or the start of one.
RUN_ID = re.compile(r"[0-9a-f]{6,32}")
_SQLITE = "sqlite:///"


@dataclass(frozen=True)
class Location:
    uri: str
    #: The SQLite file, if the store is one.
    database: Path | None
    #: mlruns/, which holds the artifacts of a SQLite store.
    artifacts: Path

    @property
    def state(self) -> Path:
        """Locks and the studies' journals."""
        return self.artifacts / ".indic_exp"

    @property
    def shown(self) -> str:
        """The store as messages and links name it: without a user name or password."""
        return re.sub(r"//[^/@]*@", "//", str(self.database or self.uri))

    @property
    def is_server(self) -> bool:
        return self.uri.startswith("http")

    def how_to_open(self, link: str) -> str:
        return f"See {link}" + ("" if self.is_server else " after `python -m indic_exp ui`")


def find_location() -> Location:
    """MLFLOW_TRACKING_URI, else ./mlflow.db and ./mlruns, where a bare `mlflow ui` looks."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"{_SQLITE}mlflow.db"
    if not uri.startswith(_SQLITE):
        return Location(uri, None, Path("mlruns").resolve())
    database = Path(uri.removeprefix(_SQLITE).partition("?")[0]).resolve()
    return Location(f"{_SQLITE}{database}", database, database.parent / "mlruns")
