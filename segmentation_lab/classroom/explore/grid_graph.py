"""The input of the explorers that accept either an image or a graph whose nodes form a grid."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ...arrays import Array
from ...images.files import Source
from ...images.intensity import to_float32
from ...images.resizing import resize_array
from ...methods.graphs import Graph, as_graph, build_pixel_graph
from ..widgets.preview import load_preview
from .parameters import DISPLAY_SIDE, PIXEL_GRAPH_SIDE

BACKGROUND_GRAY = 0.8  # Light enough that dimming is visible.


class GridGraph(NamedTuple):
    """A graph with a 2-D `shape`, and an RGB image that has one square block for each node."""

    graph: Graph
    image: Array

    @property
    def node_noun(self) -> str:
        """The plural noun for the nodes in titles."""
        return "pixels" if self.graph.shape == self.image.shape[:2] else "patches"

    def upsample_values(self, values: Array) -> Array:
        """Repeat each node's value over its block of `image`."""
        block_side = len(self.image) // self.graph.shape[0]
        return values.reshape(self.graph.shape).repeat(block_side, 0).repeat(block_side, 1)


def is_graph(source: Any, shape: Any, background: Any) -> bool:
    """Classify `source`. Only `shape` or `background` tells a dense W from a grey image."""
    return (
        isinstance(source, Graph)
        or sparse.issparse(source)
        or shape is not None
        or background is not None
    )


def load_grid_graph(
    source: Any,
    shape: tuple[int, int] | None,
    background: Source | Array | None,
    **graph_options: Any,
) -> GridGraph:
    """Return the pixel graph of an image, or a given graph on the image `background`."""
    if not is_graph(source, shape, background):
        preview = load_preview(source, PIXEL_GRAPH_SIDE)
        return GridGraph(build_pixel_graph(preview.image, **graph_options), preview.image)
    if graph_options:
        raise ValueError(f"{', '.join(graph_options)} applies only to an image, not to a graph")
    graph = as_graph(source)
    grid_shape = graph.shape if shape is None else shape
    if np.shape(grid_shape) != (2,) or min(grid_shape) < 1 or math.prod(grid_shape) != len(graph):
        raise ValueError(f"shape must be (rows, columns) of {len(graph):,} nodes; got {grid_shape}")
    graph = Graph(graph.weights, tuple(grid_shape))
    if background is None:
        return GridGraph(graph, np.full((*grid_shape, 3), BACKGROUND_GRAY, np.float32))
    block_side = max(1, DISPLAY_SIDE // max(grid_shape))
    size = block_side * grid_shape[0], block_side * grid_shape[1]
    resized = resize_array(load_preview(background, DISPLAY_SIDE).rgb, size, "BILINEAR")
    return GridGraph(graph, to_float32(resized))
