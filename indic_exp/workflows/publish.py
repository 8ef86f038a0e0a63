"""Putting a result in the run store and in `out`."""

import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indic_exp import __version__
from indic_exp.config.overrides import as_text
from indic_exp.config.settings import Settings
from indic_exp.corpus.corpus import Corpus
from indic_exp.errors import StoreError
from indic_exp.evaluation.intervals import estimate
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.scored import Scored, splits_digest
from indic_exp.pipeline.recipe import GROUPS
from indic_exp.tracking.entries import Entries
from indic_exp.workflows.artifacts import copy_out

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

_LIBRARIES = (
    "numpy scipy scikit-learn numba pyarrow regex pandas optuna mlflow hydra-core".split()  # noqa: SIM905
)
_BUDGET_KEYS = ("trials", "timeout")
_FOLD_SERIES = ("accuracy", "macro_f1", "precision", "recall", "f_measure", "coverage", "features")


def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"indic_exp": __version__, "python": platform.python_version(), **libraries}


def settings_entries(settings: Settings, corpus: Corpus) -> Entries:
    """What is known before the work. A study's parameters leave out all that it may change,
    since MLflow lets none be rewritten."""
    config, sweep = settings.config, settings.sweep
    searched = {dimension.key for dimension in sweep.space.dimensions} if sweep else set()
    params: dict[str, Any] = {"corpus": corpus.name, "seed": config["seed"]}
    for group in ("corpus", *GROUPS, "evaluation", "sweep"):
        for name, value in config[group].items() if group not in searched else ():
            key = group if name == "name" else f"{group}.{name}"
            is_plain = value not in (None, [], {}) and not isinstance(value, dict)
            if is_plain and name not in ("_target_", *_BUDGET_KEYS) and key not in searched:
                params[key] = as_text(value)
    params["corpus.source"] = corpus.source
    if sweep:
        params["sweep.evaluation"] = "dev" if settings.protocol.name == "dev" else "cv"
        params["evaluation"] = "nested" if sweep.plan.nested else "holdout"
    tags = {
        "kind": "study" if sweep else "run",
        **({"language": corpus.language} if corpus.language else {}),
        "source": corpus.source,
        "model": params.get("model", "auto"),
        "fingerprint": corpus.fingerprint,
        **{f"version.{name}": version for name, version in versions().items()},
        **(
            {"notice": corpus.notice, "mlflow.note.content": corpus.notice} if corpus.notice else {}
        ),
        "mlflow.source.name": Path(sys.argv[0]).name.replace("__main__.py", "indic_exp"),
    }
    dataset = {
        "name": corpus.name if corpus.source == "file" else f"{corpus.name} {corpus.source}",
        "digest": corpus.fingerprint,
        "source": settings.corpus.path or corpus.source,
        "documents": len(corpus),
    }
    return Entries(params, {}, tags, dataset)


def result_entries(result: Result) -> Entries:
    # MLflow's comparison plots the first metric.
    metrics: dict[str, Any] = {"accuracy": result.figures["accuracy"], **result.figures}
    metrics |= {f"seconds_{stage}": seconds for stage, seconds in result.timings.items()}
    metrics |= {f"fold_{key}": [fold[key] for fold in result.fold_figures] for key in _FOLD_SERIES}
    accuracy = estimate([Scored.of(result.outcome, result.corpus)], "accuracy")
    metrics |= {"accuracy_low": accuracy.low, "accuracy_high": accuracy.high}
    tags = {"method": result.method, "splits": splits_digest(result.outcome, result.corpus)}
    if result.search:
        tags |= {f"best.{key}": as_text(v) for key, v in result.search.winner.values.items()}
    return Entries(metrics=metrics, tags=tags)


@contextmanager
def kept_on_failure(write: Callable[[Path], None], out: Path | None) -> Iterator[Path]:
    """A folder that `write` fills. If it then cannot be stored, the files stay and the error says
    where."""
    folder = Path(tempfile.mkdtemp(prefix="indic_exp-"))
    keep = False
    try:
        try:
            write(folder)
        except OSError as error:
            raise StoreError(f"The results cannot be written: {error}") from error
        try:
            if out:
                copy_out(folder, out)
            yield folder
        except (StoreError, OSError) as error:
            keep = True
            raise StoreError(f"{str(error).rstrip('.')}. The results are in {folder}.") from error
    finally:
        if not keep:
            shutil.rmtree(folder, ignore_errors=True)


def publish(
    store: "Store", run_id: str, entries: Entries, write: Callable[[Path], None], out: Path | None
) -> None:
    """Finishes a run with these entries and with the files that `write` puts in a folder."""
    with kept_on_failure(write, out) as folder:
        store.log(run_id, entries)
        store.log_folder(run_id, folder)
        store.end_run(run_id, "FINISHED")
