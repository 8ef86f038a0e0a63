"""A trained model, from raw text to labels."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array, as_numpy, offsets_of, run_batches
from indic_exp.errors import ConfigError
from indic_exp.features.words import Tokenizer, as_texts
from indic_exp.models.c45 import C45
from indic_exp.models.decisions import NO_LABEL, REJECTED
from indic_exp.parallel import thread_count, thread_map
from indic_exp.pipeline.assemble import find_step
from indic_exp.pipeline.calibration import Calibration, CutOff
from indic_exp.pipeline.explain import Weighted, deciding_words
from indic_exp.pipeline.word_lookup import WordLookup, has_word_terms
from indic_exp.text.tokens import Texts, as_list

#: Text scored at a time. Less repeats the work on common words; more leaves the processor's cache.
BATCH_BYTES = 2**24
_BYTES_PER_SCORE = 8


@dataclass(frozen=True, repr=False)
class Categorizer:
    """Each method takes a list, NumPy array, pandas column or Arrow array of strings."""

    pipeline: Pipeline
    calibration: Calibration
    #: Where it came from: the run's name, the corpus, and the sample's notice if it has one.
    about: dict[str, Any]

    @property
    def classes_(self) -> Array:
        return self.pipeline.steps[-1][1].classes_

    @property
    def counts_terms_only(self) -> bool:
        """False with an encoder, which reads any word and shares out the cores by itself."""
        return isinstance(self.pipeline.steps[0][1], Tokenizer)

    @property
    def batches_at_once(self) -> int:
        """More would only wait for the interpreter's lock, and hold memory meanwhile."""
        return min(thread_count(), 4) if self.counts_terms_only else 1

    def predict(self, texts: Any, min_precision: float | None = None) -> Array:
        """Each text's category. It is "" where the model knows none of the text's terms, where its
        decision rule rejects the text, or where it is too unsure for `min_precision`."""
        lowest = self._lowest_probability(min_precision)
        codes = self._in_batches(texts, lambda scores, known: self._decide(scores, known, lowest))
        return self._labels[_joined(codes)]

    def predict_proba(self, texts: Any) -> Array:
        """Calibrated probabilities, a column for each of `classes_`. A text with no known term
        gets the categories' shares of the training documents."""

        def probabilities(scores: Array, known: Array) -> Array:
            calibrated = self.calibration.probabilities(scores)
            return np.where(known[:, None], calibrated, self.calibration.shares)

        return _joined(self._in_batches(texts, probabilities))

    def label(
        self, texts: Any, top: int = 0, min_precision: float | None = None, explain: bool = False
    ) -> pa.Table:
        """The columns that the `predict` command adds; docs/predict.md lists them."""
        if top < 0:
            raise ConfigError(f"top cannot be {top}. Give how many categories to rank.")
        lowest, texts = self._lowest_probability(min_precision), as_texts(texts)
        names = pa.array([str(name) for name in self._labels], pa.string())

        def columns(scores: Array, known: Array) -> pa.Table:
            ranked = np.argsort(-scores, axis=1, kind="stable")[:, : max(top, 1)]
            chances = np.take_along_axis(self.calibration.probabilities(scores), ranked, axis=1)
            chances = chances.round(4)
            table = {
                "predicted": names.take(self._decide(scores, known, lowest) % len(names)),
                "score": pa.array(chances[:, 0], mask=~known),
            }
            for place, codes in enumerate(ranked.T[:top]):
                table[f"top_{place + 1}"] = names.take(np.where(known, codes, len(names) - 1))
                table[f"top_{place + 1}_score"] = pa.array(chances[:, place], mask=~known)
            return pa.table(table)

        table = pa.concat_tables(self._in_batches(texts, columns))
        if not explain:
            return table
        found = deciding_words(self.pipeline, as_list(texts), table["predicted"].to_pylist())
        words = [" ".join(word for word, _ in weighted) for weighted in found]
        return table.append_column("words", pa.array(words, pa.string()))

    def explain(self, texts: Any, top: int = 5) -> list[Weighted]:
        """For each text, the whole words that spoke most for its label, with their weights."""
        texts = as_list(as_texts(texts))
        return deciding_words(self.pipeline, texts, self.predict(texts).tolist(), top)

    def cut_off(self, min_precision: float) -> CutOff:
        """What `min_precision` comes to; raises ModelError if this model cannot reach it."""
        if min_precision not in self._cut_offs:
            decide = self.pipeline[-1].decide
            self._cut_offs[min_precision] = self.calibration.cut_off(min_precision, decide)
        return self._cut_offs[min_precision]

    def tree_text(self) -> str:
        """C4.5's tree. A term is in quotes, so that a space at the edge of a word shows."""
        model = find_step(self.pipeline, C45)
        if model is None:
            raise ConfigError("Only model=c45 has a tree.")
        names = [f"feature {column}" for column in range(model.n_features_in_)]
        steps = self.pipeline.named_steps
        if self.counts_terms_only and "lsi" not in steps:
            names = [f'"{term}"' for term in steps.get("selector", steps["weights"]).terms_.names()]
        return model.tree_text(names)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes a model folder, which `indic_exp.load_model`, `predict` and MLflow open."""
        from indic_exp.pipeline.storage import save_model

        save_model(self, Path(folder).expanduser())

    def __repr__(self) -> str:
        notice = f" {self.about['notice']}" if self.about.get("notice") else ""
        name = self.about.get("name") or type(self.pipeline[-1]).__name__
        return f"<Categorizer {name}: {len(self.classes_)} categories.{notice}>"

    @cached_property
    def _labels(self) -> Array:
        """The categories, and last the label that REJECTED indexes."""
        return np.array([*self.classes_.tolist(), NO_LABEL], dtype=object)

    @cached_property
    def _steps(self) -> list[tuple[str, Any]]:
        if not has_word_terms(self.pipeline):
            return self.pipeline.steps
        lookup = WordLookup(self.pipeline)
        return [("lookup", lookup), *lookup.rest]

    @cached_property
    def _cut_offs(self) -> dict[float, CutOff]:
        return {}

    def _lowest_probability(self, min_precision: float | None) -> float:
        return 0 if min_precision is None else self.cut_off(min_precision).probability

    def _decide(self, scores: Array, known: Array, lowest: float) -> Array:
        if lowest:
            known = known & (self.calibration.probabilities(scores).max(axis=1) >= lowest)
        return np.where(known, self.pipeline.steps[-1][1].decide(scores), REJECTED)

    def _in_batches(self, texts: Any, use: Callable[[Array, Array], Any]) -> list[Any]:
        """`use(scores, known)` for consecutive batches of the texts."""
        texts = as_texts(texts)
        if not len(texts):
            return [use(np.empty((0, len(self.classes_))), np.empty(0, dtype=bool))]
        if len(texts) == 1:
            return [use(*self._score(texts))]
        sizes = _utf8_sizes(texts) + _BYTES_PER_SCORE * len(self.classes_)
        return thread_map(
            lambda rows: use(*self._score(texts[rows[0] : rows[1]])),
            run_batches(offsets_of(sizes), BATCH_BYTES),
            at_most=self.batches_at_once,
        )

    def _score(self, texts: Texts) -> tuple[Array, Array]:
        """The scores, and which texts hold a term that the model knows."""
        # Pipeline's own methods cost more than one text's work.
        *steps, (_, model) = self._steps
        vectors: Any = texts
        for _, step in steps:
            vectors = step.transform(vectors)
        ends = vectors.indptr if self.counts_terms_only else Tokenizer().transform(texts).offsets
        return model.scores(vectors), ends[1:] > ends[:-1]


def _utf8_sizes(texts: Texts) -> Array:
    if isinstance(texts, list):
        # An Indic letter takes three bytes.
        return 3 * np.fromiter(map(len, texts), np.int64, len(texts))
    return as_numpy(pc.binary_length(pa.chunked_array(texts)).combine_chunks(), np.int64)


def _joined(parts: list[Array]) -> Array:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
