"""The small graphs and point sets of the lessons. Every call returns the same values."""

import numpy as np

from ..arrays import Array
from .figures.networks import network
from .figures.panels import Chart


def small_graph() -> Array:
    """Return a graph of two triangles joined by two weak edges, and one pendant node.

    Returns
    -------
    (7, 7) ndarray
        The weight matrix W.
    """
    return build_weight_matrix({
        (0, 1): 3, (0, 2): 3, (1, 2): 3,
        (1, 3): 1, (2, 4): 1,
        (3, 4): 4, (3, 5): 4, (4, 5): 5,
        (5, 6): 1,
    })  # fmt: skip


def small_graph_panel(
    title: str, labels: Array | None = None, values: Array | None = None
) -> Chart:
    """Draw `small_graph`.

    Parameters
    ----------
    title : str
    labels : (7,) array_like of int, optional
        Colours the nodes, and highlights the edges of the cut.
    values : (7,) array_like, optional
        A number to print next to each node.

    Returns
    -------
    Chart
    """
    positions = np.array([[0, 0], [1, 0.7], [1, -0.7], [2.4, 0.7], [2.4, -0.7], [3.4, 0], [4.5, 0]])
    notes = None if values is None else [f"{round(value, 2):g}" for value in values]
    return network(small_graph(), positions, title, labels=labels, notes=notes)


def three_nodes() -> Array:
    """Return a triangle with the edge weights 5, 3 and 1.

    Returns
    -------
    (3, 3) ndarray
        The weight matrix W.
    """
    return build_weight_matrix({(0, 1): 5, (1, 2): 3, (0, 2): 1})


def three_nodes_panel(title: str) -> Chart:
    """Draw `three_nodes`.

    Parameters
    ----------
    title : str

    Returns
    -------
    Chart
    """
    return network(three_nodes(), np.array([[0, 0], [1.1, 1], [2.2, 0]]), title)


def cockroach(antenna: int = 20, ladder: int = 10) -> tuple[Array, Array]:
    """Return the cockroach graph: two paths that are joined by rungs at one end only.

    Parameters
    ----------
    antenna, ladder : int
        The number of nodes in each path without a rung, and with one.

    Returns
    -------
    W : (n, n) ndarray
        The weight matrix, with n = 2 (antenna + ladder).
    positions : (n, 2) ndarray
    """
    length = antenna + ladder
    paths = {(i, i + 1): 1 for i in range(2 * length - 1) if i != length - 1}
    rungs = {(i, i + length): 1 for i in range(antenna, length)}
    positions = np.array([(x, y) for y in range(2) for x in range(length)], float)
    return build_weight_matrix(paths | rungs), positions


def blobs(centres: list[tuple[float, float]], sizes: list[int], spreads: list[float]) -> Array:
    """Sample isotropic Gaussian clusters, with a fixed seed.

    Parameters
    ----------
    centres : list of (float, float)
        The mean of each cluster.
    sizes : list of int
        The number of points in each.
    spreads : list of float
        The standard deviation of each.

    Returns
    -------
    (sum(sizes), 2) ndarray
        The points, ordered by cluster.
    """
    return np.random.default_rng(0).normal(
        loc=np.repeat(centres, sizes, axis=0), scale=np.repeat(spreads, sizes)[:, None]
    )


def six_blobs() -> Array:
    """Return six well-separated clusters of 50 points.

    Returns
    -------
    (300, 2) ndarray
    """
    return blobs(
        [(0, 0), (3, 0.4), (6.2, 0), (0.5, 3.4), (3.6, 3.8), (6.8, 3.2)], [50] * 6, [0.4] * 6
    )


def make_blobs_with_outlier() -> Array:
    """Return two adjacent clusters of 40 points, followed by one outlier.

    Returns
    -------
    (81, 2) ndarray
    """
    return blobs([(0, 0), (2.6, 0.3), (5.6, 0.2)], [40, 40, 1], [0.55, 0.55, 0])


def dense_and_sparse() -> Array:
    """Return a dense cluster of 30 points, followed by a sparse cluster of 120.

    Returns
    -------
    (150, 2) ndarray
    """
    return blobs([(0, 0), (3, 0)], [30, 120], [0.25, 1.3])


def rings() -> tuple[Array, Array]:
    """Return noisy points on two concentric rings.

    Returns
    -------
    points : (300, 2) ndarray
    labels : (300,) ndarray
        0 for the 100 points of the inner ring, and 1 for those of the outer ring.
    """
    labels = np.repeat([0, 1], [100, 200])
    angles = 2 * np.pi * np.r_[np.arange(100) / 100, np.arange(200) / 200]
    radii = np.random.default_rng(0).normal(1 + 1.5 * labels, 0.1)
    return radii[:, None] * np.c_[np.cos(angles), np.sin(angles)], labels


def ring_and_blobs() -> Array:
    """Return a ring of 120 points, one cluster of 30 inside it, and two such clusters outside.

    Returns
    -------
    (210, 2) ndarray
    """
    angles = 2 * np.pi * np.arange(120) / 120
    ring = (
        np.random.default_rng(0).normal(2, 0.08, (120, 1)) * np.c_[np.cos(angles), np.sin(angles)]
    )
    return np.vstack([ring, blobs([(0, 0), (4, 1.2), (4, -1.2)], [30] * 3, [0.3] * 3)])


def build_weight_matrix(edges: dict[tuple[int, int], int]) -> Array:
    """Return the symmetric W of edges given as `{(i, j): weight}`."""
    W = np.zeros((1 + np.max(list(edges)),) * 2)
    for (i, j), weight in edges.items():
        W[i, j] = W[j, i] = weight
    return W
