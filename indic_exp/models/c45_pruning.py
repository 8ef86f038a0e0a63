"""C4.5's pruning: collapsing, then pessimistic error estimates with subtree raising."""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import ndtri

from indic_exp.arrays import Array
from indic_exp.compiled import compiled
from indic_exp.models.c45_tree import LEAF, TOLERANCE, Tree, tested_terms

# A simpler tree wins even if it is expected to make this many more errors.
_SIMPLICITY_BONUS = 0.1 + TOLERANCE
_END = -1


class _Rows(NamedTuple):
    """The training documents in CSR form, and room to spread one out."""

    bounds: Array
    terms: Array
    values: Array
    y: Array
    spread: Array


def prune(tree: Tree, X: sparse.csc_array, y: Array, confidence: float) -> Tree:
    """The pruned tree; `tree` is used up."""
    _collapse(tree)
    terms, places = tested_terms(tree)
    tested = X[:, terms].tocsr()
    bounds, columns = tested.indptr.astype(np.int64), tested.indices.astype(np.int32)
    rows = _Rows(bounds, columns, tested.data, y, np.zeros(len(terms)))
    _prune(tree._replace(terms=places), rows, float(confidence), ndtri(1.0 - confidence))
    inner = places != LEAF
    tree.terms[inner], tree.terms[~inner] = terms[places[inner]], LEAF
    return _reachable(tree)


def _collapse(tree: Tree) -> None:
    """Make a leaf of every subtree that does no better than one on the training documents."""
    errors = tree.counts.sum(axis=1) - tree.counts.max(axis=1)
    for node in np.flatnonzero(tree.terms != LEAF)[::-1]:
        left, right = tree.children[node]
        if errors[left] + errors[right] < errors[node]:
            errors[node] = errors[left] + errors[right]
        else:
            tree.terms[node] = LEAF


def _reachable(tree: Tree) -> Tree:
    nodes = [0]
    for node in nodes:
        if tree.terms[node] != LEAF:
            nodes.extend(tree.children[node])
    renumbered = np.empty_like(tree.terms)
    renumbered[nodes] = np.arange(len(nodes))
    terms, thresholds, children, counts = (array[nodes] for array in tree)
    children = renumbered[children]
    children[terms == LEAF], thresholds[terms == LEAF] = LEAF, 0
    return Tree(terms, thresholds, children, counts)


@compiled
def _leaf_errors(counts: Array, confidence: float, z: float) -> float:
    """The errors expected of a leaf: the upper confidence limit of its error rate, times its size.

    The limit is exact for a leaf with no errors, and otherwise Wilson's, corrected for continuity.
    """
    size = majority = 0
    for count in counts:
        size, majority = size + count, max(majority, count)
    if size == majority:
        return size * (1 - confidence ** (1 / size))
    errors = size - majority + 0.5
    spread = z * math.sqrt(errors * (1 - errors / size) + z * z / 4)
    return size * (errors + z * z / 2 + spread) / (size + z * z)


@compiled
def _descend(tree: Tree, rows: _Rows, document: int, node: int, path: Array) -> int:
    """Write a document's way from `node` to its leaf into `path`; returns the leaf's depth."""
    terms, thresholds, children, _ = tree
    bounds, row_terms, values, _, spread = rows
    for i in range(bounds[document], bounds[document + 1]):
        spread[row_terms[i]] = values[i]
    depth, path[0] = 0, node
    while terms[node] != LEAF:
        if spread[terms[node]] > thresholds[node] + TOLERANCE:
            node = children[node, 1]
        else:
            node = children[node, 0]
        depth += 1
        path[depth] = node
    for i in range(bounds[document], bounds[document + 1]):
        spread[row_terms[i]] = 0
    return depth


@compiled
def _prune(tree: Tree, rows: _Rows, confidence: float, z: float) -> None:
    """From the leaves up, replace a subtree by a leaf or its larger branch, if that is no worse.

    Raising a branch changes only the nodes that the other branch's documents pass through. So each
    leaf lists its documents, and only those nodes are pruned again.
    """
    terms, thresholds, children, counts = tree
    y, nodes = rows.y, len(terms)
    errors, settled = np.empty(nodes), np.zeros(nodes, np.bool_)
    first_document, next_document = np.empty(nodes, np.int64), np.empty(len(y), np.int64)
    members, landed = np.empty(len(y), np.int64), np.empty(len(y), np.int64)
    stack, path = np.empty(nodes, np.int64), np.empty(nodes, np.int64)
    first_document[:] = _END
    stack[0], height = 0, 1
    for document in range(len(y)):
        leaf = path[_descend(tree, rows, document, stack[0], path)]
        next_document[document], first_document[leaf] = first_document[leaf], document

    while height:
        node = stack[height - 1]
        as_leaf = _leaf_errors(counts[node], confidence, z)
        if terms[node] == LEAF:
            errors[node], settled[node] = as_leaf, True
            height -= 1
            continue
        small, large = children[node, 0], children[node, 1]
        if not (settled[small] and settled[large]):
            stack[height] = large if settled[small] else small
            height += 1
            continue
        if counts[small].sum() > counts[large].sum():
            small, large = large, small

        as_subtree, as_raised = errors[small] + errors[large], errors[large]
        moving = _list_documents(tree, small, first_document, next_document, members, path)
        for i in range(moving):
            landed[i] = leaf = path[_descend(tree, rows, members[i], large, path)]
            as_raised -= _leaf_errors(counts[leaf], confidence, z)
            counts[leaf, y[members[i]]] += 1
            as_raised += _leaf_errors(counts[leaf], confidence, z)
        for i in range(moving):
            counts[landed[i], y[members[i]]] -= 1

        if as_leaf < min(as_subtree, as_raised) + _SIMPLICITY_BONUS:
            held = _list_documents(tree, node, first_document, next_document, members, path)
            terms[node] = LEAF
            for document in members[:held]:
                next_document[document], first_document[node] = first_document[node], document
        elif as_raised < as_subtree + _SIMPLICITY_BONUS:
            terms[node], thresholds[node] = terms[large], thresholds[large]
            children[node, 0], children[node, 1] = children[large, 0], children[large, 1]
            for document in members[:moving]:
                depth = _descend(tree, rows, document, node, path)
                for passed in path[1 : depth + 1]:
                    counts[passed, y[document]] += 1
                    settled[passed] = False
                leaf = path[depth]
                next_document[document], first_document[leaf] = first_document[leaf], document
        else:
            errors[node], settled[node] = as_subtree, True
            height -= 1


@compiled
def _list_documents(
    tree: Tree, top: int, first_document: Array, next_document: Array, members: Array, stack: Array
) -> int:
    """Write the documents in the leaves under `top` into `members`; returns their number."""
    stack[0], height, found = top, 1, 0
    while height:
        height -= 1
        node = stack[height]
        if tree.terms[node] != LEAF:
            stack[height], stack[height + 1] = tree.children[node, 0], tree.children[node, 1]
            height += 2
            continue
        document = first_document[node]
        while document != _END:
            members[found] = document
            found += 1
            document = next_document[document]
    return found
