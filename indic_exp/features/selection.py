"""Keeping the terms that say most about the categories."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError, DataError
from indic_exp.features.base import Step
from indic_exp.features.loops import move_columns
from indic_exp.features.statistics import TermStatistics, chi_square, mutual_information
from indic_exp.features.terms import TermMatrix, targets_of


@dataclass(frozen=True)
class Ranking:
    """Columns from best to worst, with the ascending values that put them in that order."""

    columns: Array
    sort_values: Array
    best_scores: Array


class Selector(Step):
    """Scores each term against each category, and keeps terms by one of three rules.

    `threshold`: a score that reaches it in any category. `keep`: the threshold that this share of
    the terms reaches; terms that tie with the last one stay too. `top_k`: each category's best k.
    """

    group = "selector"

    def __init__(
        self,
        threshold: float | None = None,
        keep: float | None = None,
        top_k: int | None = None,
        count: str = "documents",
    ) -> None:
        self.threshold = threshold
        self.keep = keep
        self.top_k = top_k
        self.count = count

    def _score(self, both: Array, sizes: Array) -> Array:
        raise NotImplementedError

    def check(self) -> None:
        if [self.threshold, self.keep, self.top_k].count(None) != 2:
            raise ConfigError("Give one of selector.threshold, selector.keep and selector.top_k.")

    def scores(self, statistics: TermStatistics) -> Array:
        """Shape (terms, categories)."""
        return self._score(*statistics.contingency(self.count))

    def ranking_rule(self) -> tuple[Any, ...]:
        """Equal for selectors that rank the terms alike."""
        return type(self), self.count, self.top_k is None

    def ranking(self, statistics: TermStatistics) -> Ranking:
        """Whatever the cut-off, the terms kept are the first of this ranking."""
        return statistics.remember(self.ranking_rule(), lambda: self._rank(self.scores(statistics)))

    def _rank(self, scores: Array) -> Ranking:
        best = scores.max(axis=1)
        if self.top_k is None:
            values = -best
        else:
            values = np.full(len(best), len(best))
            for category in scores.T:
                places = np.argsort(-category, kind="stable")
                values[places] = np.minimum(values[places], np.arange(len(best)))
        columns = values.argsort(kind="stable")
        return Ranking(columns, values[columns], best[columns])

    def choose(self, statistics: TermStatistics) -> int:
        """How many terms stay. Sets `threshold_`, the score that this comes to."""
        self.check()
        ranking = self.ranking(statistics)
        if self.top_k is not None:
            last: float = self.top_k - 1
        elif self.threshold is not None:
            last = -self.threshold
        else:
            last = ranking.sort_values[math.ceil((self.keep or 1) * len(ranking.columns)) - 1]
        kept = int(ranking.sort_values.searchsorted(last, side="right"))
        if not kept:
            raise DataError(
                f"selector.threshold={self.threshold:g} keeps no term: the best scores "
                f"{ranking.best_scores[0]:.3g}. Lower it, or give a share with selector.keep."
            )
        lowest = ranking.best_scores[:kept].min()
        self.threshold_ = float(lowest if self.threshold is None else self.threshold)
        return kept

    def _learn(self, X: TermMatrix, y: Any) -> TermMatrix:
        statistics = X.statistics or TermStatistics(X.matrix, y)
        kept = self.choose(statistics)
        columns = np.sort(self.ranking(statistics).columns[:kept])
        self.targets_ = targets_of(columns, len(X.terms))
        self.terms_ = X.terms.take(columns)
        return self.transform(X)

    def transform(self, X: TermMatrix) -> TermMatrix:
        return TermMatrix(move_columns(X.matrix, self.targets_, len(self.terms_)), self.terms_)


class MutualInformation(Selector):
    """The MI in nats of "term present" and "in this category"."""

    def _score(self, both: Array, sizes: Array) -> Array:
        return mutual_information(both, sizes)


class ChiSquare(Selector):
    """Pearson's chi-square of the same two events."""

    def _score(self, both: Array, sizes: Array) -> Array:
        return chi_square(both, sizes)
