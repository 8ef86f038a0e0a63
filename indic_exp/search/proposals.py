"""Which values to try next."""

import itertools
import warnings

import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)
from optuna.trial import FrozenTrial

from indic_exp.search.space import Dimension, Plan, Space, Values

optuna.logging.set_verbosity(optuna.logging.ERROR)

# Up to here, trying everything once beats a sampler that repeats itself.
_SMALL_GRID = 50


def distribution_of(dimension: Dimension) -> BaseDistribution:
    if dimension.choices:
        return CategoricalDistribution(dimension.choices)
    if dimension.integer:
        return IntDistribution(int(dimension.low), int(dimension.high), log=dimension.log)
    return FloatDistribution(dimension.low, dimension.high, log=dimension.log)


def listed_trials(space: Space, plan: Plan) -> list[Values] | None:
    """All the trials in order, where they are known beforehand."""
    if plan.name == "grid":
        return list(itertools.islice(space.grid(plan.points), plan.trials))
    if space.is_finite:
        grid = list(itertools.islice(space.grid(plan.points), _SMALL_GRID + 1))
        if len(grid) <= _SMALL_GRID:
            return grid[: plan.most_trials]
    return None


def propose(space: Space, past: list[FrozenTrial], count: int, seed: int) -> list[Values]:
    """The next batch. It depends on the past trials and the seed alone, so a study that was
    stopped and resumed proposes what an unbroken one does."""
    if not past:
        return [space.default()]
    with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
        sampler = optuna.samplers.TPESampler(
            seed=(seed * 1_000_003 + len(past)) % 2**32, constant_liar=True
        )
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.add_trials(past)
    return [_draw(space, study.ask()) for _ in range(count)]


def _draw(space: Space, trial: optuna.Trial) -> Values:
    def pick(d: Dimension, _: Values) -> object:
        if d.choices:
            return trial.suggest_categorical(d.name, d.choices)
        if d.integer:
            return trial.suggest_int(d.name, int(d.low), int(d.high), log=d.log)
        # Four digits are finer than any difference in score, and can be typed.
        return d.nearest(float(f"{trial.suggest_float(d.name, d.low, d.high, log=d.log):.4g}"))

    return space.draw(pick)


def importance(whole: optuna.Study, space: Space, trials: int) -> dict[str, float]:
    """Of the dimensions that all trials have; nothing where the trials cannot tell."""
    study = optuna.create_study(direction="maximize")
    study.add_trials(whole.get_trials(False)[:trials])
    values = [trial.value for trial in study.get_trials(False) if trial.value is not None]
    if len(set(values)) < 2:
        return {}
    with warnings.catch_warnings(action="ignore"):
        return optuna.importance.get_param_importances(
            study,
            evaluator=optuna.importance.PedAnovaImportanceEvaluator(),
            params=[dimension.name for dimension in space.dimensions if not dimension.option],
        )
