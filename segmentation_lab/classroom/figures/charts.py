"""Functions that create charts of curves, distributions and matrices."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike
from scipy import sparse

from ...arrays import Array
from ...methods.graphs import Graph
from ...methods.kmeans import assign_labels
from ...validation import as_numbers
from .axes import add_annotations, format_log_tick
from .canvas import PlotFunction
from .colors import COLORS, LIGHT_GRAY, TEXT_COLOR, get_palette
from .panels import Chart


def chart(plot: PlotFunction, title: str) -> Chart:
    """Draw a custom chart in the course's style.

    Parameters
    ----------
    plot : callable
        Takes a Matplotlib `Axes` and draws on it. It is called when the panel is rendered.
    title : str

    Returns
    -------
    Chart
    """
    return Chart(title, plot)


def curves(
    xs: ArrayLike,
    ys: ArrayLike | Mapping[str, ArrayLike],
    title: str,
    *,
    x: str = "",
    y: str = "",
    style: str = "-",
    log: str = "",
    across: Mapping[str, float] | None = None,
    upright: Mapping[str, float] | None = None,
    **limits: Any,
) -> Chart:
    """Draw one curve, or several with a legend.

    Parameters
    ----------
    xs : (n,) array_like
        If these are integers, so are the ticks.
    ys : (n,) array_like, or a mapping of names to them
    title : str
    x, y : str, optional
        The axis labels.
    style : str, optional
        A Matplotlib format string such as "o-", or "steps".
    log : {"", "x", "y", "xy"}, optional
        The axes with a logarithmic scale.
    across, upright : mapping of str to float, optional
        Labelled horizontal and vertical reference lines.
    **limits
        Passed to `Axes.set`, for example `ylim` or `xticks`.

    Returns
    -------
    Chart
    """
    has_integer_xs = np.asarray(xs).dtype.kind == "i"

    def plot_curves(ax: Axes) -> None:
        for name, values in (ys if isinstance(ys, Mapping) else {"": ys}).items():
            if style == "steps":
                ax.step(xs, values, where="post", label=name)
            else:
                ax.plot(xs, values, style, label=name, ms=4)
        if has_integer_xs:
            ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        add_annotations(ax, x, y, horizontal=across, vertical=upright)
        ax.set(**{f"{name}scale": "log" for name in log} | limits)
        for name in log:
            axis = ax.xaxis if name == "x" else ax.yaxis
            low, high = axis.get_view_interval()
            locator = LogLocator(subs=[1] if high > 40 * low else [1, 2, 5], numticks=7)
            axis.set(
                major_locator=locator, minor_locator=NullLocator(), major_formatter=format_log_tick
            )

    return Chart(title, plot_curves, layout=("curves", x, y, log, has_integer_xs, *limits))


def histogram(
    values: ArrayLike | Mapping[str, ArrayLike],
    title: str,
    *,
    x: str = "",
    y: str = "count",
    bins: Any = 30,
    upright: Mapping[str, float] | None = None,
) -> Chart:
    """Draw one histogram, or several on the same bins with a legend.

    Parameters
    ----------
    values : array_like, or a mapping of names to them
        Each is flattened.
    title : str
    x, y : str, optional
        The axis labels.
    bins : int or array_like, optional
        The number of bins, or their edges.
    upright : mapping of str to float, optional
        Labelled vertical reference lines.

    Returns
    -------
    Chart
    """

    def plot_histogram(ax: Axes) -> None:
        series = values if isinstance(values, Mapping) else {"": values}
        ax.hist(list(map(np.ravel, series.values())), bins, label=list(series), rwidth=0.9)
        add_annotations(ax, x, y, vertical=upright)

    return Chart(title, plot_histogram)


def bars(values: Mapping[str, float], title: str, *, x: str = "", digits: int = 2) -> Chart:
    """Draw horizontal bars, each labelled with its value.

    Parameters
    ----------
    values : mapping of str to float
        The bars' names and lengths, from top to bottom.
    title : str
    x : str, optional
        The axis label.
    digits : int, optional
        The number of decimal places.

    Returns
    -------
    Chart
    """

    def plot_bars(ax: Axes) -> None:
        container = ax.barh(
            range(len(values)), list(values.values()), 0.65, tick_label=list(values)
        )
        ax.bar_label(container, fmt=f"%.{digits}f", padding=3, fontsize=9)
        ax.set(xlabel=x, xmargin=0.18, yinverted=True)

    return Chart(title, plot_bars)


def number_line(
    values: Array, title: str, marks: Mapping[str, float], *, x: str = "", **limits: Any
) -> Chart:
    """Draw a rug plot, with labelled values above it.

    Parameters
    ----------
    values : (n,) array_like
    title : str
    marks : mapping of str to float
        The values to label.
    x : str, optional
        The axis label.
    **limits
        Passed to `Axes.set`, for example `xlim`.

    Returns
    -------
    Chart
    """

    def plot_rug(ax: Axes) -> None:
        ax.plot(values, np.zeros(len(values)), "|", ms=22)
        for index, (name, value) in enumerate(marks.items()):
            height = 0.9 - 0.25 * index
            ax.plot([value, value], [0.14, height], color=COLORS[index + 1])
            ax.text(value, height, f" {name} = {value:.3f}", va="center", fontsize=9.5)
        ax.set(**dict(ylim=(-0.2, 1), xlim=(0, None), yticks=[], xlabel=x) | limits)
        ax.spines["left"].set_visible(False)

    return Chart(title, plot_rug, aspect=2.5)


def clustered_lines(values: Array, centroids: Mapping[str, Array], title: str) -> Chart:
    """Draw 1-D points once for each set of centroids, coloured by the nearest centroid.

    Parameters
    ----------
    values : (n,) ndarray
    centroids : mapping of str to (k,) ndarray
        The name and the centroids of each row, from top to bottom.
    title : str

    Returns
    -------
    Chart
    """

    def plot_rows(ax: Axes) -> None:
        for row, mu in enumerate(centroids.values()):
            colors = get_palette(len(mu))[assign_labels(values[:, None], mu[:, None])]
            ax.scatter(values, np.full(len(values), row), s=70, c=colors)
            ax.plot(mu, np.full(len(mu), row - 0.3), "X", color=TEXT_COLOR, ms=9)
        ax.set(
            yticks=range(len(centroids)),
            yticklabels=list(centroids),
            ylim=(len(centroids) - 0.5, -0.7),
        )

    return Chart(title, plot_rows, aspect=2.5)


def ellipse(d: ArrayLike, title: str, **lines: ArrayLike) -> Chart:
    """Draw the ellipse d₀y₀² + d₁y₁² = 1, with labelled radii.

    Parameters
    ----------
    d : (2,) array_like
        The positive coefficients.
    title : str
    **lines : (2,) array_like
        The direction of each radius, labelled with its keyword.

    Returns
    -------
    Chart
    """

    def plot_ellipse(ax: Axes) -> None:
        angles = np.linspace(0, 2 * np.pi, 200)
        ax.plot(
            *(np.c_[np.cos(angles), np.sin(angles)] / np.sqrt(np.asarray(d))).T, color=LIGHT_GRAY
        )
        for name, direction in lines.items():
            x, y = direction / np.sqrt(np.dot(d, np.asarray(direction) ** 2))
            [line] = ax.plot([0, x], [0, y], "o-", markevery=[1])
            ax.text(x, y + 0.08, f" {name}", c=line.get_color(), ha="left" if x > 0 else "right")
        ax.set(
            aspect="equal",
            xlim=(-1.4, 1.8),
            ylim=(-1.2, 1.3),
            xticks=[-1, 0, 1],
            yticks=[-1, 0, 1],
            xlabel="first entry",
            ylabel="second entry",
        )

    return Chart(title, plot_ellipse, aspect=1.3)


def matrix(M: Any, title: str, *, x: str = "column j", y: str = "row i") -> Chart:
    """Draw a matrix as a heat map: red is positive, white zero and blue negative.

    Parameters
    ----------
    M : array_like, sparse matrix or Graph
        Of a graph, W is drawn. Up to 10 rows and columns, the entries are also printed.
    title : str
    x, y : str, optional
        The axis labels.

    Returns
    -------
    Chart
    """
    M = M.weights if isinstance(M, Graph) else M
    M = as_numbers("M", M.toarray() if sparse.issparse(M) else M)
    limit = np.abs(M).max()

    def plot_matrix(ax: Axes) -> None:
        ax.imshow(M, cmap="RdBu_r", vmin=-limit, vmax=limit)
        ax.set(xlabel=x, ylabel=y)
        if max(M.shape) <= 10:
            ax.set(xticks=range(M.shape[1]), yticks=range(len(M)))
            for (i, j), value in np.ndenumerate(M):
                dark_color = TEXT_COLOR if value else LIGHT_GRAY
                color = "white" if abs(value) > 0.55 * limit else dark_color
                ax.text(j, i, f"{round(value, 2):g}", ha="center", va="center", c=color, size=9)

    return Chart(title, plot_matrix)
