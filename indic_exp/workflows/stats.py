"""Describing a corpus: its categories, its words, and the words that tell the categories apart."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array
from indic_exp.config.settings import Settings
from indic_exp.corpus.corpus import Corpus
from indic_exp.corpus.statistics import Vocabulary, vocabulary_growth
from indic_exp.errors import DataError
from indic_exp.features.counts import TermCounter
from indic_exp.features.statistics import TermStatistics, mutual_information
from indic_exp.features.words import StopWords, Tokenizer
from indic_exp.parallel import use_threads
from indic_exp.pipeline.recipe import GROUPS
from indic_exp.reports.tables import Table
from indic_exp.reports.word_laws import exponent_text, growth_plot, zipf_plot
from indic_exp.text.tokens import Tokens
from indic_exp.workflows.artifacts import check_out
from indic_exp.workflows.findings import Findings
from indic_exp.workflows.publish import settings_entries
from indic_exp.workflows.run import Experiments, recording

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

#: The keys of `features` that decide what a word is.
WORD_KEYS = ("tokens", "stop_words", "stem")
_FREQUENT_WORDS = 20
_BEST_WORDS = 20
_BEST_IN_A_LINE = 6


def run_stats(job: Settings, store: "Store") -> Findings:
    started = time.time()
    if job.out:
        check_out(job.out)
    with use_threads(job.n_jobs):
        corpus = Experiments().get(job).corpus
        findings = describe(job, corpus)
    run_id = store.start_run(job.mlflow_experiment, f"{corpus.name} stats", started)
    with recording(store, run_id):
        entries = settings_entries(job, corpus)
        unused = (*GROUPS, "evaluation", "sweep")
        used = [f"features.{key}" for key in WORD_KEYS]
        entries = replace(
            entries,
            params={
                k: v for k, v in entries.params.items() if k in used or not k.startswith(unused)
            },
            metrics={k: v for k, v in findings.metrics.items() if isinstance(v, int | float)},
            tags={k: v for k, v in entries.tags.items() if k != "model"} | {"kind": "stats"},
        )
        findings.record(store, run_id, entries, job.out)
    return findings


def describe(job: Settings, corpus: Corpus) -> Findings:
    name, notice = corpus.name, corpus.notice
    tokens = _words(corpus, dict(job.recipe.features))
    whole, growth = Vocabulary.of(tokens), vocabulary_growth(tokens, job.recipe.seed)
    categories, codes = np.unique(corpus.labels, return_inverse=True)
    sizes = {c: _size(tokens.take(np.flatnonzero(codes == n))) for n, c in enumerate(categories)}
    sizes = dict(sorted(sizes.items(), key=lambda item: -item[1]["documents"]))
    best = dict(zip(categories, best_words(tokens, codes), strict=True))
    figures = {
        **_size(tokens),
        "words_seen_once": int((whole.counts == 1).sum()),
        "zipf_exponent": whole.zipf_exponent,
        "growth_exponent": growth.exponent,
    }
    tables = [
        _summary_table(figures, len(categories)),
        _category_table(sizes, len(corpus)),
        _frequent_table(whole),
        *_best_tables({category: best[category] for category in sizes}),
    ]
    files = ("summary", "categories", "frequent_terms", "best_terms_in_short", "best_terms")
    ranks = np.arange(1, len(whole.words) + 1)
    return Findings(
        title=f"Statistics of {name}",
        introduction=[_source_line(job, corpus)],
        config=job.config,
        metrics={"name": name, "fingerprint": corpus.fingerprint, **figures, "categories": sizes},
        tables={f: replace(table, notice=notice) for f, table in zip(files, tables, strict=True)},
        plots={
            "zipf": zipf_plot(name, whole.zipf(), notice),
            "vocabulary_growth": growth_plot(name, growth, notice),
        },
        data={
            "vocabulary": pa.table({"rank": ranks, "term": whole.words, "count": whole.counts}),
            "vocabulary_growth": pa.table({"tokens": growth.x, "vocabulary": growth.y}),
            **({"audit": pa.Table.from_pylist(audit)} if (audit := corpus.audit.rows()) else {}),
        },
        notice=notice,
        details=["best_terms"],
    )


def best_words(tokens: Tokens, codes: Array) -> list[list[tuple[str, float, int, int]]]:
    """For each category, its words with their MI and their documents inside it and outside.

    A word that avoids a category has a high MI with it too; such words are left out.
    """
    counted = TermCounter(word_ngrams=1, char_max=0).transform(tokens)
    inside, sizes = TermStatistics(counted.matrix, codes).contingency("documents")
    everywhere, best = inside.sum(axis=1), []
    for scores, own, size in zip(mutual_information(inside, sizes).T, inside.T, sizes, strict=True):
        typical = np.flatnonzero(own * sizes.sum() > everywhere * size)
        top = typical[np.argsort(-scores[typical], kind="stable")[:_BEST_WORDS]]
        best.append(
            [
                (word, float(scores[i]), int(own[i]), int(everywhere[i] - own[i]))
                for word, i in zip(counted.terms.take(top).names(), top, strict=True)
            ]
        )
    return best


def _source_line(job: Settings, corpus: Corpus) -> str:
    line = f"Source: {job.corpus.path or corpus.source}."
    if corpus.source in ("file", "sample") or job.corpus.splits:
        return line
    return f"{line} Its test split is left out; corpus.splits=all counts it too."


def _words(corpus: Corpus, features: dict[str, Any]) -> Tokens:
    kind = features.get("tokens", "words")
    tokens = corpus.tokens if kind == "words" else Tokenizer(kind).transform(corpus.texts)
    if features.get("stop_words"):
        tokens = StopWords(features["stop_words"], kind).fit_transform(tokens)
    if not len(tokens.ids):
        raise DataError("features.stop_words leaves no word to count.")
    return TermCounter(stem=features.get("stem", False)).stemmed(tokens)


def _size(tokens: Tokens) -> dict[str, int]:
    vocabulary = int(np.count_nonzero(tokens.frequencies()))
    return {"documents": len(tokens), "tokens": len(tokens.ids), "vocabulary": vocabulary}


def _summary_table(figures: dict[str, Any], categories: int) -> Table:
    rows = [
        ["documents", f"{figures['documents']:,}"],
        ["categories", f"{categories:,}"],
        ["tokens", f"{figures['tokens']:,}"],
        ["tokens a document", f"{figures['tokens'] / figures['documents']:,.1f}"],
        ["vocabulary", f"{figures['vocabulary']:,}"],
        ["words seen once", f"{figures['words_seen_once']:,}"],
        ["Zipf exponent", exponent_text(figures["zipf_exponent"])],
        ["vocabulary growth exponent", exponent_text(figures["growth_exponent"])],
    ]
    return Table("The corpus", ["figure", "value"], rows)


def _category_table(sizes: dict[str, dict[str, int]], documents: int) -> Table:
    rows = [
        [name, *(f"{n:,}" for n in size.values()), f"{100 * size['documents'] / documents:.1f}"]
        for name, size in sizes.items()
    ]
    headers = ["category", "documents", "tokens", "vocabulary", "% of documents"]
    return Table("Categories", headers, rows)


def _frequent_table(whole: Vocabulary) -> Table:
    pairs = zip(whole.words[:_FREQUENT_WORDS], whole.counts.tolist(), strict=False)
    rows = [[word, f"{count:,}", f"{100 * count / whole.tokens:.2f}"] for word, count in pairs]
    return Table("The most frequent terms", ["term", "count", "% of tokens"], rows)


def _best_tables(best: dict[str, list[tuple[str, float, int, int]]]) -> tuple[Table, Table]:
    title = "Each category's best terms by mutual information"
    lines = [[c, ", ".join(w for w, *_ in words[:_BEST_IN_A_LINE])] for c, words in best.items()]
    rows = [
        [category, word, f"{score:.4g}", inside, outside]
        for category, words in best.items()
        for word, score, inside, outside in words
    ]
    headers = ["category", "term", "MI (nats)", "documents in it", "in the others"]
    return (
        Table(title, ["category", "terms"], lines, text_columns=2),
        Table(f"{title}, in full", headers, rows, text_columns=2),
    )
