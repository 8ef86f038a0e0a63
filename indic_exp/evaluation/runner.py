"""Fits a pipeline on splits of one corpus, reusing each step's output while it stays valid."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from sklearn.base import clone
from sklearn.pipeline import FeatureUnion, Pipeline

from indic_exp.arrays import Array
from indic_exp.evaluation.count_cache import cached_counts
from indic_exp.evaluation.gram_ladder import GramLadder, ladder_fits
from indic_exp.evaluation.memo import Memo
from indic_exp.evaluation.splits import Split
from indic_exp.features.counts import TermCounter
from indic_exp.features.selection import Selector
from indic_exp.features.terms import SomeRows, TermMatrix
from indic_exp.features.vectors import Normalizer
from indic_exp.features.words import Tokenizer
from indic_exp.models.decisions import REJECTED
from indic_exp.models.kernel_svm import KernelSVM
from indic_exp.pipeline.assemble import Steps, find_step
from indic_exp.text.tokens import Tokens

_MEMO_BYTES = 2 * 2**30
#: Fits run side by side only while together they should stay under this.
_FITS_BYTES = 6 * 2**30
_FIT_BYTES_PER_ENTRY = 16


@dataclass(frozen=True)
class Fit:
    """What a model trained on a split's training rows says of its test rows."""

    split: Split
    #: A column for each of the corpus's categories; NaN for those absent from training.
    scores: Array
    #: Category numbers, or REJECTED.
    predicted: Array
    features: int
    #: The score that the selector's cut-off came to.
    threshold: float | None = None
    #: None from `Runner.score`, and where the training rows had a single category.
    pipeline: Pipeline | None = None


@dataclass(frozen=True)
class _Prepared:
    """Fitted steps, and their output for a split."""

    steps: Steps
    train: Any
    test: Any


class Runner:
    """Steps that learn nothing run once on the whole corpus; the rest see training rows alone."""

    def __init__(self, texts: pa.Array, labels: Array, tokens: Tokens | None = None) -> None:
        self.categories, self.codes = np.unique(labels, return_inverse=True)
        self.texts = texts
        self._tokens = tokens
        self._whole = Memo(_MEMO_BYTES)
        self._folds = Memo(_MEMO_BYTES)

    def fit(self, pipeline: Pipeline, split: Split) -> Fit:
        """Equals `clone(pipeline).fit(training texts)` and its scores of the test texts."""
        return self._fit(pipeline, split, remember=False)

    def score(self, pipeline: Pipeline, split: Split) -> Fit:
        """The same scores up to rounding, for a search: it keeps what later trials can reuse."""
        *steps, (_, model) = pipeline.steps
        if isinstance(model, KernelSVM) and isinstance(steps[-1][1], Normalizer):
            model.check(len(split.train))
            if np.ptp(self.codes[split.train]) and ladder_fits(split, model.memory_gb):
                return self._score_by_ladder(steps, clone(model), split)
        fit = self._fit(pipeline, split, remember=True)
        return Fit(split, fit.scores, fit.predicted, fit.features, fit.threshold)

    def fits_at_once(self, pipeline: Pipeline, documents: int) -> int:
        """Runs the steps that splits share, on every thread, and says how many fits memory allows.

        Raises ConfigError first if the model cannot train on this many documents.
        """
        *steps, (_, model) = pipeline.steps
        model.check(documents)
        needed = self._shared_entries(steps) * _FIT_BYTES_PER_ENTRY + model.working_bytes(documents)
        return int(max(1, min(_FITS_BYTES // max(needed, 1), model.fits_at_once(documents))))

    def _shared_entries(self, steps: Steps) -> int:
        if isinstance(union := steps[0][1], FeatureUnion):
            return sum(self._shared_entries(branch.steps) for _, branch in union.transformer_list)
        shared = self._on_whole(steps[: _count_shared(steps)])
        if hasattr(shared, "vectors"):
            return shared.vectors.size
        return shared.matrix.nnz if hasattr(shared, "matrix") else self.texts.nbytes

    def forget_folds(self) -> None:
        self._folds = Memo(_MEMO_BYTES)

    def _fit(self, pipeline: Pipeline, split: Split, remember: bool) -> Fit:
        y = self.codes[split.train]
        if not np.ptp(y):
            ones = np.ones((len(split.test), 1))
            return Fit(split, self._widened(ones, y[:1]), y[:1].repeat(len(ones)), 0)
        *steps, (name, model) = pipeline.steps
        prepared = self._prepare(steps, split, remember)
        model = clone(model).fit(prepared.train, y)
        nothing = np.empty((0, len(model.classes_)))
        scored = model.scores(prepared.test) if len(split.test) else nothing
        scores, predicted = self._verdict(model, scored)
        model.classes_ = self.categories[model.classes_]
        fitted = Pipeline([*prepared.steps, (name, model)])
        threshold = getattr(find_step(fitted, Selector), "threshold_", None)
        return Fit(split, scores, predicted, model.n_features_in_, threshold, fitted)

    def _score_by_ladder(self, steps: Steps, model: KernelSVM, split: Split) -> Fit:
        *before, (_, normalizer) = steps
        selector = clone(before.pop()[1]) if isinstance(before[-1][1], Selector) else None
        weighted = self._prepare(before, split, remember=True)
        kept, statistics = len(weighted.train.terms), weighted.train.statistics
        ranked, rule, threshold = np.arange(kept), None, None
        if selector is not None:
            kept, threshold = selector.choose(statistics), selector.threshold_
            ranked, rule = selector.ranking(statistics).columns, selector.ranking_rule()
        ladder = self._folds.get(
            (split, _key(before), "ladder", rule),
            lambda: GramLadder(weighted.train, weighted.test, ranked),
        )
        products, lengths = ladder.products(kept, clone(normalizer))
        scores = model.scores_from_products(products, lengths, self.codes[split.train])
        return Fit(split, *self._verdict(model, scores), kept, threshold)

    def _verdict(self, model: Any, scores: Array) -> tuple[Array, Array]:
        chosen = model.decide(scores)
        predicted = np.where(chosen == REJECTED, REJECTED, model.classes_[chosen])
        return self._widened(scores, model.classes_), predicted

    def _widened(self, scores: Array, known: Array) -> Array:
        wide = np.full((len(scores), len(self.categories)), np.nan)
        wide[:, known] = scores
        return wide

    def _prepare(self, steps: Steps, split: Split, remember: bool) -> _Prepared:
        if _count_shared(steps) == len(steps):
            whole = self._on_whole(steps)
            return _Prepared(steps, _take(whole, split.train), _take(whole, split.test))
        # A search moves the cut-off at every trial, so what follows it is seldom asked for again.
        if remember and not any(find_step(step, Selector) for _, step in steps):
            return self._folds.get((split, _key(steps)), lambda: self._learn(steps, split, True))
        return self._learn(steps, split, remember)

    def _learn(self, steps: Steps, split: Split, remember: bool) -> _Prepared:
        """Fit the last of the steps."""
        *before, (name, step) = steps
        if isinstance(step, FeatureUnion):
            return self._unite(name, step, split, remember)
        earlier = self._prepare(before, split, remember)
        if isinstance(step, Normalizer):
            # Frees the raw counts, which only a selector needs.
            earlier = replace(earlier, train=replace(earlier.train, statistics=None))
        step = clone(step)
        train = step.fit_transform(earlier.train, self.codes[split.train])
        return _Prepared([*earlier.steps, (name, step)], train, step.transform(earlier.test))

    def _unite(self, name: str, union: FeatureUnion, split: Split, remember: bool) -> _Prepared:
        weights, branches, train, test = union.transformer_weights or {}, [], [], []
        for branch, pipeline in union.transformer_list:
            part = self._prepare(pipeline.steps, split, remember)
            branches.append((branch, Pipeline(part.steps)))
            train.append(part.train * weights.get(branch, 1))
            test.append(part.test * weights.get(branch, 1))
        fitted = FeatureUnion(branches, transformer_weights=weights)
        return _Prepared([(name, fitted)], sp.hstack(train, "csr"), sp.hstack(test, "csr"))

    def _on_whole(self, steps: Steps) -> Any:
        if not steps:
            return self.texts
        *before, (_, step) = steps
        if self._tokens is not None and _key(steps) == _key([("tokens", Tokenizer())]):
            return self._tokens

        def compute() -> Any:
            output = step.fit_transform(self._on_whole(before))
            # Arrow would hold on to its working memory, gigabytes of it after a large corpus.
            pa.default_memory_pool().release_unused()
            return output

        # Single words alone are counted faster than they are read from disk.
        if isinstance(step, TermCounter) and (step.char_max or step.word_ngrams > 1):
            on_disk = partial(cached_counts, self.texts, repr(_key(steps)), compute)
            return self._whole.get(_key(steps), on_disk)
        return self._whole.get(_key(steps), compute)


def _count_shared(steps: Steps) -> int:
    """How many leading steps learn nothing."""
    learning = (i for i, (_, step) in enumerate(steps) if getattr(step, "learns", True))
    return next(learning, len(steps))


def _key(steps: Steps) -> Hashable:
    def describe(step: Any) -> tuple[Any, str]:
        if isinstance(step, FeatureUnion):
            branches = tuple(_key(branch.steps) for _, branch in step.transformer_list)
            return branches, repr(step.transformer_weights)
        return type(step), repr(step.get_params())

    return tuple(describe(step) for _, step in steps)


def _take(whole: Any, rows: Array) -> Any:
    if len(rows) == len(whole):
        return whole
    if isinstance(whole, TermMatrix):
        return SomeRows(whole.matrix, whole.terms, rows)
    return whole.take(rows)
