"""Upsampling the labels of a preview to the size of its source.

Segmenting the source again would give other segments than those on the screen.
"""

import numpy as np

from ...arrays import Array, lookup_values
from ...images.resizing import resize_array
from ...segment.connectivity import connect_label_map
from ...segment.upsampling import upsample_labels
from .preview import Preview


def upsample_regions(labels: Array, preview: Preview) -> Array:
    """Return connected `labels` at full size, snapped to the edges of `preview.detail`.

    Each segment keeps its label and stays connected.
    """
    connected = connect_label_map(upsample_labels(labels, preview.detail))
    snapped = lookup_values(connected.renumbering.argsort(), connected.labels)
    return _resize_to_source(snapped, preview)


def upsample_clusters(labels: Array, preview: Preview) -> Array:
    """Like `upsample_regions`, for `labels` that need not be connected, such as K-Means'."""
    snapped = upsample_labels(labels, preview.detail)
    # Snapping erodes isolated pixels. Undo it in each block whose centre it has relabelled.
    is_eroded = resize_array(snapped, labels.shape, "NEAREST") != labels
    is_in_eroded_block = resize_array(is_eroded, snapped.shape, "NEAREST")
    blocks = resize_array(labels, snapped.shape, "NEAREST")
    return _resize_to_source(np.where(is_in_eroded_block, blocks, snapped), preview)


def _resize_to_source(labels: Array, preview: Preview) -> Array:
    shape = preview.file_info["height"], preview.file_info["width"]
    return resize_array(labels.astype(np.min_scalar_type(labels.max())), shape, "NEAREST")
