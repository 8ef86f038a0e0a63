"""Labelled documents, ready for an experiment."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array
from indic_exp.corpus.audit import Audit
from indic_exp.text.tokens import Tokens


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Each array has an entry per document; the training pool comes first."""

    name: str
    language: str | None
    #: "file" for the user's own documents.
    source: str
    #: What every output must say about these documents.
    notice: str | None
    ids: Array
    labels: Array
    texts: pa.LargeStringArray
    tokens: Tokens
    #: "train" for the training pool, else "dev" or "test".
    roles: Array
    #: Documents with the same number must share a fold. No group has two roles.
    groups: Array
    #: What a bootstrap resamples: a sentence's id where the languages share it, else the group.
    units: Array
    audit: Audit

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, role: str) -> Array:
        return np.flatnonzero(self.roles == role)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the texts, labels, roles and groups, wherever they were read from."""
        digest = hashlib.sha256()
        offsets = np.frombuffer(self.texts.buffers()[1], np.int64)[self.texts.offset :]
        start, end = offsets[0], offsets[len(self)]
        digest.update(self.texts.buffers()[2][start:end])
        digest.update(offsets[: len(self) + 1] - start)
        digest.update("\n".join([*self.labels.tolist(), *self.roles.tolist()]).encode())
        digest.update(self.groups.astype(np.int64).tobytes())
        return digest.hexdigest()[:16]
