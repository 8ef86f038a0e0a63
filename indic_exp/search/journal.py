"""Finished trials on disk, as an Optuna journal that any Optuna tool can open."""

import dataclasses
import os
from pathlib import Path

import optuna
from optuna.distributions import BaseDistribution
from optuna.storages import JournalStorage
from optuna.storages.journal import JournalFileBackend
from optuna.trial import FrozenTrial, TrialState

from indic_exp.errors import StoreError
from indic_exp.search.summary import Trial

STATES = {"complete": TrialState.COMPLETE, "pruned": TrialState.PRUNED, "failed": TrialState.FAIL}


class _NoLock:
    """Optuna's lock file outlives kill -9. The caller holds a lock that does not."""

    def acquire(self) -> bool:
        return True

    def release(self) -> None:
        pass


class Journal:
    """A trial is written once, whole and finished, as one line."""

    def __init__(self, path: Path, name: str) -> None:
        if path.exists():
            # A kill may have torn the last line.
            os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
        try:
            storage = JournalStorage(JournalFileBackend(str(path), _NoLock()))  # type: ignore[arg-type]
            self.study = optuna.create_study(
                storage=storage, study_name=name, direction="maximize", load_if_exists=True
            )
            self.trials = [Trial(**frozen.user_attrs) for frozen in self.study.get_trials(False)]
        except (ValueError, KeyError, TypeError) as error:
            raise StoreError(f"{path} is damaged. Delete it to start the study anew.") from error

    def add(self, trial: Trial, frozen: FrozenTrial) -> None:
        self.study.add_trial(frozen)
        self.trials.append(trial)


def freeze(trial: Trial, keys: dict[str, str], ranges: dict[str, BaseDistribution]) -> FrozenTrial:
    """The trial for Optuna; `keys` gives the config key of each dimension that it drew from."""
    return optuna.trial.create_trial(
        state=STATES[trial.state],
        value=trial.value,
        params={name: trial.values[key] for name, key in keys.items()},
        distributions={name: ranges[name] for name in keys},
        intermediate_values=dict(enumerate(trial.running)),
        user_attrs=dataclasses.asdict(trial),
    )
