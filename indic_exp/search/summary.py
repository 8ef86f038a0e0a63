"""What a search found, as plain values."""

from dataclasses import dataclass, field
from typing import Any

from indic_exp.search.space import Values


@dataclass(frozen=True)
class Trial:
    number: int
    values: Values
    #: "complete", "pruned" or "failed".
    state: str
    #: The objective on the pooled folds; None unless complete.
    value: float | None
    #: The objective on the first fold, the first two, and so on.
    running: list[float]
    #: Means over the folds that were run.
    features: float | None
    threshold: float | None
    #: The study's own clock when the trial ended, in seconds.
    elapsed: float
    error: str | None = None
    #: Under nested cross-validation, the outer fold whose training documents were searched.
    outer_fold: int | None = None


def best_of(trials: list[Trial]) -> Trial | None:
    """The earliest of the best, so that a tie goes to the default."""
    complete = [trial for trial in trials if trial.value is not None]
    return max(complete, key=lambda trial: trial.value or 0, default=None)


@dataclass(frozen=True)
class SearchSummary:
    objective: str
    #: The study that chose the final model.
    trials: list[Trial]
    #: The studies inside the outer folds of nested cross-validation.
    outer_trials: list[Trial]
    #: The final model's trial: the best, or the default where `sweep.confirm` kept that.
    winner: Trial
    #: Each dimension's share in the objective's variation.
    importance: dict[str, float]
    #: The winner as a config without a sweep, and the command that runs it.
    best_config: dict[str, Any]
    command: str
    notes: list[str] = field(default_factory=list)

    @property
    def figures(self) -> dict[str, float]:
        """The search's own score was picked for being high, so its name warns against it."""
        return {
            "trials": len(self.trials) + len(self.outer_trials),
            "search_best_optimistic": self.winner.value or 0,
        }
