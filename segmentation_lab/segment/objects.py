"""Uniform objects on a uniform background: cells, coins, the wells of a plate.

The N-cut favours large segments, and its cues treat many similar objects as one texture. So these
are detected directly, and the tree splits them off where it would otherwise stop.
"""

import numpy as np

from ..arrays import Array
from .connectivity import label_components
from .cues import Measures
from .structure import compute_gate

# Each is tried as the maximum colour difference within a uniform region. Black to white is 1.6.
TOLERANCES = 0.02 * 1.4 ** np.arange(10)
MIN_OBJECT_CONTRAST = 2.5  # In tolerances, along its boundary.
MIN_BACKGROUND_AREA = 0.1  # As a fraction of the image.
MAX_BACKGROUND_CONTRAST = 0.25  # Mean, in tolerances. Above it, the tolerance is in the noise.
MIN_ENCLOSED_FRACTION = 0.8  # Of an object's boundary: on background, and outside any texture.
MIN_OBJECT_PIXELS = 12  # In the working image.


def label_objects(measures: Measures) -> Array:
    """Return the label of each superpixel's object, or 0 if it belongs to none."""
    area, pairs = measures.area, measures.pairs
    contrast = np.linalg.norm(np.subtract(*measures.colors[pairs]), axis=1)
    objects = np.zeros(len(area), int)
    for tolerance in TOLERANCES[contrast.max(initial=0) > MIN_OBJECT_CONTRAST * TOLERANCES]:
        is_similar = contrast <= tolerance
        count, regions = label_components(len(area), pairs.compress(is_similar, axis=1))
        excess = measures.length * is_similar * (contrast - MAX_BACKGROUND_CONTRAST * tolerance)
        is_uniform = np.bincount(regions[pairs[0]], excess, count) <= 0
        is_background = (is_uniform & (np.bincount(regions, area) >= MIN_BACKGROUND_AREA))[regions]
        if not is_background.any():
            continue
        # An object may have parts, as a cell has a nucleus. Uniform regions come second, as they
        # separate adjacent objects of different colours.
        _, blobs = label_components(len(area), pairs[:, is_similar | ~is_background[pairs].any(0)])
        is_outside = is_background & (objects == 0)  # So a nucleus is not split from its cell.
        for candidates in (blobs, regions):
            is_object = classify_regions(measures, candidates, is_outside, contrast / tolerance)
            # A new object replaces all of an earlier one if it covers over half of it.
            is_replaced = np.bincount(objects, np.where(is_object[candidates], area, -area)) > 0
            remaining = np.where(is_replaced[objects], 0, objects)
            objects = np.where(is_object[candidates], objects.max() + 1 + candidates, remaining)
    return objects


def classify_regions(
    measures: Measures, regions: Array, is_background: Array, contrast: Array
) -> Array:
    """Mark the small `regions` that have a high-contrast boundary, mostly with the background."""
    area = np.bincount(regions, measures.area)
    # An edge between two regions is part of the boundary of each, so it is listed from both ends.
    ends, edges = np.nonzero(regions[measures.pairs] != regions[measures.pairs[::-1]])
    inside, outside = measures.pairs[ends, edges], measures.pairs[1 - ends, edges]
    gate = compute_gate(measures.structure[edges])
    length, background_length, gated_length, total_contrast = (
        np.bincount(regions[inside], measures.length[edges] * values, len(area))
        for values in (1, is_background[outside], gate, contrast[edges])
    )
    is_enclosed = np.minimum(background_length, gated_length) > MIN_ENCLOSED_FRACTION * length
    has_size = (area < MIN_BACKGROUND_AREA) & (area * measures.words.size >= MIN_OBJECT_PIXELS)
    return is_enclosed & has_size & (total_contrast > MIN_OBJECT_CONTRAST * length)
