import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

REAL_DATA = os.environ.get("INDIC_EXP_DATA") and Path(os.environ["INDIC_EXP_DATA"]).resolve()


@pytest.fixture(scope="session")
def real_data():
    """The folder of real corpora; a test that asks for it is skipped without one."""
    if not REAL_DATA:
        pytest.skip("set INDIC_EXP_DATA to a folder of real corpora")
    return REAL_DATA


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Every test works in an empty folder, with a cache and a run store of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    if REAL_DATA:
        monkeypatch.setenv("INDIC_EXP_DATA", str(REAL_DATA))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    from indic_exp.tracking.database import prepare_database
    from indic_exp.tracking.location import Location

    folder = tmp_path_factory.mktemp("template")
    prepare_database(Location("", folder / "mlflow.db", folder / "mlruns"))
    return folder / "mlflow.db"


@pytest.fixture
def store(isolated, empty_database, tmp_path):
    """A client of the test's own run store, which is copied since creating one takes seconds."""
    from mlflow import MlflowClient

    return MlflowClient(f"sqlite:///{shutil.copy(empty_database, tmp_path)}")
