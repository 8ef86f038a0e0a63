"""From raw strings to tokens, and stop words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from indic_exp.errors import DataError
from indic_exp.features.base import Step
from indic_exp.text.tokens import Texts, Tokens, tokenize_all


def as_texts(X: Any) -> Texts:
    """Any sequence of strings, as a list or in Arrow."""
    if getattr(getattr(X, "dtype", None), "storage", None) == "pyarrow":
        # pandas keeps its strings in Arrow, so they need no copy.
        in_arrow = pa.array(X)
        if in_arrow.type in (pa.string(), pa.large_string()) and not in_arrow.null_count:
            X = in_arrow
    if isinstance(X, pa.Array | pa.ChunkedArray):
        texts = X.cast(pa.large_string())
        return texts.fill_null("") if texts.null_count else texts
    if isinstance(X, str | bytes) or getattr(X, "ndim", 1) != 1:
        raise DataError("Give a list or a column of texts, such as [text] or table['text'].")
    texts = X.tolist() if hasattr(X, "tolist") else list(X)
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise DataError(f"Document {position} is {text!r:.40}, which is not a string.")
    return texts


class Tokenizer(Step):
    """Normalized words; under `whitespace`, whatever stands between white space."""

    def __init__(self, tokens: str = "words") -> None:
        self.tokens = tokens

    def transform(self, X: Any) -> Tokens:
        return tokenize_all(as_texts(X), whitespace_only=self.tokens == "whitespace")


class StopWords(Step):
    """Drops the listed words or, given a number, that many of the most frequent in training."""

    def __init__(self, stop_words: int | Sequence[str] = 0, tokens: str = "words") -> None:
        self.stop_words = stop_words
        self.tokens = tokens

    def _learn(self, X: Tokens, y: Any) -> Tokens:
        if isinstance(self.stop_words, Sequence):
            listed = Tokenizer(self.tokens).transform([str(word) for word in self.stop_words])
            self.words_, self.keys_ = listed.words, listed.keys
        else:
            frequencies = X.frequencies()
            top = np.argsort(-frequencies, kind="stable")[: self.stop_words]
            top = top[frequencies[top] > 0]
            self.words_, self.keys_ = [X.words[i] for i in top], X.keys[top]
        return self.transform(X)

    def transform(self, X: Tokens) -> Tokens:
        return X.without(np.isin(X.keys, self.keys_))
