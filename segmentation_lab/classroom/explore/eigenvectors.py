"""Explorers for the eigenvectors of an image's pixel graph, or of any graph on a grid."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from ...arrays import Array
from ...images.files import Source
from ...methods import ncut
from ...methods.eigen import eigenpairs
from ...methods.graphs import Graph, build_pixel_graph
from ...methods.kway import KWAY_METHODS, cluster_embedding
from ...validation import as_count
from .. import draw
from ..figures.alignment import match_labels
from ..figures.panels import ImagePanel
from ..widgets.controls import Choice, Slider
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult
from ..widgets.preview import load_preview
from .grid_graph import GridGraph, is_graph, load_grid_graph
from .parameters import make_graph_controls

FIEDLER_SIDE = 104  # Below PIXEL_GRAPH_SIDE, as each change of a control is a new eigenproblem.
MIN_EIGENVALUE = 1e-10  # A smaller one is dominated by rounding error.
MIN_PLOTTED_NCUT = 1e-12
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def fiedler(
    image: Any = "camera",
    *,
    shape: tuple[int, int] | None = None,
    picture: Source | Array | None = None,
) -> Explorer:
    """Show the Fiedler vector, the smallest eigenvalues, and the vector's best threshold.

    Parameters
    ----------
    image : array, file, name of a bundled image, Graph, or dense or sparse W
    shape : (rows, columns), optional
        The grid of the nodes. Required with a W.
    picture : array, file or name of a bundled image, optional
        The background on which a graph is drawn.

    Returns
    -------
    Explorer
        For an image, the controls set the pixel graph. For a graph, they select an eigenvector.

    Raises
    ------
    ValueError
        If there are fewer than 4 nodes, or `shape` does not match their number.
    """
    if is_graph(image, shape, picture):
        grid = load_grid_graph(image, shape, picture)
        view = partial(draw_eigenvector, grid, *compute_eigenpairs(grid.graph, 4))
        return Explorer(view, j=Slider("eigenvector j", range(2, 5)))
    preview = load_preview(image, FIEDLER_SIDE)

    @lru_cache(32)
    def draw_panels(**graph_options: Any) -> ViewResult:
        grid = GridGraph(build_pixel_graph(preview.image, **graph_options), preview.image)
        values, V = compute_eigenpairs(grid.graph, 4, tolerance=0.03)  # Titles have two digits.
        return draw_eigenvector(grid, values, V, title_suffix=preview.title_suffix)

    return Explorer(
        draw_panels,
        **make_graph_controls(),
        floor=Slider("floor ε", [0.0, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1], 1e-3),
    )


def compute_eigenpairs(graph: Graph, count: int, **options: float) -> tuple[Array, Array]:
    """Call `eigenpairs`, but attribute too small a graph to the image instead of to `count`."""
    as_count("the number of pixels", len(graph), minimum=count)
    return eigenpairs(graph, count, **options)


def draw_eigenvector(
    grid: GridGraph, values: Array, V: Array, j: int = 2, title_suffix: str = ""
) -> ViewResult:
    """Draw eigenvector `j` (counted from 1), the eigenvalues, and that vector's best threshold."""
    best = ncut.sweep(grid.graph, V[:, j - 1])
    smaller_size = min(best.mask.sum(), (~best.mask).sum())
    subscript = str(j).translate(SUBSCRIPTS)
    is_negligible = values[j - 1] < MIN_EIGENVALUE
    plotted_values = values[1:].clip(min=MIN_EIGENVALUE)
    return [
        draw.field(
            V[:, j - 1].reshape(grid.graph.shape),
            "The Fiedler vector" if j == 2 else f"The vector v{subscript}", steady=True,
        ),
        draw.curves(
            np.arange(2, 5), plotted_values,
            f"λ{subscript} is nearly 0" if is_negligible else f"λ{subscript} = {values[j - 1]:.2g}",
            x="j", y="eigenvalue λⱼ", style="o-", log="y",
            ylim=(min(1e-5, plotted_values[0] / 3), max(0.01, 2 * values[-1])),
        ),
        draw.picture(
            grid.image,
            ("The swept cut" if is_negligible else f"The swept cut: N-cut = {best.ncut:.2g}")
            + title_suffix,
            outline=grid.upsample_values(best.mask),
        ),
        f"The smaller side has {smaller_size:,} of the {len(V):,} {grid.node_noun}.",
        "The vector has collapsed onto a speck." if smaller_size < len(V) / 200 else "",
    ]  # fmt: skip


def sweep(
    image: Any = "camera",
    *,
    shape: tuple[int, int] | None = None,
    picture: Source | Array | None = None,
    **graph_options: Any,
) -> Explorer:
    """Move a threshold along the Fiedler vector, and show the partition and its N-cut.

    Parameters
    ----------
    image : array, file, name of a bundled image, Graph, or dense or sparse W
    shape : (rows, columns), optional
        The grid of the nodes. Required with a W.
    picture : array, file or name of a bundled image, optional
        The background on which a graph is drawn.
    **graph_options
        Keywords of `pixel_graph`, for an image only.

    Returns
    -------
    Explorer

    Raises
    ------
    ValueError
        If there is only one node, `shape` does not match the number of nodes, or a graph is given
        with `graph_options`.
    """
    grid = load_grid_graph(image, shape, picture, **graph_options)
    _, V = compute_eigenpairs(grid.graph, 2)
    y = V[:, 1] / np.abs(V[:, 1]).max()
    result = ncut.sweep(grid.graph, y)
    percentiles = np.linspace(0, 100, 500)
    entry_chart = draw.curves(
        percentiles, np.percentile(y, percentiles), "", x=f"{grid.node_noun} (%)", y="entry"
    )
    # Plot a subsample of the thresholds that includes the best one.
    sample = np.union1d(
        np.linspace(0, len(result.ncuts) - 1, 1500, dtype=int), result.ncuts.argmin()
    )
    ncut_chart = draw.curves(
        result.thresholds[sample], result.ncuts[sample].clip(min=MIN_PLOTTED_NCUT), "",
        x="threshold t", y="N-cut", log="y",
    )  # fmt: skip

    def draw_panels(threshold: float) -> ViewResult:
        mask = grid.upsample_values(y > threshold)
        dimmed = np.where(mask[..., None], grid.image, grid.image / 2)
        cost = result.ncuts[np.unique(y[y <= threshold]).size - 1]
        return [
            entry_chart.marked(100 * (~mask).mean(), threshold, "The entries, sorted"),
            ncut_chart.marked(threshold, max(cost, MIN_PLOTTED_NCUT), f"N-cut = {cost:.2g}"),
            ImagePanel("Dimmed: below t", dimmed, outline=mask),
            "The vector is scaled so that its largest entry is ±1.",
            "This threshold has the lowest N-cut." if threshold == result.threshold else "",
        ]

    # 0.0 comes first, so that the set does not keep a rounded −0.0.
    candidates = {0.0, *np.linspace(y.min(), y.max(), 41).round(2).tolist()}
    thresholds = {t for t in candidates if y.min() <= t < y.max()} | {result.threshold}
    return Explorer(draw_panels, threshold=Slider("threshold t", sorted(thresholds), 0.0))


def embedding(
    image: Any = "coffee",
    *,
    shape: tuple[int, int] | None = None,
    picture: Source | Array | None = None,
    **graph_options: Any,
) -> Explorer:
    """Show the first eight eigenvectors, and the k segments that the first k give.

    Parameters
    ----------
    image : array, file, name of a bundled image, Graph, or dense or sparse W
    shape : (rows, columns), optional
        The grid of the nodes. Required with a W.
    picture : array, file or name of a bundled image, optional
        The background on which a graph is drawn.
    **graph_options
        Keywords of `pixel_graph`, for an image only.

    Returns
    -------
    Explorer

    Raises
    ------
    ValueError
        If there are fewer than 8 nodes, `shape` does not match their number, or a graph is given
        with `graph_options`.
    """
    grid = load_grid_graph(image, shape, picture, **graph_options)
    values, V = compute_eigenpairs(grid.graph, 8)
    V = V * grid.graph.degrees.sum() ** 0.5  # Entries near 1 give short tick labels.

    # Labels set the colours, so match each k to k − 1, and the other methods to the first.
    labelings: dict[tuple[str, int], Array] = {}
    reference = np.zeros(len(V), int)
    for k in range(2, 9):
        for method in KWAY_METHODS:
            labels = cluster_embedding(V[:, :k], grid.graph.degrees, method)
            labelings[method, k] = match_labels(labels, reference)
            reference = labelings[KWAY_METHODS[0], k]

    def draw_panels(k: int, j: int, method: str) -> ViewResult:
        labels = labelings[method, k]
        y_axis_j = max(j, 3)
        used_vectors = "v₁ and v₂" if k == 2 else f"v₁ to v{k}".translate(SUBSCRIPTS)
        return [
            draw.field(
                V[:, j - 1].reshape(grid.graph.shape),
                f"v{j}".translate(SUBSCRIPTS) + f", with λ = {values[j - 1]:.2g}",
            ),
            draw.scatter(
                V[:, [1, y_axis_j - 1]], f"The {grid.node_noun}, embedded", labels=labels,
                x="v₂", y=f"v{y_axis_j}".translate(SUBSCRIPTS),
            ),
            draw.tinted(grid.image, grid.upsample_values(labels), f"{k} segments"),
            f"The segments come from {used_vectors}; the scatter shows two coordinates.",
        ]  # fmt: skip

    return Explorer(
        draw_panels,
        k=Slider("segments k", range(2, 9), 4),
        j=Slider("eigenvector j", range(2, 9), 3),
        method=Choice("rounding", KWAY_METHODS),
    )
