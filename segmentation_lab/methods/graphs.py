"""Weighted graphs (lesson 03): wᵢⱼ = exp(−‖Fᵢ − Fⱼ‖² / σ²), dᵢ = Σⱼ wᵢⱼ and L = D − W."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.spatial.distance import squareform

from ..arrays import Array, build_membership_matrix
from ..images.features import as_color_space, compute_pixel_features
from ..images.intensity import as_rgb
from ..solvers import bandwidth, neighbors
from ..validation import (
    as_feature_grid,
    as_indices,
    as_node_indices,
    as_node_values,
    as_nonnegative,
    as_points,
    as_scale,
    as_weight_matrix,
    validate_graph_fields,
    validate_parameters,
)


@dataclass(frozen=True, eq=False)
class Graph:
    """An undirected graph with non-negative weights.

    Attributes
    ----------
    weights : (n, n) sparse array
        The symmetric matrix W. Only its non-zero entries are stored.
    shape : tuple of int
        The shape of an array with one value per node: (H, W) for an image, otherwise (n,).
    """

    weights: sparse.csr_array
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return math.prod(self.shape)

    @cached_property
    def degrees(self) -> Array:
        """Each node's total weight: d, the diagonal of D."""
        return self.weights @ np.ones(len(self))

    @property
    def laplacian(self) -> sparse.csr_array:
        """The sparse matrix L = D − W."""
        return sparse.csr_array(sparse.diags_array(self.degrees) - self.weights)

    def subgraph(self, nodes: ArrayLike) -> Graph:
        """Return the graph of `nodes`, distinct indices or a mask, and the edges between them."""
        A = as_node_indices("nodes", nodes, self.shape)
        return Graph(self.weights[A][:, A], (len(A),))

    def contract(self, groups: ArrayLike) -> Graph:
        """Merge the nodes with equal `groups`, integers from 0, into one node for each group.

        The weight between two groups is W(A, B). Inner edges become a self-loop of weight W(A, A).
        """
        groups = as_indices("groups", as_node_values("groups", groups, self.shape))
        E = build_membership_matrix(groups)  # Row i has a single 1, in column groups[i].
        return Graph(E.T.tocsr() @ self.weights @ E, (E.shape[1],))

    def __post_init__(self) -> None:
        validate_graph_fields(self.weights, self.shape)


def as_graph(graph: Graph | sparse.sparray | ArrayLike) -> Graph:
    """Return a `Graph` unchanged, or convert a square, symmetric and non-negative W to one."""
    if isinstance(graph, Graph):
        return graph
    W = as_weight_matrix("graph", graph)
    return Graph(W, (W.shape[0],))


def convert_graph(name: str, value: Graph | sparse.sparray | ArrayLike) -> Graph:
    """`as_graph`, as a converter for `validate_parameters`."""
    return as_graph(value)


@validate_parameters(points=as_points, sigma=as_scale)
def point_graph(points: Array, sigma: float) -> Graph:
    """Return the complete `Graph` on `points`, with wᵢⱼ = exp(−‖xᵢ − xⱼ‖² / σ²).

    Parameters
    ----------
    points : (n, d) array_like
        At most 7,000 points.
    sigma : float
    """
    pair_weights = np.exp(-neighbors.compute_pair_distances(points) / sigma**2)
    W = squareform(pair_weights)  # As a matrix, with zeros on its diagonal.
    return Graph(sparse.csr_array(W), (len(points),))


@validate_parameters(image=lambda _, image: as_rgb(image))
@validate_parameters(
    sigma_color=as_scale, sigma_space=as_scale, floor=as_nonnegative, color_space=as_color_space
)
def pixel_graph(
    image: Array,
    *,
    sigma_color: float = 0.1,
    sigma_space: float = 4.0,
    radius: float = 5,
    floor: float = 1e-3,
    color_space: str = "lab",
) -> Graph:
    """Return the `Graph` of an image's pixels, row by row, with at most 100 million weights.

    For distinct pixels with colours F and positions p less than `radius` apart,
    wᵢⱼ = (exp(−‖Fᵢ − Fⱼ‖² / sigma_color²) + floor) · exp(−‖pᵢ − pⱼ‖² / sigma_space²)

    Parameters
    ----------
    image : array_like
    sigma_color, sigma_space : float
        The lessons' σ_I and σ_X. Black to white is 1, and distances are in pixels.
    radius : float
        In pixels; greater than 1.
    floor : float
        Lesson 05's ε, which keeps outlier pixels connected. 0 gives Shi and Malik's formula.
    color_space : {"lab", "rgb", "gray"}
    """

    def compute_weights(dF2: Array, dp2: int) -> Array:  # Of ‖Fᵢ − Fⱼ‖² and ‖pᵢ − pⱼ‖².
        return (np.exp(dF2 / -(sigma_color**2)) + floor) * math.exp(-dp2 / sigma_space**2)

    shape = image.shape[:2]
    offsets = neighbors.list_neighbor_offsets(radius, shape)
    F = compute_pixel_features(image, color_space)
    return Graph(neighbors.build_neighbor_matrix(F, shape, offsets, compute_weights), shape)


# `pixel_graph` without its outer decorator, for an image that has been converted.
build_pixel_graph = pixel_graph.__wrapped__  # type: ignore[attr-defined]


@validate_parameters(features=as_feature_grid, sigma=as_scale, floor=as_nonnegative)
def feature_graph(
    features: Array, *, sigma: float | None = None, radius: float | None = None, floor: float = 1e-3
) -> Graph:
    """Return the `Graph` of a grid of features: wᵢⱼ = exp(−‖Fᵢ − Fⱼ‖² / sigma²) + floor.

    Parameters
    ----------
    features : (H, W, d) array_like
        A network's patches, spectral bands or filter responses: at most 50 million values.
    sigma : float, optional
        By default, sigma² is half the mean ‖Fᵢ − Fⱼ‖² of the edges, excluding outliers.
    radius : float, optional
        Only nodes nearer than this are connected. `np.inf` connects all pairs, of up to 7,000
        nodes. That is the default for up to 3,000 nodes; for more, the default is 3.
    floor : float
        As in `pixel_graph`, whose limit of 100 million weights also applies.
    """
    W = neighbors.build_distance_matrix(features, radius)  # ‖Fᵢ − Fⱼ‖² for each edge, even if 0.
    sigma = sigma or bandwidth.estimate_sigma(features, W)
    W.data = np.exp(-W.data / sigma**2) + floor
    return Graph(W, features.shape[:2])
