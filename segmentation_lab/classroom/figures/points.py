"""The scatter plot of points, clusters and centroids."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from ...arrays import Array
from ...methods.kmeans import assign_labels
from ...validation import as_rows
from .axes import add_annotations
from .colors import LIGHT_GRAY, TEXT_COLOR, as_color_indices, get_palette
from .panels import Chart

MAX_DRAWN_POINTS = 1500  # More would only overlap.


def scatter(
    points: ArrayLike,
    title: str,
    *,
    labels: ArrayLike | None = None,
    colors: Array | None = None,
    shade: Array | None = None,
    centroids: ArrayLike | None = None,
    cells: bool = False,
    arrows: bool = False,
    numbered: bool = False,
    trail: Array | None = None,
    line: Array | None = None,
    x: str = "",
    y: str = "",
) -> Chart:
    """Draw points in the plane, on axes of equal scale.

    Parameters
    ----------
    points : (n, 2) array_like
        Of more than 1,500 points, a fixed random sample is drawn.
    title : str
    labels : array_like of n integers, optional
        Colours the points by cluster. Without `labels`, `colors` or `shade` they are grey.
    colors : (n, 3) ndarray, optional
        The RGB colour of each point. It takes precedence over `labels`.
    shade : (n,) ndarray, optional
        A non-negative number for each point, with a colour bar. It takes precedence over both.
    centroids : (k, 2) array_like, optional
        Drawn as crosses.
    cells : bool, optional
        Whether to tint the Voronoi cell of each centroid.
    arrows : bool, optional
        Whether to join each point to the origin.
    numbered : bool, optional
        Whether to label each point with its index.
    trail : (steps, k, 2) ndarray, optional
        The centroids' trajectories.
    line : (2, 2) ndarray, optional
        Two points on a dashed line.
    x, y : str, optional
        The axis labels.

    Returns
    -------
    Chart

    Raises
    ------
    ValueError
        If `points` or `labels` has the wrong shape, or `cells` is set without `centroids`.
    """
    xy = as_rows("points", points, column_count=2).astype(float)
    indices = np.zeros(len(xy), int) if labels is None else as_color_indices(labels).ravel()
    if len(indices) != len(xy):
        raise ValueError(f"got {len(xy)} points, but {len(indices)} labels")
    if cells and centroids is None:
        raise ValueError("cells=True needs centroids")
    sample = np.random.default_rng(0).permutation(len(xy))[:MAX_DRAWN_POINTS]
    area = float(np.clip(3000 / len(sample), 7, 70))

    def plot_points(ax: Axes) -> None:
        xs, ys = xy[sample].T
        if shade is not None:
            collection = ax.scatter(xs, ys, area, shade[sample], lw=0, vmin=0, cmap="viridis_r")
            ax.figure.colorbar(collection, ax.inset_axes((1.02, 0.1, 0.04, 0.8)))
        elif colors is not None:
            ax.scatter(xs, ys, area, colors[sample], lw=0)
        else:  # One marker line for each colour renders faster than a collection.
            palette = [LIGHT_GRAY] if labels is None else get_palette(indices.max() + 1)
            for index in np.unique(indices[sample]):
                mask = indices[sample] == index
                ax.plot(xs[mask], ys[mask], "o", color=palette[index], ms=area**0.5, mew=0)
        if arrows:
            ax.plot(*np.stack([0 * xy.T, xy.T], axis=1), color=LIGHT_GRAY, lw=1, zorder=1)
        for row, point in enumerate(xy if numbered else []):
            ax.annotate(str(row), point, xytext=(7, 5), textcoords="offset points", weight="bold")
        if trail is not None:
            paths = LineCollection(list(trail.swapaxes(0, 1)), colors=TEXT_COLOR, lw=1, zorder=2.1)
            ax.add_collection(paths, autolim=False)
        if centroids is not None:
            ax.plot(*np.transpose(centroids), "X", color=TEXT_COLOR, mec="white", ms=11, zorder=3)
        if line is not None:
            ax.axline(*line, color=TEXT_COLOR, lw=1.2, ls="--")
        set_equal_limits(ax, np.vstack([xy, [0, 0]]) if arrows else xy)
        if cells:
            draw_voronoi_cells(ax, np.asarray(centroids))
        zero_line = {"": 0} if arrows else None
        add_annotations(ax, x, y, horizontal=zero_line, vertical=zero_line)

    # A colour bar cannot be removed from a shared canvas.
    return Chart(title, plot_points, layout=("scatter", x, y) if shade is None else None)


def set_equal_limits(ax: Axes, points: Array) -> None:
    """Enclose `points` with a margin, in a box of equal scales that is not a thin strip."""
    center = (points.max(axis=0) + points.min(axis=0)) / 2
    radii = np.ptp(points, axis=0) / 2
    radii = 1.12 * np.maximum(radii, radii[::-1] * [1.1, 0.7]) if radii.any() else radii + 1e-3
    xlim, ylim = np.column_stack([center - radii, center + radii])
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")


def draw_voronoi_cells(ax: Axes, centroids: Array) -> None:
    """Fill the axes with a tint of the nearest centroid's colour."""
    grid = np.dstack(
        np.meshgrid(np.linspace(*ax.get_xlim(), 140), np.linspace(*ax.get_ylim(), 140))
    )
    nearest = assign_labels(grid.reshape(-1, 2), centroids).reshape(grid.shape[:2])
    tints = (255 * (0.8 + 0.2 * get_palette(len(centroids)))).astype(np.uint8)
    ax.imshow(tints[nearest], origin="lower", extent=ax.axis(), interpolation="nearest", zorder=0)
