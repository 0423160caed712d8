"""Coarsening a graph by merging its nodes into aggregates."""

import numpy as np
from scipy import sparse

from ..arrays import Array, build_membership_matrix, rank_values
from .threads import map_in_parallel

STRENGTH_THRESHOLD = 0.2  # An edge is strong for a node above this fraction of its maximum weight.
INITIAL_ROOT_DENSITY = 0.7  # The expected number of roots in a node's neighbourhood.
ROOT_DENSITY_GROWTH = 1.7  # Its factor in each iteration.
MIN_INNER_FRACTION = 0.02  # A node is weakly attached if less of its degree is in its aggregate.
MAX_WEAK_FRACTION = 0.25  # Of an aggregate's volume, in weakly attached nodes.


def aggregate_nodes(W: sparse.csr_array) -> Array:
    """Choose random root nodes, and assign each other node to the root of its strongest edge.

    The edge must be strong for both nodes, so no aggregate crosses a boundary. This is repeated on
    the unassigned nodes, with a higher density of roots, until none is left.
    """
    n, rng = W.shape[0], np.random.default_rng(0)
    edge_counts = np.diff(W.indptr)
    thresholds = STRENGTH_THRESHOLD * np.maximum.reduceat(W.data, W.indptr[:-1])
    node_roots, root_weights = np.full(n, -1), np.zeros(n)
    unassigned, density = np.arange(n), INITIAL_ROOT_DENSITY
    while len(unassigned):
        roots = unassigned[rng.random(len(unassigned)) * edge_counts[unassigned] < density]
        node_roots[roots], root_weights[roots] = roots, np.inf
        rows = W[roots]
        sources, targets, weights = roots.repeat(edge_counts[roots]), rows.indices, rows.data
        strong = np.flatnonzero(weights > np.maximum(thresholds[sources], thresholds[targets]))
        sources, targets, weights = sources[strong], targets[strong], weights[strong]
        np.maximum.at(root_weights, targets, weights)
        is_strongest = weights == root_weights[targets]
        node_roots[targets[is_strongest]] = sources[is_strongest]
        unassigned = unassigned[node_roots[unassigned] < 0]
        density *= ROOT_DENSITY_GROWTH
    return rank_values(node_roots)


def coarsen_graph(W: sparse.csr_array, d: Array) -> tuple[Array, sparse.csr_array]:
    """Return each node's aggregate, and PᵀW: the weight from each aggregate to each node."""
    aggregates = aggregate_nodes(W)
    Pt = build_membership_matrix(aggregates).T.tocsr()
    halves = Pt[: aggregates.max() // 2], Pt[aggregates.max() // 2 :]
    PtW = sparse.vstack(map_in_parallel(lambda half: half @ W, halves, W.nnz), "csr")

    # An aggregate of weakly attached nodes, such as two hubs, would hide the eigenvector in which
    # they have opposite signs. Split it into single nodes.
    rows = np.arange(PtW.shape[0], dtype=np.int32).repeat(np.diff(PtW.indptr))
    inner = np.flatnonzero(aggregates.astype(np.int32).take(PtW.indices) == rows)
    is_weak = np.bincount(PtW.indices[inner], PtW.data[inner], len(d)) < MIN_INNER_FRACTION * d
    is_kept = np.bincount(aggregates, d * is_weak) <= MAX_WEAK_FRACTION * np.bincount(aggregates, d)
    is_singleton = ~is_kept[aggregates]
    if is_singleton.any():
        aggregates = rank_values(np.where(is_singleton, len(d) + is_singleton.cumsum(), aggregates))
        PtW = sparse.vstack([PtW[is_kept], W[is_singleton]], "csr")
    return aggregates, PtW
