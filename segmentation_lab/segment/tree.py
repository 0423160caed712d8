"""The default Normalized Cut: the tree of recursive cuts of the superpixel graph."""

from collections.abc import Collection

from numpy.typing import ArrayLike

from ..images.contrast import as_adapted_rgb
from .cues import CUES, Measures, as_cues, measure_cues
from .cut_tree import CutTree, build_cut_tree
from .splitting import SuperpixelSplitter

PRECOMPUTED_SEGMENTS = 64


def build_superpixel_tree(measures: Measures, initial_k: int = 1) -> CutTree:
    """Return the tree of the superpixel graph, with the splits for `initial_k` segments cached."""
    return build_cut_tree(measures.superpixels, SuperpixelSplitter(measures), initial_k)


def ncut_tree(image: ArrayLike, *, cues: Collection[str] = CUES) -> CutTree:
    """Compute the nested segmentations of `segment_ncut` for every number of segments.

    Parameters
    ----------
    image : array_like
        Unless it is 8-bit, its contrast is adapted, so its units do not matter.
    cues : collection of {"color", "texture", "boundary", "learned"}
        See `measure`. `[*CUES, "learned"]` adds the network of `learned_features`.

    Returns
    -------
    CutTree
        `.labels(k)` is the (H, W) map of k segments, each 4-connected, and `.costs[i]` the level of
        split i. The first 63 splits are precomputed, so a k over 64 takes longer.

    Notes
    -----
    A split's cost is cut/area(A) + cut/area(B), divided by the length of the cut and by the
    squared dissimilarity of A and B. `segment_ncut` describes the level at which it stops.
    """
    measures = measure_cues(as_adapted_rgb(image), as_cues(cues))
    return build_superpixel_tree(measures, PRECOMPUTED_SEGMENTS)
