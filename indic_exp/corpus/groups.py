"""Keeping equal and related documents on one side of every split."""

import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array, as_numpy
from indic_exp.corpus.audit import Audit
from indic_exp.corpus.catalog import SPLITS
from indic_exp.corpus.components import components
from indic_exp.corpus.documents import Documents, first_with_same
from indic_exp.corpus.near_copies import ShingleIndex
from indic_exp.text.tokens import Tokens


def first_equal(tokens: Tokens) -> Array:
    """For each document, the first one with the same tokens."""
    offsets = tokens.offsets.astype(np.int64) * tokens.ids.itemsize
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(tokens.ids)]
    as_bytes = pa.Array.from_buffers(pa.large_binary(), len(tokens), buffers)
    kinds = as_numpy(as_bytes.dictionary_encode().indices, np.int32)
    return np.unique(kinds, return_index=True)[1][kinds]


def drop_held_out_from_training(documents: Documents, audit: Audit) -> Documents:
    """Without the training documents that equal a held-out one or share its group."""
    training = documents.roles == "train"
    held_out = np.flatnonzero(~training)[::-1]
    if not len(held_out):
        return documents
    ids = documents.ids
    dropped = np.zeros(len(documents), dtype=bool)
    for kind, verb, first in (
        ("held_out_copy", "equals", first_equal(documents.tokens)),
        ("held_out_group", "is grouped with", first_tied(documents.ties)),
    ):
        partner = np.full(len(documents), -1)
        partner[first[held_out]] = held_out
        partner = partner[first]
        rows = np.flatnonzero(training & ~dropped & (partner >= 0))
        audit.add(kind, [(ids[row], f"{verb} {ids[partner[row]]}") for row in rows])
        dropped[rows] = True
    return documents.without(dropped)


def audit_conflicts(documents: Documents, audit: Audit) -> None:
    first = first_equal(documents.tokens)
    ids, labels = documents.ids, documents.labels
    differing = np.flatnonzero(labels != labels[first])
    audit.add(
        "conflict",
        [(ids[i], f"{labels[i]}, but {ids[first[i]]} is {labels[first[i]]}") for i in differing],
    )


def find_groups(documents: Documents, ties: tuple[Array, Array], near: bool, audit: Audit) -> Array:
    """A number for each document, shared by its duplicates, its near copies and those tied to it.

    Each role is grouped by itself, so held-out documents have no say in the training folds.
    """
    ids, roles = documents.ids, documents.roles
    first = first_equal(documents.tokens)
    index = ShingleIndex.of(documents.tokens) if near else None
    labels = first_with_same(documents.labels)
    same_role = roles[ties[0]] == roles[ties[1]]
    edges = [(ties[0][same_role], ties[1][same_role])]
    for role in SPLITS:
        rows = np.flatnonzero(roles == role)
        _, position, kind = np.unique(first[rows], return_index=True, return_inverse=True)
        originals = rows[position][kind]
        copies = rows != originals
        edges.append((rows[copies], originals[copies]))
        audit.add(
            "duplicate", [(ids[a], f"equals {ids[b]}") for a, b in zip(*edges[-1], strict=True)]
        )
        if index and len(rows):
            found = index.near_copies(rows[~copies], labels[rows[~copies]])
            edges.append((found.left, found.right))
            later, pair = np.unique(found.right, return_index=True)
            details = map("{:.0%} like {}".format, found.similarity[pair], ids[found.left[pair]])
            audit.add("near_copy", zip(ids[later], details, strict=True))
            audit.add("boilerplate", [(id_, role) for id_ in ids[found.boilerplate]])
    if index and (roles != "train").any():
        _audit_held_out_near_copies(documents, index, first, audit)
    left, right = (np.concatenate(ends) for ends in zip(*edges, strict=True))
    groups = np.unique(components(len(documents), left, right), return_inverse=True)[1]
    _audit_large_groups(documents, groups, audit)
    return groups


def tied_pairs(ties: Array, owners: Array) -> tuple[Array, Array]:
    """Pairs of documents that share a group; `owners` has the document that each tie belongs to."""
    return owners, owners[first_tied(ties)]


def first_tied(ties: Array) -> Array:
    """For each document, the first one in its group."""
    rows = np.arange(len(ties))
    tied = rows[ties != ""]
    rows[tied] = tied[first_with_same(ties[tied])]
    return rows


def _audit_held_out_near_copies(
    documents: Documents, index: ShingleIndex, first: Array, audit: Audit
) -> None:
    originals = np.flatnonzero(first == np.arange(len(first)))
    found = index.near_copies(originals, first_with_same(documents.labels[originals]))
    # The pool comes first, so a chain that reaches into it is named after a training document.
    earliest = components(len(first), found.left, found.right)[first]
    ids, training = documents.ids, documents.roles == "train"
    rows = np.flatnonzero(~training & training[earliest])
    audit.add("held_out_near_copy", [(ids[row], f"like {ids[earliest[row]]}") for row in rows])


def _audit_large_groups(documents: Documents, groups: Array, audit: Audit) -> None:
    pool = groups[documents.roles == "train"]
    _, first, sizes = np.unique(pool, return_index=True, return_counts=True)
    large = sizes > max(20, len(pool) / 3)
    details = [f"{size:,} of {len(pool):,} training documents" for size in sizes[large]]
    audit.add("large_group", zip(documents.ids[first[large]], details, strict=True))
