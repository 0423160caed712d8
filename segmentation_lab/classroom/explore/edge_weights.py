"""The explorer for one row of the weight matrix W."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Array
from ...images.files import Source
from ...methods.graphs import Graph, build_pixel_graph
from .. import draw
from ..widgets.controls import Slider
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult
from ..widgets.preview import Preview, load_preview
from .grid_graph import GridGraph, is_graph, load_grid_graph
from .parameters import MAX_RADIUS, PIXEL_GRAPH_SIDE, make_graph_controls


def weights(
    image: Any = "coffee",
    pixel: tuple[int, int] | None = None,
    *,
    shape: tuple[int, int] | None = None,
    picture: Source | Array | None = None,
) -> Explorer:
    """Show the row of W for the pixel or node that is clicked.

    Parameters
    ----------
    image : array, file, name of a bundled image, Graph, or dense or sparse W
    pixel : (row, column), optional
        The initial selection. The default is the centre.
    shape : (rows, columns), optional
        The grid of the nodes. Required with a W.
    picture : array, file or name of a bundled image, optional
        The background on which a graph is drawn.

    Returns
    -------
    Explorer

    Raises
    ------
    ValueError
        If `shape` does not match the number of nodes, or `pixel` is outside the grid.
    """
    if is_graph(image, shape, picture):
        grid = load_grid_graph(image, shape, picture)
        return make_explorer(partial(draw_node_weights, grid), grid.graph.shape, pixel)
    preview = load_preview(image, PIXEL_GRAPH_SIDE)
    return make_explorer(
        partial(draw_pixel_weights, preview), preview.image.shape, pixel, **make_graph_controls()
    )


def make_explorer(
    view: Callable[..., ViewResult],
    shape: tuple[int, ...],
    node: tuple[int, int] | None,
    **controls: Any,
) -> Explorer:
    """Return an explorer with `controls`, and with a row and a column that a click sets."""
    row, column = node or (shape[0] // 2, shape[1] // 2)
    return Explorer(
        view,
        clicks=("row", "column"),
        **controls,
        row=Slider("row", range(shape[0]), row),
        column=Slider("column", range(shape[1]), column),
    )


def draw_node_weights(grid: GridGraph, row: int, column: int) -> ViewResult:
    """Draw a node's weights over the whole grid."""
    w = get_weight_row(grid.graph, (row, column))
    block_side = len(grid.image) // len(w)
    center = row * block_side + block_side // 2, column * block_side + block_side // 2
    return [
        draw.picture(grid.image, "The selected node", marker=center),
        draw.field(w, "Its weight to each node", marker=(row, column)),
        describe_weight_row(w, row, column, grid.graph.shape),
    ]


def draw_pixel_weights(preview: Preview, row: int, column: int, **graph_options: Any) -> ViewResult:
    """Draw a pixel's weights, from the graph of a window that contains all its neighbours."""
    center = min(row, MAX_RADIUS), min(column, MAX_RADIUS)
    window = preview.image[
        row - center[0] : row + MAX_RADIUS + 1, column - center[1] : column + MAX_RADIUS + 1
    ]
    w = get_weight_row(build_pixel_graph(window, **graph_options), center)
    return [
        draw.picture(
            preview.image, "The selected pixel" + preview.title_suffix, marker=(row, column)
        ),
        draw.picture(window, "Its surroundings, enlarged", marker=center),
        draw.field(w, "Its weight to each of them", marker=center, limits=(0, 1)),
        describe_weight_row(w, row, column, preview.image.shape),
    ]


def get_weight_row(graph: Graph, node: tuple[int, int]) -> Array:
    """Return the row of W for `node`, in the shape of the grid."""
    return graph.weights[[np.ravel_multi_index(node, graph.shape)]].toarray().reshape(graph.shape)


def describe_weight_row(w: Array, row: int, column: int, shape: tuple[int, ...]) -> str:
    """Return the caption for the weights `w` of the node at (`row`, `column`)."""
    return (
        f"Row i = {row * shape[1] + column:,} of W has {shape[0] * shape[1]:,} entries. "
        f"These {np.count_nonzero(w)} are not zero, and they sum to the degree {w.sum():.2f}."
    )
