"""One two-way cut of a set of superpixels, and its cost."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..methods.eigen import eigenpairs
from ..methods.graphs import Graph
from ..methods.ncut import ncut_value, sweep
from ..methods.recursive import Split
from .affinities import DEFAULT_MODEL, LEARNED_MODEL, superpixel_graph
from .connectivity import build_adjacency_matrix, merge_fragments, select_edges
from .cues import WORKING_PIXELS, Measures
from .learned.cue import compute_cosine_distance
from .objects import label_objects
from .structure import compute_gate
from .superpixels import TINY_IMAGE_PIXELS
from .textons import compute_hellinger_distance

MIN_DISSIMILARITY = 0.1  # Added to that of a cut's sides, so that equal sides have a finite cost.
GATE_EXPONENT = 8  # Raises the cost of a cut inside a texture.
TINY_LEVEL_FACTOR = 0.05  # With it, photographs have as many segments at 32×32 as at 33×33.


def get_default_level(pixel_count: int, learned: bool = False) -> float:
    """Return the level at which `segment_ncut` stops, without the learned cue or with it.

    In a small image, sampling noise makes a cut's sides more dissimilar, so its cost and the level
    are lower. A tiny image, with a node for each pixel, has a scale of its own.
    """
    level = (LEARNED_MODEL if learned else DEFAULT_MODEL).level
    is_tiny = pixel_count <= TINY_IMAGE_PIXELS
    return level * (TINY_LEVEL_FACTOR if is_tiny else min(1, pixel_count / WORKING_PIXELS))


class SuperpixelSplitter:
    """The spectral split of some nodes or, if that exceeds the default level, their objects."""

    def __init__(self, measures: Measures) -> None:
        self.measures = measures
        self.graph = superpixel_graph(measures)
        self.objects = label_objects(measures)
        self.level = get_default_level(measures.superpixels.size, measures.learned is not None)
        self.object_splits: dict[bytes, Split] = {}

    def __call__(self, nodes: Array) -> Split:
        if nodes.tobytes() in self.object_splits:
            return self.object_splits[nodes.tobytes()]
        split = self.find_spectral_split(nodes)
        if split.cost > self.level:
            # Precompute all of them, or each would cost another eigenproblem.
            self.object_splits |= {s.nodes.tobytes(): s for s in self.iter_object_splits(nodes)}
        return self.object_splits.get(nodes.tobytes(), split)

    def iter_object_splits(self, nodes: Array) -> Iterator[Split]:
        """Split off one object at a time, so that every segment is connected."""
        while np.ptp(objects := self.objects[nodes]) > 0:
            mask = self.connect_sides(nodes, objects == objects.max())
            yield Split(nodes, np.where(mask, 1.0, -1.0), mask, self.level)
            nodes = nodes[~mask]

    def find_spectral_split(self, nodes: Array) -> Split:
        """Sweep the subgraph's second and third eigenvectors, and return the better cut."""
        subgraph, density = build_area_subgraph(self.graph, self.measures.area, nodes)
        vectors = eigenpairs(subgraph, min(3, len(nodes)))[1].T[1:]
        sweeps = [(sweep(subgraph, vector), vector) for vector in vectors]
        splits = []
        for best, vector in sorted(sweeps, key=lambda pair: pair[0].ncut):
            mask = self.connect_sides(nodes, best.mask)
            ncut = best.ncut if (mask == best.mask).all() else ncut_value(subgraph, mask)
            dissimilarity = compare_sides(self.measures, nodes[mask], nodes[~mask])
            cost = self.normalize_cost(nodes, mask, density * ncut / dissimilarity**2)
            splits.append(Split(nodes, vector, mask, cost))
            # Equal halves, as of four stripes, have a high cost. Only then try the other vector.
            if not math.isclose(dissimilarity, MIN_DISSIMILARITY, rel_tol=0.01):
                break
        return min(splits, key=lambda split: split.cost)

    def connect_sides(self, nodes: Array, mask: Array) -> Array:
        """Move fragments across the cut of the sorted `nodes`, so that both sides are connected."""
        _, edges = select_edges(self.measures.full_size_pairs, nodes, len(self.graph))
        return merge_fragments(mask, self.measures.area[nodes], edges)

    def normalize_cost(self, nodes: Array, mask: Array, total_cost: float) -> float:
        """Return the cost per unit of length, which is raised for a cut inside a texture."""
        side = np.bincount(nodes, 2 * mask - 1, len(self.graph))  # ±1 for `nodes`, and else 0.
        is_cut = side.take(self.measures.pairs).prod(axis=0) < 0
        lengths, structure = self.measures.length[is_cut], self.measures.structure[is_cut]
        total_length = lengths.sum() + 1e-6
        gate = compute_gate(lengths @ structure.clip(max=1) / total_length) ** GATE_EXPONENT
        cost = total_cost / total_length
        # Such cuts need only exceed the default level. The bound preserves their order.
        return float(min(cost / gate, cost + self.level))


def compare_sides(measures: Measures, A: Array, B: Array) -> float:
    """Return the dissimilarity of two sets of superpixels, by textons and learned features."""
    a, b = (measures.counts[side].sum(axis=0) for side in (A, B))
    dissimilarity = compute_hellinger_distance(a / a.sum(), b / b.sum()) + MIN_DISSIMILARITY
    if measures.learned is not None:
        a, b = (measures.area[side] @ measures.learned.features[side] for side in (A, B))
        dissimilarity *= compute_cosine_distance(a, b) + MIN_DISSIMILARITY
    return float(dissimilarity)


def build_area_subgraph(graph: Graph, area: Array, nodes: Array) -> tuple[Graph, float]:
    """Return the subgraph of `nodes`, and the ratio of degree to area that self-loops give them.

    The loops cancel in D − W, so they change volumes but no cut. It is built from the edge list, as
    SciPy's slicing and addition would take longer than solving a small subgraph does.
    """
    W, n = graph.weights, len(nodes)
    rows = np.arange(len(graph)).repeat(np.diff(W.indptr))
    is_selected, edges = select_edges(np.array([rows, W.indices]), nodes, len(graph))
    degrees = np.bincount(edges[0], W.data[is_selected], n)
    density = float((degrees / area[nodes]).max()) or 1.0
    loops = density * area[nodes] - degrees
    diagonal = np.flatnonzero(loops > 0)
    weights = np.append(W.data[is_selected], loops[diagonal])
    edges = np.hstack([edges, [diagonal, diagonal]])
    order = (edges[0] * n + edges[1]).argsort(kind="stable")
    return Graph(build_adjacency_matrix(n, edges[:, order], weights[order]), (n,)), density
