"""Recursive cuts stored as a tree, from which any number of segments can be read."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Array, lookup_values
from ..methods.graphs import build_pixel_graph
from ..methods.recursive import Split, Splitter, apply_splits, find_best_split, split_recursively
from ..validation import as_count, as_nonnegative, validate_parameters


@dataclass(frozen=True, eq=False)
class CutTree:
    """Nested segmentations, as `ncut_tree` returns them: k segments are the first k − 1 splits.

    A tree can be pickled, and shared between threads.

    Attributes
    ----------
    node_map : (H, W) ndarray of int
        Each pixel's node. Nodes are numbered in order of first appearance.
    size : int
        The number of nodes.
    splits : tuple of Split
        The precomputed splits, in order. `labels` and `count` compute further ones as needed.
    splitter : callable
        Returns the `Split` of an array of nodes, and caches it.
    """

    node_map: Array
    size: int
    splits: tuple[Split, ...]
    splitter: Splitter

    @property
    def costs(self) -> Array:
        """The level of each of `splits`: the cumulative maximum of their costs."""
        return np.maximum.accumulate([split.cost for split in self.splits])

    @validate_parameters(level=as_nonnegative)
    def count(self, level: float) -> int:
        """Return the number of segments after every split up to a level.

        Parameters
        ----------
        level : float
            Non-negative, on the scale of `costs`.

        Returns
        -------
        int
        """
        return 1 + len(split_recursively(self.size, self.splitter, cost_limit=level))

    def labels(self, k: int) -> Array:
        """Return the segmentation with k segments.

        Parameters
        ----------
        k : int
            At most `size`. If each pixel is a node, a larger k gives one segment for each.

        Returns
        -------
        (H, W) ndarray of int32
            Labels 0, 1, ... in order of first appearance, row by row.
        """
        validate_segment_count(k, self.size, self.node_map.size)
        splits = split_recursively(self.size, self.splitter, k)
        return lookup_values(apply_splits(self.size, splits), self.node_map)


def validate_segment_count(k: int, node_count: int, pixel_count: int) -> None:
    """Reject a `k` above `node_count`, unless each pixel is a node and no finer result exists."""
    as_count("k", k, maximum=node_count if node_count < pixel_count else np.inf)


def build_cut_tree(node_map: Array, splitter: Splitter, initial_k: int) -> CutTree:
    """Return the tree of `splitter`, with the splits for `initial_k` segments cached."""
    # Unlike a closure or functools.cache, this can be pickled.
    cached_splitter = partial(get_cached_split, splitter, {})
    size = int(node_map.max()) + 1
    splits = tuple(split_recursively(size, cached_splitter, initial_k))
    return CutTree(node_map, size, splits, cached_splitter)


def get_cached_split(
    splitter: Splitter, cache: dict[bytes, Split | None], nodes: Array
) -> Split | None:
    if nodes.tobytes() not in cache:
        cache[nodes.tobytes()] = splitter(nodes)
    return cache[nodes.tobytes()]


def build_pixel_tree(rgb: Array, initial_k: int) -> CutTree:
    """Return the cuts of `recursive_cut` on the pixel graph of the converted image `rgb`."""
    graph = build_pixel_graph(rgb)
    node_map = np.arange(len(graph)).reshape(graph.shape)
    return build_cut_tree(node_map, partial(find_best_split, graph), initial_k)
