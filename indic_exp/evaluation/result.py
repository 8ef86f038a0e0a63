"""Everything that a run found."""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from indic_exp.corpus.corpus import Corpus
from indic_exp.evaluation.metrics import category_scores, yes_counts
from indic_exp.evaluation.outcome import Outcome
from indic_exp.evaluation.runner import Fit
from indic_exp.models.decisions import NO_LABEL
from indic_exp.pipeline.categorizer import Categorizer

if TYPE_CHECKING:
    import pandas as pd

    from indic_exp.search.summary import SearchSummary


@dataclass(frozen=True, repr=False)
class Result:
    name: str
    run_id: str
    #: The resolved config, as in config.yaml.
    config: dict[str, Any]
    corpus: Corpus
    #: How the scores were measured, in words.
    method: str
    outcome: Outcome
    final: Fit
    model: Categorizer
    #: Seconds, by stage.
    timings: dict[str, float]
    search: "SearchSummary | None" = None
    #: Where the MLflow UI shows the run.
    link: str = ""
    #: With evaluation.learning_curve: the same test rows after training on growing shares.
    learning_curve: list[Outcome] = field(default_factory=list)

    @cached_property
    def metrics(self) -> dict[str, Any]:
        """The content of metrics.json."""
        outcome = self.outcome
        each = category_scores(outcome.confusion)
        return {
            "run_id": self.run_id,
            "name": self.name,
            **({"notice": self.corpus.notice} if self.corpus.notice else {}),
            "method": self.method,
            "fingerprint": self.corpus.fingerprint,
            **self.figures,
            "categories": {
                category: {name: values[code].item() for name, values in each.items()}
                for code, category in enumerate(outcome.categories)
            },
            "folds": self.fold_figures,
            **({"learning_curve": self.curve_figures} if self.learning_curve else {}),
            "seconds": self.timings,
        }

    @cached_property
    def figures(self) -> dict[str, float]:
        """The metrics that are single numbers."""
        outcome, model = self.outcome, self.model.pipeline[-1]
        return {
            "documents": len(np.union1d(self.final.split.train, outcome.rows)),
            "training_documents": len(self.final.split.train),
            "scored_documents": len(np.unique(outcome.rows)),
            **_size(self.final),
            **outcome.overall(),
            **(yes_counts(outcome.scores, outcome.truth) if model.says_yes_or_no else {}),
            **(self.search.figures if self.search else {}),
        }

    @cached_property
    def fold_figures(self) -> list[dict[str, float]]:
        pairs = zip(self.outcome.fits, self.outcome.per_fit(), strict=True)
        return [{**scores, **_size(fit)} for fit, scores in pairs]

    @cached_property
    def curve_figures(self) -> list[dict[str, float]]:
        return [
            {"documents": round(fmean(len(fit.split.train) for fit in step.fits)), **step.overall()}
            for step in self.learning_curve
        ]

    def prediction_table(self) -> pa.Table:
        """The content of predictions.csv, in the corpus's order within each repeat."""
        outcome = self.outcome
        places = np.array([(fit.split.fold, fit.split.repeat) for fit in outcome.fits])
        folds, repeats = places[outcome.fit_numbers].T
        names = np.append(outcome.categories, NO_LABEL)
        columns = {
            "id": self.corpus.ids[outcome.rows],
            "label": names[outcome.truth],
            "predicted": names[outcome.predicted],
            "fold": folds,
            **({"repeat": repeats} if repeats.any() else {}),
        }
        for category, scores in zip(outcome.categories, outcome.scores.T, strict=True):
            columns[f"score_{category}"] = pa.array(scores.round(6), from_pandas=True)
        return pa.table(columns).take(np.lexsort((outcome.rows, repeats)))

    @property
    def predictions(self) -> "pd.DataFrame":
        return self.prediction_table().to_pandas()

    def __repr__(self) -> str:
        notice = f" {self.corpus.notice}" if self.corpus.notice else ""
        accuracy = self.figures["accuracy"]
        return f"<Result of {self.name}: accuracy {accuracy:.1%}, run {self.run_id}.{notice}>"


def _size(fit: Fit) -> dict[str, float]:
    threshold = {} if fit.threshold is None else {"threshold": fit.threshold}
    return {"features": fit.features, **threshold}
