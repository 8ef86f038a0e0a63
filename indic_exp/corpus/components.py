"""Connected components, without the start-up time of SciPy's graph package."""

import numpy as np

from indic_exp.arrays import Array


def components(count: int, left: Array, right: Array) -> Array:
    """For each of `count` nodes, the lowest node that the edges (left[i], right[i]) tie it to."""
    root = np.arange(count)
    while (apart := root[left] != root[right]).any():
        left, right = root[left[apart]], root[right[apart]]
        np.minimum.at(root, np.maximum(left, right), np.minimum(left, right))
        while ((above := root[root]) != root).any():
            root = above
    return root
