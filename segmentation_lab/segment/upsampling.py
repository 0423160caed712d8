"""Edge-aware upsampling of a label map to the size of its image."""

import numpy as np
from PIL import Image

from ..arrays import Array, apply_in_blocks, average_by_group
from ..images.resizing import resize_array
from ..solvers.distances import compute_column_argmin

COLOR_VARIANCE = 100  # In squared 8-bit levels. Below it, the majority decides and not the colour.
DIAGONAL_OFFSETS = [(0, 0), (0, 2), (2, 0), (2, 2)]  # In a 3×3 window, whose centre is (1, 1).


def upsample_labels(labels: Array, rgb: Array) -> Array:
    """Double a map of the labels 0..n − 1 until it has the size of the uint8 image `rgb`.

    At each level of the pyramid, the boundaries are snapped to the image's edges. No label is lost.
    """
    label_count = int(labels.max()) + 1
    factor = max(np.divide(rgb.shape[:2], labels.shape))
    pyramid = [Image.fromarray(rgb)]
    while 2 ** len(pyramid) < factor:
        pyramid.append(pyramid[-1].reduce(2))
    reduced = np.asarray(pyramid[-1].resize(labels.shape[::-1], Image.Resampling.BOX), float)
    means = average_by_group(reduced.reshape(-1, 3), labels.ravel(), label_count).astype(np.float32)
    labels = labels.astype(np.uint16)
    for level in reversed(pyramid) if factor > 1 else ():
        colors = rgb if level is pyramid[0] else np.asarray(level)
        nearest = resize_array(labels, colors.shape, "NEAREST")
        labels = snap_boundaries(nearest, colors, means)
        while (is_missing := find_missing_labels(labels, label_count)).any():
            np.copyto(labels, nearest, where=is_missing[nearest])
    return labels


def find_missing_labels(labels: Array, label_count: int) -> Array:
    """Mark which of 0..label_count − 1 do not occur. Usually a subsample contains them all."""
    is_missing = np.ones(label_count, bool)
    for stride in (8, 2, 1):
        if is_missing.any():
            is_missing[labels[::stride, ::stride]] = False
    return is_missing


def snap_boundaries(labels: Array, colors: Array, mean_colors: Array) -> Array:
    """Give each boundary pixel a label that is frequent around it and close to it in colour."""
    height, width = labels.shape
    padded = np.pad(labels, 1, mode="edge")
    is_boundary = np.zeros(labels.shape, bool)
    for y, x in DIAGONAL_OFFSETS:
        is_boundary |= padded[y : y + height, x : x + width] != labels
    flat_offsets = np.array([(1, 1), *DIAGONAL_OFFSETS]) @ [width + 2, 1]
    pixels = colors.reshape(-1, 3)

    def choose_labels(indices: Array) -> Array:
        candidates = padded.take(indices + 2 * (indices // width) + flat_offsets[:, None])
        votes = (candidates[:, None] == candidates).sum(axis=0, dtype=np.uint8)
        residuals = mean_colors.take(candidates, axis=0) - pixels.take(indices, axis=0)
        costs = (np.einsum("kpc,kpc->kp", residuals, residuals) + COLOR_VARIANCE) / votes**2
        return candidates[compute_column_argmin(costs), np.arange(len(indices))]

    snapped, boundary = labels.copy(), np.flatnonzero(is_boundary)
    np.put(snapped, boundary, apply_in_blocks(choose_labels, boundary, 8192))
    return snapped
