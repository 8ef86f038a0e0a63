"""Making long documents out of short ones, and capping the categories."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from indic_exp.arrays import Array, from_numpy, offsets_of
from indic_exp.corpus.audit import Audit
from indic_exp.corpus.documents import Documents, first_with_same
from indic_exp.corpus.groups import first_equal, first_tied
from indic_exp.corpus.readers.table import from_utf8
from indic_exp.text.tokens import Tokens


def joined_numbers(documents: Documents, size: int, aligned: bool, audit: Audit) -> Array:
    """For each document, the first row of the joined document that it goes into; -1 for none.

    A last document is made only of half `size` or more.
    If `aligned`, the ties are sentence ids, and every language joins the same sentences.
    """
    ids, rows = documents.ids, np.arange(len(documents))
    roles = first_with_same(documents.roles)
    lanes = first_with_same(_pairs(first_with_same(documents.labels), roles))
    sentence = first_tied(documents.ties) if aligned else rows
    counted = sentence == rows
    place, total = _places((roles if aligned else lanes)[counted])
    chunk = np.full(len(rows), -1)
    chunk[counted] = np.where(place // size < (total + size // 2) // size, place // size, -1)
    chunk = chunk[sentence]
    audit.add("not_joined", [(id_, "too few were left for a document") for id_ in ids[chunk < 0]])
    kept = rows[chunk >= 0]
    # A repeated text would lie in two joined documents, and so on both sides of a split.
    original = kept[first_with_same(_pairs(first_equal(documents.tokens), roles)[kept])]
    repeats = zip(kept[original != kept], original[original != kept], strict=True)
    audit.add("not_joined", [(ids[copy], f"equals {ids[first]}") for copy, first in repeats])
    kept = kept[original == kept]
    numbers = np.full(len(rows), -1)
    numbers[kept] = kept[first_with_same(_pairs(lanes[kept], chunk[kept]))]
    return numbers


def join(pieces: Documents, lengths: Array) -> Documents:
    """One document of each run of pieces, with a line for each piece."""
    bounds = offsets_of(lengths)
    first, last = bounds[:-1], bounds[1:] - 1
    runs = pa.LargeListArray.from_arrays(from_numpy(bounds), pieces.texts)
    tokens = pieces.tokens
    return Documents(
        pieces.ids[first] + ".." + pieces.ids[last],
        pieces.labels[first],
        pieces.roles[first],
        pieces.ties[first],
        pc.binary_join(runs, from_utf8([b"\n"])[0]),
        Tokens(tokens.words, tokens.keys, tokens.ids, tokens.offsets[bounds]),
    )


def past_cap(labels: Array, roles: Array, cap: int) -> Array:
    """A mask of the training documents after the first `cap` of their category."""
    place, _ = _places(first_with_same(labels))
    return (place >= cap) & (roles == "train")


def _pairs(first: Array, second: Array) -> Array:
    return first << 32 | second


def _places(lanes: Array) -> tuple[Array, Array]:
    """For each entry, how many earlier entries are in its lane, and how many are in all."""
    _, lane, sizes = np.unique(lanes, return_inverse=True, return_counts=True)
    place = np.empty(len(lanes), dtype=np.int64)
    place[lane.argsort(kind="stable")] = np.arange(len(lanes)) - offsets_of(sizes)[:-1].repeat(
        sizes
    )
    return place, sizes[lane]
