"""The whole words that speak for a category. docs/predict.md gives the methods."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array, offsets_of, run_batches
from indic_exp.features.words import Tokenizer
from indic_exp.parallel import thread_map
from indic_exp.pipeline.assemble import find_step
from indic_exp.pipeline.word_shares import is_linear_in_terms, word_shares
from indic_exp.text.tokens import Tokens

Weighted = list[tuple[str, float]]
#: From a text's words and a group of them, the words of a text that tests the group.
Variant = Callable[[list[str], set[str]], list[str]]

#: The text of a batch, by method.
_SHARED_CHARACTERS, _PROBED_CHARACTERS = 2**21, 2**19
_PROBED_WORDS = 2000
_GROUPS = 16
_SAMPLE_CHARACTERS = 2**21
_CANDIDATES = 600
# Smaller differences between scores are rounding.
_NOISE = 1e-6


def deciding_words(
    pipeline: Pipeline, texts: list[str], categories: list[str], top: int = 5, alone: bool = False
) -> list[Weighted]:
    """For each text, the normalized words that spoke most for its category, with their weights.

    A weight is what the word adds to the category's score, less what it adds to the average
    category's. A text whose category the model lacks, such as "", gets no words. With `alone`, each
    word is scored as a text by itself, which is rougher and spares an encoder most of its work.
    """
    code_of = {str(name): code for code, name in enumerate(pipeline.classes_)}
    codes = np.array([code_of.get(str(name), -1) for name in categories], dtype=int)
    rows = np.flatnonzero(codes >= 0)
    is_linear = is_linear_in_terms(pipeline)
    method, most = (_shared_out, _SHARED_CHARACTERS) if is_linear else (_probed, _PROBED_CHARACTERS)
    method = _scored_alone if alone else method
    found: list[Weighted] = [[] for _ in texts]
    # A short text counts for more than its length, since probing makes many of it.
    sizes = np.array([len(texts[row]) + 200 for row in rows], dtype=int)

    def explain(bounds: tuple[int, int]) -> None:
        batch = rows[slice(*bounds)]
        tokens = _tokens(pipeline, [texts[row] for row in batch])
        for row, words in zip(batch, method(pipeline, tokens, codes[batch], top), strict=True):
            found[row] = words

    if len(rows):
        # The models that are probed share out the cores by themselves.
        thread_map(explain, run_batches(offsets_of(sizes), most), None if is_linear else 1)
    return found


def strongest_words(
    pipeline: Pipeline, texts: Any, labels: Any, top: int = 10
) -> dict[str, list[str]]:
    """Each category's strongest words, among those that mark it in a sample of these texts.

    A word's strength is how far it leans the model to the category when it stands alone, times
    the square root of how many more of the category's texts hold it than chance would have.
    """
    names, labels = [str(name) for name in pipeline.classes_], np.asarray(labels).astype(str)
    budget = _SAMPLE_CHARACTERS // len(names)
    samples = [_sample(texts, np.flatnonzero(labels == name), budget) for name in names]
    tokens = _tokens(pipeline, [text for sample in samples for text in sample])
    shape = (len(tokens), len(tokens.words))
    holds = sp.csr_array((np.ones(len(tokens.ids), bool), tokens.ids, tokens.offsets), shape=shape)
    holds.sum_duplicates()
    overall = holds.sum(axis=0) / max(len(tokens), 1)
    bounds = offsets_of(np.array([len(sample) for sample in samples]))
    marking = []
    for code, sample in enumerate(samples):
        excess = holds[bounds[code] : bounds[code + 1]].sum(axis=0) - overall * len(sample)
        clearest = np.argsort(-excess / np.sqrt(overall + 1e-9), kind="stable")
        clearest = clearest[: max(2 * top, _CANDIDATES // len(names))]
        marking += [(code, tokens.words[i], excess[i]) for i in clearest if excess[i] > 0]

    codes = np.array([code for code, _, _ in marking] + list(range(len(names))))
    leads = _leads(pipeline, [word for _, word, _ in marking] + [""] * len(names), codes)
    strengths: list[Weighted] = [[] for _ in names]
    for (code, word, excess), lead in zip(marking, leads, strict=False):
        strengths[code].append((word, (lead - leads[len(marking) + code]) * excess**0.5))
    return {
        name: [word for word, _ in _best(words, top)]
        for name, words in zip(names, strengths, strict=True)
    }


def _sample(texts: Any, rows: Array, characters: int) -> list[str]:
    sample = []
    for row in np.random.default_rng(0).permutation(rows).tolist():
        sample.append(str(texts[row])[: 10 * _PROBED_WORDS])
        if (characters := characters - len(sample[-1]) - 100) <= 0:
            break
    return sample


def _tokens(pipeline: Pipeline, texts: list[str]) -> Tokens:
    return (find_step(pipeline, Tokenizer) or Tokenizer()).transform(texts)


def _best(words: Weighted, top: int) -> Weighted:
    return sorted((pair for pair in words if pair[1] > _NOISE), key=lambda p: (-p[1], p[0]))[:top]


def _shared_out(pipeline: Pipeline, tokens: Tokens, codes: Array, top: int) -> list[Weighted]:
    shares = word_shares(pipeline, tokens, codes)
    found = []
    for row in range(len(tokens)):
        entries = slice(shares.indptr[row], shares.indptr[row + 1])
        ids, weights = shares.indices[entries], shares.data[entries]
        largest = np.argsort(-weights, kind="stable")[:top]
        found.append(_best([(tokens.words[ids[i]], float(weights[i])) for i in largest], top))
    return found


def _probed(pipeline: Pipeline, tokens: Tokens, codes: Array, top: int) -> list[Weighted]:
    """What the category loses without each word. Where no word is missed, as under a unanimous
    vote, what it gains from each word alone."""
    documents = _probed_words(tokens)
    found = _narrow(pipeline, documents, codes, top, _without, -1)
    unmoved = [row for row, words in enumerate(found) if not words]
    alone = _narrow(pipeline, [documents[row] for row in unmoved], codes[unmoved], top, _only, 1)
    for row, words in zip(unmoved, alone, strict=True):
        found[row] = words
    return found


def _scored_alone(pipeline: Pipeline, tokens: Tokens, codes: Array, top: int) -> list[Weighted]:
    found = []
    for document, code in zip(_probed_words(tokens), codes, strict=True):
        words = list(dict.fromkeys(document))
        nothing, *leads = _leads(pipeline, ["", *words], np.full(len(words) + 1, code)).tolist()
        found.append(_best([(w, x - nothing) for w, x in zip(words, leads, strict=True)], top))
    return found


def _probed_words(tokens: Tokens) -> list[list[str]]:
    documents = np.split(tokens.ids, tokens.offsets[1:-1])
    return [[tokens.words[i] for i in ids[:_PROBED_WORDS]] for ids in documents]


def _without(words: list[str], group: set[str]) -> list[str]:
    return [word for word in words if word not in group]


def _only(words: list[str], group: set[str]) -> list[str]:
    return [word for word in words if word in group]


def _narrow(
    pipeline: Pipeline,
    documents: list[list[str]],
    codes: Array,
    top: int,
    variant: Variant,
    sign: int,
) -> list[Weighted]:
    """Tests each text's words in a fixed number of groups, and goes on with the best third of the
    groups until each is one word. The cost grows with the logarithm of the text's length."""
    width = max(_GROUPS, 3 * top)
    found: list[Weighted] = [[] for _ in documents]
    pending = {row: list(dict.fromkeys(words)) for row, words in enumerate(documents) if words}
    while pending:
        dealt = {
            row: [words[i::width] for i in range(min(width, len(words)))]
            for row, words in pending.items()
        }
        tests = [(row, set(group)) for row, groups in dealt.items() for group in [[], *groups]]
        variants = [" ".join(variant(documents[row], group)) for row, group in tests]
        leads = iter(_leads(pipeline, variants, codes[[row for row, _ in tests]]).tolist())
        pending = {}
        for row, groups in dealt.items():
            untouched = next(leads)
            gains = [sign * (next(leads) - untouched) for _ in groups]
            if len(groups[0]) == 1:
                found[row] = _best([(g[0], x) for g, x in zip(groups, gains, strict=True)], top)
            else:
                best = np.argsort(gains, kind="stable")[::-1][: width // 3]
                pending[row] = [word for i in best for word in groups[i]]
    return found


def _leads(pipeline: Pipeline, texts: Sequence[str], codes: Array) -> Array:
    """Each text's score for its category, less its mean score."""
    scores = pipeline[-1].scores(pipeline[:-1].transform(texts))
    return scores[np.arange(len(codes)), codes] - scores.mean(axis=1)
