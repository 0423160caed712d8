"""The sums over edges and nodes that a sweep needs."""

import numpy as np
from scipy import sparse

from ..arrays import Array, apply_in_blocks


def compute_cut_changes(W: sparse.csr_array, y: Array) -> Array:
    """Return Σⱼ wᵢⱼ sign(yⱼ − yᵢ): the change in the cut when the threshold passes node i."""

    def sum_rows(nodes: Array) -> Array:
        bounds = W.indptr[nodes[0] : nodes[-1] + 2]
        edges, edge_counts = slice(bounds[0], bounds[-1]), np.diff(bounds)
        terms = W.data[edges] * np.sign(y.take(W.indices[edges]) - y[nodes].repeat(edge_counts))
        # For an empty row, `reduceat` returns the next term instead of 0.
        return np.add.reduceat(np.append(terms, 0), bounds[:-1] - bounds[0]) * (edge_counts > 0)

    return apply_in_blocks(sum_rows, np.arange(len(y)), 1000)


def sum_both_sides(values: Array, indices: Array) -> tuple[Array, Array]:
    """Return `values[: i + 1].sum()` and `values[i + 1 :].sum()`, for each i in `indices`."""
    suffix_sums = values[::-1].cumsum()[::-1]
    return values.cumsum()[indices], suffix_sums[indices + 1]
