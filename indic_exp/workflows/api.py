"""What `import indic_exp` offers. Each function imports only what it needs."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indic_exp.errors import ConfigError, IndicExpError, ModelError

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

    from indic_exp.pipeline.categorizer import Categorizer


def run(*overrides: str) -> Any:
    """Runs as the command line does and returns the `Result`; with "-m", a list of them."""
    from indic_exp.config.arguments import read_arguments
    from indic_exp.tracking.recorder import open_store
    from indic_exp.workflows.jobs import run_jobs

    arguments = read_arguments(overrides)
    jobs = arguments.jobs()
    with open_store() as store:
        if jobs[0].paper:
            from indic_exp.workflows.papers.study import run_paper

            return run_paper(jobs, store)
        results = [result for _, result in run_jobs(jobs, store)]
    for result in results:
        if isinstance(result, IndicExpError):
            raise result
    return results if arguments.multirun or len(results) > 1 else results[0]


def make_pipeline(*overrides: str) -> "Pipeline":
    """An unfitted scikit-learn estimator on raw strings."""
    from indic_exp.config.arguments import read_arguments
    from indic_exp.pipeline.assemble import assemble

    job, *others = read_arguments(overrides).jobs()
    if others or job.sweep:
        raise ConfigError("make_pipeline takes single values. Search its result with GridSearchCV.")
    return assemble(job.recipe)


def load_model(run_id_or_folder: str | os.PathLike[str]) -> "Categorizer":
    """The model in a folder, which needs no MLflow, or the model of a run in the store."""
    from indic_exp.pipeline.storage import read_model

    name = os.fspath(run_id_or_folder)
    if (path := Path(name).expanduser()).exists():
        return read_model(path)
    from indic_exp.tracking.location import RUN_ID

    if not RUN_ID.fullmatch(name):
        raise ModelError(f"{name} is neither a folder nor a run id.")
    from indic_exp.tracking.reading import RunReader

    reader = RunReader()
    with reader.artifact(reader.run(name).id, "model") as folder:
        return read_model(folder)
