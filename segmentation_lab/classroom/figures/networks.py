"""Functions that draw a small graph: as a node-link diagram, or as masses on springs."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from ...arrays import Array
from .colors import COLORS, HIGHLIGHT_COLOR, LIGHT_GRAY, TEXT_COLOR, as_color_indices, get_palette
from .panels import Chart


def network(
    W: Array,
    positions: Array,
    title: str,
    *,
    labels: ArrayLike | None = None,
    notes: Sequence[str] | None = None,
) -> Chart:
    """Draw a graph as a node-link diagram.

    Parameters
    ----------
    W : (n, n) ndarray
        The edge weights. Up to 12 nodes, the weights, node indices and `notes` are printed.
    positions : (n, 2) ndarray
    title : str
    labels : (n,) array_like of int, optional
        Colours the nodes, and highlights the edges of the cut.
    notes : sequence of n str, optional
        Text for each node.

    Returns
    -------
    Chart
    """
    indices = np.zeros(len(W), int) if labels is None else as_color_indices(labels)
    is_small = len(W) <= 12
    width, height = np.ptp(positions, axis=0)
    is_elongated = not is_small and width > 4 * height  # It is then stretched vertically.

    def plot_network(ax: Axes) -> None:
        edges = np.argwhere(np.triu(W, 1))
        is_cut = indices[edges[:, 0]] != indices[edges[:, 1]]
        ax.add_collection(
            LineCollection(
                list(positions[edges]),
                linewidths=0.8 + (4 * W[*edges.T] / W.max() if is_small else 1.2 * is_cut),
                colors=np.where(is_cut, HIGHLIGHT_COLOR, LIGHT_GRAY).tolist(),
                linestyles=np.where(is_cut & is_small, "dashed", "solid").tolist(),
            )
        )
        colors = get_palette(indices.max() + 1)[indices]
        ax.scatter(positions[:, 0], positions[:, 1], s=330 if is_small else 9, c=colors, zorder=2)
        if is_small:
            label_network(ax, W, positions, notes or [""] * len(W))
        ax.set_aspect("auto" if is_elongated else "equal")
        ax.margins(0.09, 0.35 if is_small or is_elongated else 0.09)
        ax.set_axis_off()

    large_graph_aspect = 4 if is_elongated else Chart.aspect
    return Chart(title, plot_network, aspect=2.1 if is_small else large_graph_aspect)


def label_network(ax: Axes, W: Array, positions: Array, notes: Sequence[str]) -> None:
    """Print each edge's weight, and each node's index and note."""
    add_text = partial(ax.annotate, ha="center", va="center")
    for i, j in np.argwhere(np.triu(W, 1)).tolist():
        midpoint = (positions[i] + positions[j]) / 2
        add_text(f"{W[i, j]:g}", midpoint, bbox={"color": "white", "pad": 1})
    for i, (x, y) in enumerate(positions):
        add_text(str(i), (x, y), color="white", weight="bold")
        offset = 0, 18 if y >= 0 else -19
        add_text(notes[i].replace("-", "−"), (x, y), offset, textcoords="offset points", size=9.5)


def beads(
    W: Array, y: Array, title: str, *, reach: float | None = None, level: float | None = None
) -> Chart:
    """Draw a vector on a graph as masses on springs.

    Parameters
    ----------
    W : (n, n) ndarray
        The edge weights. A spring's width shows its weight, and a node's size its degree.
    y : (n,) ndarray
        The vertical position of each node.
    title : str
    reach : float, optional
        The maximum magnitude that the vertical axis must show; by default that of `y`.
    level : float, optional
        The position of a dashed horizontal line.

    Returns
    -------
    Chart
    """
    limit = 1.5 * (reach or np.abs(y).max() or 1)

    def plot_beads(ax: Axes) -> None:
        edges = np.argwhere(np.triu(W, 1))
        springs = [compute_spring_path(y, i, j, limit) for i, j in edges.tolist()]
        widths = 0.5 + 2 * W[*edges.T] / W.max()
        ax.add_collection(LineCollection(springs, linewidths=widths, colors="#777777"))
        ax.axhline(0, color=LIGHT_GRAY, lw=0.8, zorder=0)
        if level is not None:
            ax.axhline(level, color=HIGHLIGHT_COLOR, lw=1.2, ls="--", zorder=0)
        areas = 25 + 190 * W.sum(axis=1) / W.sum(axis=1).max()
        colors = np.where(np.round(y, 9) > 0, COLORS[1], COLORS[0])
        ax.scatter(range(len(W)), y, areas, colors, ec=TEXT_COLOR, lw=0.5, zorder=3)
        ax.set(
            xlim=(-0.5, len(W) - 0.5),
            ylim=(-limit, limit),
            xticks=range(len(W)),
            xlabel="node",
            ylabel="y",
        )

    return Chart(title, plot_beads, layout=("beads", len(W)), aspect=1.3)


def compute_spring_path(y: Array, i: int, j: int, limit: float) -> Array:
    """Return the vertices of a spring from node i to node j > i, on an axis of ±`limit`."""
    t = np.linspace(0, 1, 120)
    coil = 0.035 * np.sin(12 * np.pi * t) * (np.abs(t - 0.5) < 0.25)
    # The spring bends away from the nodes between i and j.
    bend_sign = np.sign(round(y[i] + y[j] - 2 * y[i + 1], 9)) or (-1) ** i
    bend = 0.9 * (j - i - 1) * bend_sign * t * (1 - t)
    half_spans = np.array([len(y) / 2, limit])
    dx, dy = [j - i, y[j] - y[i]] / half_spans  # In axes units, where angles are true.
    normal = np.array([-dy, dx]) / np.hypot(dx, dy) * half_spans
    return np.linspace((i, y[i]), (j, y[j]), len(t)) + np.outer(coil + bend, normal)
