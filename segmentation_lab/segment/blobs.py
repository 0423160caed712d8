"""Superpixels for the small blobs on a uniform background that the watershed misses.

A small cell with a nucleus has a high gradient throughout. It has no local minimum to serve as a
marker, so the watershed assigns it to the background.
"""

import numpy as np
from scipy import ndimage

from ..arrays import Array, rank_values
from .superpixels import TINY_IMAGE_PIXELS, compute_superpixel_means

# Colours are in the opponent space of `cues`, where black to white is about 100.
BACKGROUND_TOLERANCE = 8  # Around the median colour.
MIN_BACKGROUND_FRACTION = 0.3
MIN_BLOB_CONTRAST = 2  # Above the noise, and above the superpixel's mean gradient magnitude.
NOISE_FACTOR = 5  # Noise stays below this multiple of the lower quartile of the residuals.
MIN_BLOB_PIXELS, MAX_BLOB_PIXELS, MAX_NUCLEUS_PIXELS = 12, 150, 30


def split_off_blobs(labels: Array, color: Array, gradient_magnitude: Array) -> Array:
    """Return `labels` with a new label for each blob that lies in a background superpixel."""
    sample = color[::4, ::4].reshape(-1, 3)
    median = np.median(sample, axis=0)
    is_near_median = np.linalg.norm(sample - median, axis=1) < BACKGROUND_TOLERANCE
    is_uniform = is_near_median & (gradient_magnitude[::4, ::4].ravel() < BACKGROUND_TOLERANCE)
    if labels.size <= TINY_IMAGE_PIXELS or is_uniform.mean() < MIN_BACKGROUND_FRACTION:
        return labels

    features = np.dstack([color, gradient_magnitude])
    means = compute_superpixel_means(features, labels, gradient_magnitude)
    colors, gradients = means[:, :-1].astype(np.float32), means[:, -1]
    is_background = np.linalg.norm(colors - median, axis=1) < 1.5 * BACKGROUND_TOLERANCE
    offsets = color - colors.take(labels, axis=0)
    residuals = np.sqrt(np.einsum("yxc,yxc->yx", offsets, offsets))
    noise = np.maximum(gradients, NOISE_FACTOR * np.percentile(residuals[::4, ::4], 25))
    is_outlier = residuals > np.where(is_background, noise + MIN_BLOB_CONTRAST, np.inf)[labels]
    is_nucleus = ~is_background & (np.bincount(labels.ravel()) <= MAX_NUCLEUS_PIXELS)

    # A nucleus may have the background's colour. Then it is a small hole among the outliers.
    holes, _ = ndimage.label(~(is_outlier | is_nucleus[labels]))
    is_filled = (np.bincount(holes.ravel()) <= MAX_NUCLEUS_PIXELS)[holes] | (holes == 0)
    blobs, blob_count = ndimage.label(is_filled)
    eroded = ndimage.minimum_filter(is_filled, 3)
    sizes, outlier_counts, eroded_sizes = (
        np.bincount(members, minlength=blob_count + 1)
        for members in (blobs.ravel(), blobs[is_outlier], blobs[eroded])
    )
    # The blend of two colours along an edge is an outlier too, but erosion removes it.
    is_blob = (eroded_sizes > 0) & (outlier_counts >= MIN_BLOB_PIXELS) & (sizes <= MAX_BLOB_PIXELS)
    return rank_values(np.where(is_blob[blobs], len(means) + blobs, labels))
