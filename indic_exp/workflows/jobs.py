"""Running the jobs of one command."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from indic_exp.config.settings import Settings
from indic_exp.errors import DataError, IndicExpError
from indic_exp.evaluation.result import Result
from indic_exp.parallel import use_threads
from indic_exp.pipeline.assemble import assemble
from indic_exp.workflows.artifacts import check_out
from indic_exp.workflows.run import Experiments, run_once

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store


def run_jobs(
    jobs: list[Settings], store: "Store"
) -> Iterator[tuple[Settings, Result | IndicExpError]]:
    """Each job with its result or its error: one job's failure does not stop the others,
    unless the store itself is of no use."""
    experiments = Experiments()
    for job in jobs:
        try:
            with use_threads(job.n_jobs):
                result = _run(job, store, experiments)
        except MemoryError:
            advice = "Try n_jobs=1, model=svm_linear, or fewer terms with features.max_terms."
            yield job, DataError(f"Out of memory. {advice}")
        except IndicExpError as error:
            store.check()
            yield job, error
        else:
            yield job, result


def _run(job: Settings, store: "Store", experiments: Experiments) -> Result:
    assemble(job.recipe)
    if job.out:
        check_out(job.out)
    if job.sweep is None:
        return run_once(job, store, experiments)
    from indic_exp.workflows.sweep import run_sweep

    return run_sweep(job, job.sweep, store, experiments)
