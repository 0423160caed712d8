"""Normalized Cut from an image to labels."""

from collections.abc import Collection
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, lookup_values, renumber_labels
from ..images.contrast import as_adapted_rgb
from ..images.resizing import shrink_rgb
from ..methods.graphs import build_pixel_graph
from ..methods.kway import KWAY_METHODS, kway_cut
from ..methods.recursive import recursive_cut
from ..validation import as_choice, as_count, validate_parameters
from .affinities import superpixel_graph
from .connectivity import connect_label_map, merge_fragments
from .cues import CUES, as_cues, measure_cues
from .cut_tree import validate_segment_count
from .splitting import build_area_subgraph, get_default_level
from .tree import build_superpixel_tree
from .upsampling import upsample_labels

MAX_KWAY_SEGMENTS = 100
PIXEL_OPTIONS = {"max_side", "sigma_color", "sigma_space", "radius", "floor", "color_space"}


@validate_parameters(
    k=as_count,
    graph=partial(as_choice, choices=("superpixels", "pixels")),
    method=partial(as_choice, choices=("recursive", *KWAY_METHODS)),
)
def segment_ncut(
    image: ArrayLike,
    k: int | None = None,
    *,
    graph: str = "superpixels",
    method: str = "recursive",
    cues: Collection[str] = CUES,
    **pixel_options: Any,
) -> Array:
    """Segment an image by Normalized Cut.

    Parameters
    ----------
    image : array_like
        Unless it is 8-bit, its contrast is adapted, so its units do not matter.
    k : int, optional
        The number of segments, at most the number of nodes: about 1,000 for a photograph's
        superpixels. If each pixel is a node, a larger k gives one segment for each. By default,
        the recursion stops at a fixed level.
    graph : {"superpixels", "pixels"}
        The graph of `superpixel_graph`, or Shi and Malik's `pixel_graph`.
    method : {"recursive", "kmeans", "rotation"}
        Recursive two-way cuts, or a method of `kway_cut`, which requires a k of at most 100.
    cues : collection of {"color", "texture", "boundary", "learned"}
        Only for the superpixel graph; see `measure`. `[*CUES, "learned"]` adds the network of
        `learned_features`, which takes 1 to 2 seconds, and a download on first use.
    **pixel_options
        Only for the pixel graph: `max_side`, the size to which the image is reduced (160), and the
        keywords of `pixel_graph`.

    Returns
    -------
    (H, W) ndarray of int32
        Labels 0, 1, ... in order of first appearance, row by row, at the image's full size.
        Each segment is 4-connected.

    Notes
    -----
    On the superpixel graph, each node's volume is its area. So the objective is the average cut by
    area, which equals the N-cut, up to a factor, on a pixel graph of equal degrees. On BSDS500
    `val` this scores about 0.01 more in covering than the superpixel graph's own degrees do.

    Without `k`, the recursion stops at level 150, or 11,000 with the learned cue. Below 40,000
    pixels the level is proportional to their number, because sampling noise then makes the sides
    of a cut more dissimilar. Up to 1,024 pixels, where each pixel is a node, it is a twentieth.
    A cut through fine texture or noise, where no edge survives a blur, always exceeds the level.

    At that level, each object with a sharp contrast to a uniform background is also split off,
    such as a cell with its nucleus. The object needs 12 pixels at the working size of 40,000, and
    the background a tenth of the image. Objects of one colour within about two working pixels of
    each other are one segment, and a blur as wide as half an object can hide it.

    The network was trained without labels, but the learned cue was not: a linear map of its
    features and nine constants were fitted to the ground truth of BSDS500 `train`.
    """
    cues = as_cues(cues)
    if unknown := pixel_options.keys() - PIXEL_OPTIONS:
        raise TypeError(
            f"segment_ncut() got an unexpected keyword argument {min(unknown)!r}. "
            "The number of segments is k"
        )
    if method != "recursive":
        as_count(f"with method={method!r}, k", k, maximum=MAX_KWAY_SEGMENTS)
    if graph == "pixels":
        if cues != set(CUES):
            raise ValueError('cues can be given only with graph="superpixels"')
        return cut_pixel_graph(as_adapted_rgb(image), k, method, **pixel_options)
    if pixel_options:
        raise ValueError(f'{", ".join(pixel_options)} can be given only with graph="pixels"')

    measures = measure_cues(as_adapted_rgb(image), cues)
    superpixels, area = measures.superpixels, measures.area
    if k is None or method == "recursive":
        tree = build_superpixel_tree(measures)
        return tree.labels(k or tree.count(get_default_level(superpixels.size, "learned" in cues)))
    validate_segment_count(k, len(area), superpixels.size)
    area_graph, _ = build_area_subgraph(superpixel_graph(measures), area, np.arange(len(area)))
    labels = merge_fragments(kway_cut(area_graph, k, method=method), area, measures.full_size_pairs)
    return lookup_values(renumber_labels(labels), superpixels)


@validate_parameters(max_side=as_count)
def cut_pixel_graph(
    rgb: Array, k: int | None, method: str, max_side: int = 160, **graph_options: Any
) -> Array:
    """Cut the pixel graph of `rgb` reduced to `max_side`, and upsample the labels."""
    graph = build_pixel_graph(shrink_rgb(rgb, max_side), **graph_options)
    validate_segment_count(k or 1, len(graph), rgb[..., 0].size)
    if k is None or method == "recursive":
        labels = recursive_cut(graph, k)
    else:
        labels = kway_cut(graph, k, method=method)
    return connect_label_map(upsample_labels(labels, rgb)).labels
