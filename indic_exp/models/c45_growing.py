"""Growing a C4.5 tree from the non-zeros of a sparse matrix.

Each term's non-zeros are sorted once. A node holds those of its own documents, still in order, so
finding its split takes time in proportion to them: the zeros move as one block and are never read.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import uint64
from scipy import sparse
from scipy.special import xlogy

from indic_exp.arrays import Array
from indic_exp.compiled import compiled
from indic_exp.models.c45_tree import LEAF, TOLERANCE, Tree, column

# C4.5 never cuts between values closer than this.
_VALUE_GAP = 1e-5
# How far a term's gain may fall short of the average and still compete on gain ratio.
_AVERAGE_SLACK = 1e-3


class _Entries(NamedTuple):
    """A node's non-zeros: those of terms[i] lie at bounds[i]:bounds[i + 1], by rising value."""

    terms: Array
    bounds: Array
    documents: Array
    values: Array


def grow(X: sparse.csc_array, y: Array, categories: int, min_leaf: int) -> Tree:
    """The unpruned tree. Children come after their parent."""
    sizes = np.arange(len(y) + 1)
    n_log_n = xlogy(sizes, sizes) / math.log(2)
    codes = y.astype(np.uint32)
    goes_right = np.zeros(len(y), dtype=np.uint8)
    terms, thresholds, children = [LEAF], [0.0], [(LEAF, LEAF)]
    counts = [np.bincount(y, minlength=categories)]

    entries = _sorted_entries(X)
    spare = _Entries(*map(np.empty_like, entries))
    pending = [(0, np.arange(len(y)), entries)]
    while pending:
        node, documents, entries = pending.pop()
        if counts[node].max() == len(documents):
            continue
        # A branch needs a tenth of the average category, though no more than 25 documents.
        min_branch = max(min_leaf, min(math.ceil(len(documents) / (10 * categories)), 25))
        run, midpoint = _best_split(entries, codes, counts[node], min_branch, n_log_n)
        if run == LEAF:
            continue

        tested = slice(entries.bounds[run], entries.bounds[run + 1])
        goes_right[documents] = midpoint < 0
        goes_right[entries.documents[tested]] = entries.values[tested] > np.float64(midpoint)
        right = goes_right[documents].view(bool)
        branches = documents[~right], documents[right]
        terms[node] = entries.terms[run]
        thresholds[node] = _seen_value_below(X, terms[node], midpoint)
        children[node] = len(terms), len(terms) + 1
        terms += [LEAF, LEAF]
        thresholds += [0.0, 0.0]
        children += [(LEAF, LEAF)] * 2

        small = int(len(branches[1]) < len(branches[0]))
        small_counts = np.bincount(y[branches[small]], minlength=categories)
        counts += [counts[node] - small_counts] * 2
        counts[children[node][small]] = small_counts
        kept, moved = _divide(entries, spare, goes_right, small, min_leaf)
        # The small branch is grown first, so few nodes ever wait with their entries.
        pending.append((children[node][1 - small], branches[1 - small], _first(entries, kept)))
        copied = _Entries(*map(np.copy, _first(spare, moved)))
        pending.append((children[node][small], branches[small], copied))
    return Tree(
        np.array(terms), np.array(thresholds), np.array(children), np.array(counts, dtype=np.int32)
    )


def _sorted_entries(X: sparse.csc_array) -> _Entries:
    # With a value's bits as its row number, SciPy sorts each column by value.
    bits = X.data.view(np.int32).astype(np.int64)
    bits[bits < 0] ^= 0x7FFFFFFF
    bits += 2**31
    order = sparse.csc_array((np.arange(X.nnz), bits, X.indptr), shape=(2**32, X.shape[1]))
    order.sort_indices()
    return _Entries(
        np.arange(X.shape[1], dtype=np.int32),
        X.indptr.astype(np.int64),
        X.indices[order.data].astype(np.uint32),
        X.data[order.data],
    )


def _first(entries: _Entries, runs: int) -> _Entries:
    terms, bounds, documents, values = entries
    end = bounds[runs]
    return _Entries(terms[:runs], bounds[: runs + 1], documents[:end], values[:end])


def _seen_value_below(X: sparse.csc_array, term: int, midpoint: float) -> float:
    """C4.5's thresholds are values from the whole training set, not midpoints."""
    values = column(X, term)[1].astype(np.float64)
    if len(values) < X.shape[0]:
        values = np.append(values, 0.0)
    return float(values[values < midpoint + TOLERANCE].max())


@compiled
def _divide(
    entries: _Entries, spare: _Entries, branch: Array, moving: int, min_leaf: int
) -> tuple[int, int]:
    """Move one branch's entries to `spare` and close up the rest; returns the terms each has.

    A term with fewer than `min_leaf` non-zeros can split nothing further down, and is dropped.
    """
    terms, bounds, documents, values = entries
    spare_terms, spare_bounds, spare_documents, spare_values = spare
    kept_runs = moved_runs = kept = moved = start = spare_bounds[0] = 0
    for run in range(len(terms)):
        end = bounds[run + 1]
        for i in range(uint64(start), uint64(end)):
            document = documents[i]
            if branch[document] == moving:
                spare_documents[moved], spare_values[moved] = document, values[i]
                moved += 1
            else:
                documents[uint64(kept)], values[uint64(kept)] = document, values[i]
                kept += 1
        start = end
        if moved - spare_bounds[moved_runs] >= min_leaf:
            spare_terms[moved_runs] = terms[run]
            moved_runs += 1
            spare_bounds[moved_runs] = moved
        if kept - bounds[kept_runs] >= min_leaf:
            terms[kept_runs] = terms[run]
            kept_runs += 1
            bounds[kept_runs] = kept
        moved, kept = spare_bounds[moved_runs], bounds[kept_runs]
    return kept_runs, moved_runs


@compiled
def _best_split(
    entries: _Entries, y: Array, counts: Array, min_branch: int, n_log_n: Array
) -> tuple[int, float]:
    """The run and midpoint with the best gain ratio, among terms of at least average gain.

    A term's gain is that of its best cut less log2(cuts tried), the cost of naming one. Gains are
    in bits for the whole node, not per document. The run is LEAF if no term gains anything.
    """
    terms, bounds, documents, values = entries
    total, runs = counts.sum(), len(terms)
    tolerance = TOLERANCE * total
    split_bits, cut_gains = np.empty(total), np.empty(total)
    for size in range(total):
        split_bits[size] = n_log_n[total] - n_log_n[size] - n_log_n[total - size]
    gains, ratios, midpoints = np.empty(runs), np.empty(runs), np.empty(runs)
    candidates, cut_sizes = np.empty(runs, np.int64), np.empty(total, np.int64)
    taken = np.empty(len(counts), np.int64)
    found, gain_sum = 0, 0.0
    for run in range(runs):
        start, end = bounds[run], bounds[run + 1]
        if end - start < min_branch:
            continue
        positive = start
        while positive < end and values[positive] < 0:
            positive += 1
        has_zeros = end - start < total

        # Take documents off each end towards the zeros: negative values up, positive ones down.
        # Indices are unsigned here, which spares the test for counting from the end.
        cuts = negative_cuts = 0
        top_gain = 0.0
        for step in (1, -1):
            i, available = (start, positive - start) if step > 0 else (end - 1, end - positive)
            # With no zeros between them, the signs meet at one cut, which is tried from below.
            last = min(available - (step < 0 and not has_zeros), total - min_branch)
            if last < min_branch:
                continue
            for category in range(len(taken)):
                taken[category] = 0
            change = 0.0  # in the sum of n log n over both branches' categories
            for size in range(1, last + 1):
                category = y[documents[uint64(i)]]
                gone = taken[category]
                staying = counts[category] - gone
                taken[category] = gone + 1
                change += (n_log_n[uint64(gone + 1)] - n_log_n[uint64(gone)]) + (
                    n_log_n[uint64(staying - 1)] - n_log_n[uint64(staying)]
                )
                if size >= min_branch:
                    beyond = 0.0 if size == available and has_zeros else values[uint64(i + step)]
                    gain = change + split_bits[uint64(size)]
                    cut_gains[uint64(cuts)], cut_sizes[uint64(cuts)] = gain, size
                    is_cut = abs(beyond - values[uint64(i)]) > _VALUE_GAP
                    cuts += is_cut
                    top_gain = max(top_gain, gain * is_cut)
                i += step
            if step > 0:
                negative_cuts = cuts
        naming_bits = n_log_n[cuts] / max(cuts, 1)
        if top_gain - naming_bits < tolerance:
            continue

        # Of cuts that tie, the lowest wins.
        best, gain = 0, 0.0
        for rank in range(cuts):
            cut = rank if rank < negative_cuts else cuts - 1 - (rank - negative_cuts)
            if cut_gains[cut] > gain + tolerance:
                best, gain = cut, cut_gains[cut]
        gain -= naming_bits
        if gain >= tolerance:
            size = cut_sizes[best]
            i, step = (start + size - 1, 1) if best < negative_cuts else (end - size, -1)
            at_zeros = has_zeros and i + (step > 0) == positive
            midpoints[found] = (values[i] + (0.0 if at_zeros else values[i + step])) / 2
            candidates[found], gains[found], ratios[found] = run, gain, gain / split_bits[size]
            gain_sum += gain
            found += 1

    winner, midpoint, ratio = LEAF, 0.0, 0.0
    for i in range(found):
        if gains[i] >= gain_sum / found - _AVERAGE_SLACK * total and ratios[i] > ratio + TOLERANCE:
            winner, midpoint, ratio = candidates[i], midpoints[i], ratios[i]
    return winner, midpoint
