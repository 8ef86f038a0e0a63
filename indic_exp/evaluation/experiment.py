"""Scoring a pipeline on a corpus, and training the model that is kept."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array
from indic_exp.console import progress
from indic_exp.corpus.corpus import Corpus
from indic_exp.errors import ConfigError, DataError
from indic_exp.evaluation.outcome import Outcome
from indic_exp.evaluation.protocol import Protocol
from indic_exp.evaluation.runner import Fit, Runner
from indic_exp.evaluation.splits import Split, cross_validation, stratified_quarter
from indic_exp.parallel import thread_map
from indic_exp.pipeline.calibration import calibrate
from indic_exp.pipeline.categorizer import Categorizer


class Experiment:
    """A corpus under a protocol and a seed: the same splits for every pipeline."""

    def __init__(
        self, corpus: Corpus, protocol: Protocol, seed: int, runner: Runner | None = None
    ) -> None:
        self.corpus = corpus
        self.protocol = protocol
        self.seed = seed
        self.runner = runner or Runner(corpus.texts, corpus.labels, corpus.tokens)

    def folds(self, rows: Array | None = None) -> list[Split]:
        """Cross-validation within `rows`, by default the training pool."""
        return cross_validation(
            self.corpus.rows("train") if rows is None else rows,
            self.runner.codes,
            self.corpus.groups,
            self.protocol.folds,
            self.seed,
            self.protocol.repeats,
        )

    def fresh_folds(self, rows: Array) -> list[Split]:
        """Three more rounds of cross-validation, dealt unlike any of `folds`."""
        codes, groups = self.runner.codes, self.corpus.groups
        return cross_validation(rows, codes, groups, self.protocol.folds, self.seed + 2**32, 3)

    def dev(self) -> Split:
        if not len(dev := self.corpus.rows("dev")):
            raise ConfigError(
                f"evaluation=dev needs a dev split outside the training pool, and "
                f"{self.corpus.name} has none here. Use evaluation=cv or evaluation=holdout."
            )
        return Split(self.corpus.rows("train"), dev)

    def holdout(self) -> Split:
        pool, test = self.corpus.rows("train"), self.corpus.rows("test")
        if len(test):
            return Split(pool, test)
        return stratified_quarter(pool, self.runner.codes, self.corpus.groups, self.seed)

    def splits(self) -> list[Split]:
        """The splits that the protocol names."""
        if self.protocol.name == "cv":
            return self.folds()
        return [self.dev() if self.protocol.name == "dev" else self.holdout()]

    def whole(self, folds: list[Split]) -> Split:
        """Trains on all the folds' documents, and scores none."""
        rows = np.union1d(folds[0].train, folds[0].test)
        return Split(rows, rows[:0])

    def largest_fit(self, splits: list[Split]) -> int:
        """How many documents the final model will train on."""
        return len((self.whole(splits) if len(splits) > 1 else splits[0]).train)

    def describe(self, splits: list[Split]) -> str:
        if len(splits) > 1:
            repeats = self.protocol.repeats
            times = f", {repeats} times" if repeats > 1 else ""
            return f"{self.protocol.folds}-fold cross-validation{times}"
        role = self.corpus.roles[splits[0].test[0]]
        return "A held-out quarter" if role == "train" else f"The {role} split"

    def fit_all(self, pipeline: Pipeline, splits: Sequence[Split]) -> list[Fit]:
        with progress(f"{self.corpus.name}: training", len(splits), "models") as bar:
            at_once = self.runner.fits_at_once(pipeline, max(len(split.train) for split in splits))

            def fit(split: Split) -> Fit:
                fitted = self.runner.fit(pipeline, split)
                bar.update()
                return fitted

            return thread_map(fit, splits, at_once)

    def pooled(self, fits: Sequence[Fit]) -> Outcome:
        return Outcome(list(fits), self.runner.categories, self.runner.codes)

    def evaluate(
        self, pipeline: Pipeline, splits: list[Split], about: dict[str, Any]
    ) -> tuple[Outcome, Fit, Categorizer]:
        """The scored predictions, and the final model as a fit and as a categorizer.

        Under cross-validation it trains on all the folds. Otherwise it is the very model that was
        scored, calibrated by folds within its training documents.
        """
        if len(splits) > 1:
            final, *folds = self.fit_all(pipeline, [self.whole(splits), *splits])
            scored = folds
        else:
            final, *folds = self.fit_all(pipeline, [*splits, *self._inner_folds(splits[0].train)])
            scored = [final]
        return self.pooled(scored), final, self.categorizer(final, folds, about)

    def categorizer(self, final: Fit, folds: list[Fit], about: dict[str, Any]) -> Categorizer:
        """`folds` are out-of-fold scores of the documents that `final` was trained on."""
        if final.pipeline is None:
            raise DataError("The training documents are all in one category; two are needed.")
        known = np.unique(self.runner.codes[final.split.train])
        out_of_fold = self.pooled(folds)
        scores = out_of_fold.scores[:, known]
        scores = np.where(np.isnan(scores), np.nanmin(scores, axis=1, keepdims=True), scores)
        truth = known.searchsorted(out_of_fold.truth)
        return Categorizer(final.pipeline, calibrate(scores, truth, len(final.split.train)), about)

    def _inner_folds(self, rows: Array) -> list[Split]:
        groups = self.corpus.groups
        folds = max(2, min(self.protocol.folds, len(np.unique(groups[rows]))))
        return cross_validation(rows, self.runner.codes, groups, folds, self.seed)
