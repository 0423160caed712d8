"""The normalised cut (lessons 03 to 06): N-cut(A, B) = cut / vol(A) + cut / vol(B).

Here cut = W(A, B) is the total weight between A and B, and vol(A) is the sum of A's degrees.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from ..arrays import Array, rank_values, renumber_labels
from ..solvers.cuts import compute_cut_changes, sum_both_sides
from ..validation import as_count, as_node_values, validate_parameters
from .graphs import Graph, as_graph, convert_graph


def normalize_cut(cut: Array, volume: Array) -> Array:
    """Return cut / volume, or 0 for a segment that has no edges."""
    return cut / np.where(volume > 0, volume, 1)


def compute_cut_costs(graph: Graph, masks: Array) -> tuple[Array, Array]:
    """Return the cut and the N-cut of many partitions. Each row of `masks` selects one set A."""
    A, B = masks, ~masks
    cut = ((A @ graph.weights) * B).sum(axis=1)
    return cut, normalize_cut(cut, A @ graph.degrees) + normalize_cut(cut, B @ graph.degrees)


@validate_parameters(graph=convert_graph)
def ncut_value(graph: Graph, labels: ArrayLike) -> float:
    """Return the N-cut of a partition: the sum over its segments A of W(A, rest) / vol(A).

    Parameters
    ----------
    graph : Graph, or a dense or sparse W
    labels : array_like
        One label for each node, flat or in the graph's shape. A mask gives two segments.
    """
    c = rank_values(as_node_values("labels", labels, graph.shape))  # As 0, 1, 2, ...
    totals = graph.contract(c).weights  # W(A, B), for all segments A and B.
    volumes = totals.sum(axis=1)  # vol(A) = W(A, A) + W(A, rest)
    cuts = (totals - sparse.diags_array(totals.diagonal())).sum(axis=1)  # W(A, rest)
    return float(normalize_cut(cuts, volumes).sum())


@validate_parameters(graph=convert_graph)
def all_cuts(graph: Graph) -> tuple[Array, Array]:
    """List every two-way partition of a `graph` of 2 to 20 nodes, lowest N-cut first.

    Returns
    -------
    masks : (2ⁿ⁻¹ − 1, n) ndarray of bool
        True on the side that does not contain node 0.
    ncuts : (2ⁿ⁻¹ − 1,) ndarray
    """
    n = as_count("the number of nodes in graph", len(graph), minimum=2, maximum=20)
    # Count in binary, with bit i for node i. The even numbers exclude node 0.
    numbers = np.arange(2, 2**n, 2)
    masks = (numbers[:, None] // 2 ** np.arange(n)) % 2 == 1
    _, ncuts = compute_cut_costs(graph, masks)
    order = ncuts.argsort(kind="stable")
    return masks[order], ncuts[order]


@validate_parameters(graph=convert_graph)
def brute_force_cut(graph: Graph) -> Array:
    """Return the labels, 0 and 1, of the first partition in `all_cuts(graph)`: the best one."""
    masks, _ = all_cuts(graph)
    return renumber_labels(masks[0].astype(int)).reshape(graph.shape)


@dataclass(frozen=True)
class Sweep:
    """The result of `sweep`.

    Attributes
    ----------
    thresholds, ncuts : ndarray
        The midpoints of consecutive distinct entries, in ascending order, and their N-cuts.
    threshold, ncut : float
        Those with the lowest N-cut.
    mask : ndarray of bool
        Where the vector is above `threshold`, in the graph's shape.
    """

    thresholds: Array
    ncuts: Array
    threshold: float
    ncut: float
    mask: Array


def sweep(graph: Graph | sparse.sparray | ArrayLike, vector: ArrayLike) -> Sweep:
    """Compute `ncut_value(graph, vector > t)` for every threshold t, and find the lowest.

    Parameters
    ----------
    graph : Graph, or a dense or sparse W
    vector : array_like
        One value for each node, flat or in the graph's shape. It must not be constant.
    """
    graph = as_graph(graph)
    y = as_node_values("vector", vector, graph.shape).astype(float)
    order = y.argsort()
    sorted_y = y[order]
    gaps = np.flatnonzero(np.diff(sorted_y) > 0)  # A threshold needs a gap after entry i.
    if len(gaps) == 0:
        raise ValueError("vector is constant, so no threshold partitions the graph")
    thresholds = (sorted_y[gaps] + sorted_y[gaps + 1]) / 2

    # As t rises, the nodes change sides one at a time. Node i adds dᵢ to the volume below, and
    # lesson 06's dᵢ − 2eᵢ to the cut, so cumulative sums give every N-cut.
    vol_below, vol_above = sum_both_sides(graph.degrees[order], gaps)
    change_below, change_above = sum_both_sides(compute_cut_changes(graph.weights, y)[order], gaps)
    # The changes sum to 0, so either side gives the cut. The smaller one has less rounding error.
    cut = np.maximum(np.where(vol_below <= vol_above, change_below, -change_above), 0)
    ncuts = normalize_cut(cut, vol_below) + normalize_cut(cut, vol_above)

    best = ncuts.argmin()
    mask = y.reshape(graph.shape) > sorted_y[gaps[best]]
    return Sweep(thresholds, ncuts, float(thresholds[best]), float(ncuts[best]), mask)
