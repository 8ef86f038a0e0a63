"""Dense vectors from a frozen, pretrained encoder. docs/encoders.md gives the method."""

import hashlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array, offsets_of, run_batches
from indic_exp.console import progress
from indic_exp.errors import ConfigError, ModelError
from indic_exp.features.base import Step
from indic_exp.features.encoder_cache import read_cached, write_cached
from indic_exp.features.encoder_files import (
    anchored,
    find_encoder,
    fingerprint,
    require_extra,
    without_telemetry,
)
from indic_exp.features.vectors import unit_rows
from indic_exp.features.words import as_texts
from indic_exp.text.normalize import normalize
from indic_exp.text.tokens import as_list

#: Part of every cache key. Raise it when the same settings come to give other vectors.
_METHOD = 1
#: The cache is written after this much text, so a stopped run loses little.
_CHUNK_CHARACTERS = 200_000
# Folds that want the same texts wait for the first, and then find them in the cache.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Embeddings:
    """A float32 row for each text, and which encoder gave them. NumPy reads it as the rows."""

    vectors: Array
    encoder: str
    fingerprint: str

    def __len__(self) -> int:
        return len(self.vectors)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.vectors, dtype=dtype, copy=copy)

    def take(self, rows: Array) -> "Embeddings":
        return Embeddings(self.vectors[rows], self.encoder, self.fingerprint)


class Encoder(Step):
    """The mean of a text's tokens at one layer, beside its first token at another.

    A depth is a share of the encoder's layers, and 0 leaves that part out.
    """

    def __init__(
        self,
        encoder: str = "sentence-transformers/LaBSE",
        mean_depth: float = 0.5,
        first_depth: float = 1.0,
        piece_tokens: int = 128,
        precision: str = "auto",
    ) -> None:
        require_extra()
        if not (mean_depth or first_depth):
            raise ConfigError("features.mean_depth and features.first_depth cannot both be 0.")
        self.encoder = anchored(str(encoder))
        self.mean_depth = mean_depth
        self.first_depth = first_depth
        self.piece_tokens = piece_tokens
        self.precision = precision

    def transform(self, X: Any) -> Embeddings:
        texts = [" ".join(normalize(text).split()) for text in as_list(as_texts(X))]
        with _one_at_a_time:
            folder = find_encoder(self.encoder)
            identity = fingerprint(folder)
            settings = repr((_METHOD, identity, self._settings()))
            # With no text, the empty one tells how wide the vectors are.
            keys = {text: _key(settings, text) for text in texts or [""]}
            found = read_cached(list(keys.values()))
            if missing := [text for text, key in keys.items() if key not in found]:
                for chunk in self._computed(missing, folder, identity):
                    new = {keys[text]: vector.tobytes() for text, vector in chunk}
                    write_cached(new)
                    found.update(new)
        rows = np.frombuffer(b"".join(found[keys[text]] for text in texts or [""]), np.float32)
        return Embeddings(rows.reshape(len(texts) or 1, -1)[: len(texts)], self.encoder, identity)

    def _settings(self) -> tuple[float, float, int, str]:
        return float(self.mean_depth), float(self.first_depth), self.piece_tokens, self.precision

    def _computed(
        self, texts: list[str], folder: Path, identity: str
    ) -> Iterator[Iterator[tuple[str, Array]]]:
        without_telemetry()
        from indic_exp.features.encoder_network import load_network

        network = load_network(folder, identity, *self._settings())
        sizes = offsets_of(np.array([len(text) for text in texts]))
        with progress("Embedding", len(texts), "documents") as bar:
            for first, last in run_batches(sizes, _CHUNK_CHARACTERS):
                chunk = texts[first:last]
                yield zip(chunk, network.embed(chunk, bar.update), strict=True)


def _key(settings: str, text: str) -> bytes:
    return hashlib.blake2b(f"{settings}{text}".encode(), digest_size=16).digest()


class Standardizer(Step):
    """Gives each dimension mean 0 and variance 1 on the training rows, then each row length 1."""

    def _learn(self, X: Embeddings, y: Any) -> sp.csr_array:
        self.fingerprint_ = X.fingerprint
        self.mean_ = X.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
        spread = np.sqrt(np.square(X.vectors - self.mean_).mean(axis=0))
        self.scale_ = np.where(spread > 1e-6, spread, np.float32(1))
        return self.transform(X)

    def transform(self, X: Embeddings) -> sp.csr_array:
        if X.fingerprint != self.fingerprint_:
            raise ModelError(
                f"The encoder {X.encoder} is not the one that this model was trained with: its "
                f"files have fingerprint {X.fingerprint}, not {self.fingerprint_}. Restore the "
                "earlier files, or train the model again."
            )
        return unit_rows((X.vectors - self.mean_) / self.scale_)
