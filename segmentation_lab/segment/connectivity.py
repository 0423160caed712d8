"""Enforcing 4-connectivity: a label keeps its largest component and loses the others."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..arrays import Array, list_labels_in_order


class ConnectedMap(NamedTuple):
    """The result of `connect_label_map`.

    Attributes
    ----------
    labels : (H, W) ndarray of int32
        Numbered in order of first appearance.
    renumbering : (n,) ndarray
        The new number of each old label.
    adjacent_pairs : (2, m) ndarray
        The pairs of adjacent labels, sorted, with the lower label first.
    """

    labels: Array
    renumbering: Array
    adjacent_pairs: Array


def connect_label_map(labels: Array) -> ConnectedMap:
    """Merge the fragments of an (H, W) map of the labels 0..n − 1 into adjacent segments."""
    starts, edges = build_run_graph(labels)
    lengths = np.diff(starts, append=labels.size)
    run_labels = merge_fragments(labels.take(starts).astype(np.int32), lengths, edges)
    renumbering = list_labels_in_order(run_labels).argsort().astype(np.int32)
    run_labels = renumbering[run_labels]
    a, b = run_labels.take(edges).astype(np.intp)
    keys = np.unique((np.minimum(a, b) * len(renumbering) + np.maximum(a, b)).compress(a != b))
    pairs = np.array(np.divmod(keys, len(renumbering)))
    return ConnectedMap(run_labels.repeat(lengths).reshape(labels.shape), renumbering, pairs)


def build_run_graph(labels: Array) -> tuple[Array, Array]:
    """Return the flat start index of each horizontal run of one label, and the adjacent runs.

    There are far fewer runs than pixels. Where runs in adjacent rows overlap, one starts directly
    above or below the other, so it suffices to look left, up and down from each start.
    """
    width = labels.shape[1]
    is_start = np.ones(labels.shape, bool)
    np.not_equal(labels[:, 1:], labels[:, :-1], out=is_start[:, 1:])
    starts = np.flatnonzero(is_start)
    above, below = starts.searchsorted([starts - width, starts + width], "right") - 1
    neighbors = np.transpose([np.arange(len(starts)) - 1, above, below])
    is_inside = np.transpose([starts % width > 0, starts >= width, starts < labels.size - width])
    return starts, np.array([is_inside.nonzero()[0], neighbors[is_inside]])


def merge_fragments(labels: Array, areas: Array, edges: Array) -> Array:
    """Relabel the nodes of a connected graph so that each of the labels 0..n − 1 is connected.

    The (2, m) `edges` must be sorted by their first row.
    """
    is_internal = labels.take(edges[0]) == labels.take(edges[1])
    count, components = label_components(len(labels), edges.compress(is_internal, axis=1))
    if count == labels.max() + 1:
        return labels
    component_labels = np.empty(count, labels.dtype)
    component_labels[components] = labels
    by_area = np.bincount(components, areas).argsort(kind="stable")[::-1]
    largest = by_area[np.unique(component_labels[by_area], return_index=True)[1]]
    is_assigned = np.isin(np.arange(count), largest)

    # A fragment joins the assigned component with which it shares the most edges.
    endpoints = components.take(edges.compress(~is_internal, axis=1)).astype(np.intp)
    source, target = np.hstack([endpoints, endpoints[::-1]])
    keys, edge_counts = np.unique(
        (source * count + target)[~is_assigned[source]], return_counts=True
    )
    source, target = np.divmod(keys[edge_counts.argsort(kind="stable")[::-1]], count)
    while (is_frontier := is_assigned[target] & ~is_assigned[source]).any():
        fragments, first = np.unique(source[is_frontier], return_index=True)
        component_labels[fragments] = component_labels[target[is_frontier][first]]
        is_assigned[fragments] = True
    return component_labels[components]


def label_components(node_count: int, edges: Array) -> tuple[int, Array]:
    """Return the number of connected components of the sorted `edges`, and each node's."""
    adjacency = build_adjacency_matrix(node_count, edges, np.ones(edges.shape[1]))
    return connected_components(adjacency, connection="weak")


def build_adjacency_matrix(n: int, edges: Array, weights: Array) -> sparse.csr_array:
    """Return the (n, n) matrix of (2, m) `edges` sorted by row, faster than SciPy's conversion."""
    row_starts = edges[0].searchsorted(np.arange(n + 1)).astype(np.int32)
    return sparse.csr_array((weights, edges[1].astype(np.int32), row_starts), shape=(n, n))


def select_edges(edges: Array, nodes: Array, node_count: int) -> tuple[Array, Array]:
    """Mark the (2, m) `edges` that join two `nodes`, and return them as indices into `nodes`."""
    positions = np.full(node_count, -1)
    positions[nodes] = np.arange(len(nodes))
    endpoints = positions.take(edges)
    is_selected = (endpoints[0] >= 0) & (endpoints[1] >= 0)
    return is_selected, endpoints.compress(is_selected, axis=1)
