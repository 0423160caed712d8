"""Explorers for cuts and spectral clustering of points in the plane."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Array
from ...methods.eigen import add_self_loops_to_isolated_nodes, eigenpairs
from ...methods.graphs import point_graph
from ...methods.kway import cluster_embedding
from ...methods.ncut import compute_cut_costs
from ...validation import as_count, as_points, as_rows
from .. import draw, examples
from ..figures.panels import Chart
from ..widgets.controls import Slider
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult

MAX_POINTS = 2000  # Every pair of points is an edge.
EIGENVALUE_COUNT = 8
MIN_PLOTTED_EIGENVALUE = 1e-6


def moving_cut(points: ArrayLike | None = None, sigma: float = 0.8) -> Explorer:
    """Move a straight line through points, and compare its cut with its N-cut.

    Parameters
    ----------
    points : (n, 2) array_like, optional
        From 2 to 2,000 points. The default is two clusters and an outlier.
    sigma : float
        The scale of `point_graph`.

    Returns
    -------
    Explorer

    Raises
    ------
    ValueError
        If `points` has another shape or size.
    """
    X = as_rows("points", examples.make_blobs_with_outlier() if points is None else points, 2)
    as_count("the number of points", len(X), minimum=2, maximum=MAX_POINTS)
    positions = range(2, 100, 3)
    angles = range(-90, 91, 15)

    # All lines are evaluated in advance, so that the charts have the same limits at every angle.
    normals = np.c_[np.cos(np.radians(angles)), np.sin(np.radians(angles))]
    projections = normals @ X.T
    extents = np.ptp(projections, axis=1)
    offsets = projections.min(axis=1, keepdims=True) + np.outer(extents, positions) / 100
    masks = projections[:, None] > offsets[..., None]  # Axes: angle, position, point.
    cuts, ncuts = compute_cut_costs(point_graph(X, sigma), masks.reshape(-1, len(X)))
    costs = {"cut": cuts.reshape(offsets.shape), "N-cut": ncuts.reshape(offsets.shape)}

    @lru_cache(4)
    def plot_cost(name: str, angle_index: int) -> Chart:
        limits = (costs[name].max() or 1) * np.array([-0.04, 1.04])
        return draw.curves(
            positions, costs[name][angle_index], "", x="position (%)", y=name, ylim=limits
        )

    def draw_panels(position: int, angle: int) -> ViewResult:
        i = angles.index(angle)
        j = positions.index(position)
        line = offsets[i, j] * normals[i] + [[0, 0], [-normals[i, 1], normals[i, 0]]]
        if extents[i] <= 1e-9 * extents.max():
            return [draw.scatter(X, "No line at this angle separates them", line=line)]
        A = masks[i, j]
        return [
            draw.scatter(X, f"{(~A).sum()} points against {A.sum()}", labels=A, line=line),
            *(
                plot_cost(name, i).marked(position, cost[i, j], f"{name} = {cost[i, j]:.3g}")
                for name, cost in costs.items()
            ),
        ]

    return Explorer(
        draw_panels,
        position=Slider("position (%)", positions, 20),
        angle=Slider("angle (°)", angles, 0),
    )


def spectral(points: ArrayLike | None = None) -> Explorer:
    """Cluster points spectrally, and plot the eigenvalues that guide the choice of σ and k.

    Parameters
    ----------
    points : (n, 2) array_like, optional
        From 8 to 2,000 points. The default is a ring and three clusters.

    Returns
    -------
    Explorer
        Its values of σ are scaled to the spread of `points`.

    Raises
    ------
    ValueError
        If `points` has another shape or size.
    """
    X = as_points("points", examples.ring_and_blobs() if points is None else points)
    as_count("the number of points", len(X), minimum=EIGENVALUE_COUNT, maximum=MAX_POINTS)

    @lru_cache(16)
    def compute_spectrum(sigma: float) -> tuple[Array, Array, Array, Chart]:
        graph = add_self_loops_to_isolated_nodes(point_graph(X, sigma))
        values, V = eigenpairs(graph, EIGENVALUE_COUNT)
        values = values.clip(min=MIN_PLOTTED_EIGENVALUE)
        chart = draw.curves(
            np.arange(1, EIGENVALUE_COUNT + 1), values, "", x="j", y="eigenvalue λⱼ", style="o-",
            log="y", ylim=(MIN_PLOTTED_EIGENVALUE / 3, 3),
        )  # fmt: skip
        return values, V, graph.degrees, chart

    def draw_panels(sigma: float, k: int) -> ViewResult:
        values, V, degrees, chart = compute_spectrum(sigma)
        return [
            draw.scatter(X, f"{k} clusters", labels=cluster_embedding(V[:, :k], degrees, "kmeans")),
            chart.marked(k, values[k - 1], "The dot is the last one used"),
            "Eigenvalues below 10⁻⁶ are drawn at 10⁻⁶.",
        ]

    scale = 10 ** np.round(np.log10(X.std(axis=0).max() or 1))
    sigmas = scale * np.array([0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3])
    return Explorer(
        draw_panels,
        sigma=Slider("scale σ", sigmas.tolist(), 1.5 * scale),
        k=Slider("clusters k", range(2, EIGENVALUE_COUNT), 3),
    )
