"""A decision tree as flat arrays: sending documents down it, and printing it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from indic_exp.arrays import Array

LEAF = -1
# Numbers closer than this count as equal, as in J48.
TOLERANCE = 1e-6


class Tree(NamedTuple):
    """One row per node, the root first.

    A document goes to `children[node, 1]` if its value of `terms[node]` is above
    `thresholds[node]`, else to `children[node, 0]`. A leaf's term is LEAF.
    `counts` holds the training documents of each category that reach a node.
    """

    terms: Array
    thresholds: Array
    children: Array
    counts: Array


def by_column(X: sparse.csr_array) -> sparse.csc_array:
    """A copy of X that stores each non-zero once, and nothing else."""
    columns = sparse.csc_array(X.tocsc(copy=True))
    columns.sum_duplicates()
    columns.eliminate_zeros()
    return columns


def column(X: sparse.csc_array, term: int) -> tuple[Array, Array]:
    """The documents that have a term, and their values."""
    stored = slice(X.indptr[term], X.indptr[term + 1])
    return X.indices[stored], X.data[stored]


def tested_terms(tree: Tree) -> tuple[Array, Array]:
    """The distinct terms that the tree tests, and each node's place among them (or LEAF)."""
    terms = np.unique(tree.terms[tree.terms != LEAF])
    return terms, np.where(tree.terms == LEAF, LEAF, terms.searchsorted(tree.terms))


def leaves_of(tree: Tree, X: sparse.csr_array) -> Array:
    """The leaf that each document reaches."""
    terms, places = tested_terms(tree)
    columns = by_column(X[:, terms])
    leaves = np.zeros(X.shape[0], dtype=np.int32)
    term_values = np.zeros(X.shape[0])
    pending = [(0, np.arange(X.shape[0]))]
    while pending:
        node, documents = pending.pop()
        if places[node] == LEAF or not len(documents):
            leaves[documents] = node
            continue
        holders, values = column(columns, places[node])
        term_values[holders] = values
        right = term_values[documents] > tree.thresholds[node] + TOLERANCE
        term_values[holders] = 0
        branches = zip(tree.children[node], (documents[~right], documents[right]), strict=True)
        # The small branch goes first, so few lists of documents ever wait.
        pending += sorted(branches, key=lambda branch: -len(branch[1]))
    return leaves


def as_text(tree: Tree, term_names: Sequence[str], category_names: Array) -> str:
    """J48's layout: a line per branch, and at a leaf `category (documents/errors)`."""

    def outcome(node: int) -> str:
        if tree.terms[node] != LEAF:
            return ""
        counts = tree.counts[node]
        errors = counts.sum() - counts.max()
        wrong = f"/{errors:.1f}" if errors else ""
        return f": {category_names[counts.argmax()]} ({counts.sum():.1f}{wrong})"

    lines = []
    pending = [(0, 0, "")]
    while pending:
        node, depth, test = pending.pop()
        if line := test + outcome(node):
            lines.append(line)
        if tree.terms[node] != LEAF:
            term = "|   " * depth + str(term_names[tree.terms[node]])
            threshold = np.format_float_positional(tree.thresholds[node], precision=6, trim="-")
            left, right = tree.children[node]
            pending.append((right, depth + 1, f"{term} > {threshold}"))
            pending.append((left, depth + 1, f"{term} <= {threshold}"))
    leaves = np.count_nonzero(tree.terms == LEAF)
    lines += ["", f"Number of leaves: {leaves}", f"Size of the tree: {len(tree.terms)}"]
    return "\n".join(lines)
