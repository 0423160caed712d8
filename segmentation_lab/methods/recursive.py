"""Shi and Malik's recursive cuts (lesson 06).

Sweep the Fiedler vector v of a subgraph, split it into v > t and v ≤ t at the threshold t with the
lowest N-cut, and repeat on both sides.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Array, renumber_labels
from ..validation import as_count, as_nonnegative, as_numbers, as_positive, validate_parameters
from .eigen import eigenpairs
from .graphs import Graph, convert_graph
from .ncut import sweep

NCUT_LIMIT = 0.04  # The value in Shi and Malik's Figure 4.


@dataclass(frozen=True)
class Split:
    """A cut of a subgraph: its `nodes`, the `vector` swept, the `mask` of one side, its `cost`."""

    nodes: Array
    vector: Array
    mask: Array
    cost: float


# Maps a subgraph's nodes to its best Split, or to None if it must not be split.
type Splitter = Callable[[Array], Split | None]


def find_best_split(graph: Graph, nodes: Array, smoothness_limit: float = math.inf) -> Split | None:
    """Sweep the Fiedler vector of the subgraph of `nodes`."""
    subgraph = graph.subgraph(nodes) if len(nodes) < len(graph) else graph
    _, V = eigenpairs(subgraph, 2)
    v = V[:, 1]
    if smoothness(v) > smoothness_limit:
        return None
    best = sweep(subgraph, v)
    return Split(nodes, v, best.mask.ravel(), cost=best.ncut)


def split_recursively(
    n: int, splitter: Splitter, k: float = math.inf, cost_limit: float = math.inf
) -> list[Split]:
    """Start with one segment of n nodes, and repeatedly apply the split with the lowest cost."""
    splits: list[Split] = []
    candidates: list[Split] = []
    new_segments = [np.arange(n)]
    while len(splits) + 1 < k:
        new_splits = [splitter(nodes) for nodes in new_segments if len(nodes) > 1]
        candidates += [split for split in new_splits if split and split.cost <= cost_limit]
        if not candidates:
            break
        candidates.sort(key=lambda split: split.cost)
        best = candidates.pop(0)
        splits.append(best)
        new_segments = [best.nodes[best.mask], best.nodes[~best.mask]]
    return splits


def apply_splits(n: int, splits: list[Split]) -> Array:
    """Return the labels of the n nodes after these splits."""
    labels = np.zeros(n, int)
    for new_label, split in enumerate(splits, start=1):
        labels[split.nodes[split.mask]] = new_label
    return renumber_labels(labels)


def smoothness(vector: Array) -> float:
    """Return the smallest count over the largest in the 10-bin histogram of `vector`.

    This is Shi and Malik's stability measure: 0 for a step, and 1 for a linear ramp.
    """
    counts, _ = np.histogram(as_numbers("vector", vector).astype(float), bins=10)
    return float(counts.min() / counts.max())


@validate_parameters(
    graph=convert_graph, k=as_count, ncut_limit=as_positive, smoothness_limit=as_nonnegative
)
def recursive_cut(
    graph: Graph,
    k: int | None = None,
    *,
    ncut_limit: float = NCUT_LIMIT,
    smoothness_limit: float = 0.06,
) -> Array:
    """Return labels, in the graph's shape, from repeated two-way cuts, the lowest N-cut first.

    Parameters
    ----------
    graph : Graph, or a dense or sparse W
    k : int, optional
        Stop at exactly this many segments (or at single nodes), and ignore the two limits.
    ncut_limit : float
        Make no cut whose N-cut is above this.
    smoothness_limit : float
        Do not split a subgraph whose Fiedler vector has a higher `smoothness`.
    """
    if k is not None:
        ncut_limit = smoothness_limit = math.inf
    splitter = partial(find_best_split, graph, smoothness_limit=smoothness_limit)
    splits = split_recursively(len(graph), splitter, k or math.inf, ncut_limit)
    return apply_splits(len(graph), splits).reshape(graph.shape)
