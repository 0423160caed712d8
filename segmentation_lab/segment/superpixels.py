"""Superpixels: the watershed basins of the gradient magnitude."""

import numpy as np
from scipy import ndimage
from skimage.segmentation import watershed

from ..arrays import Array, average_by_group

TINY_IMAGE_PIXELS = 1024  # Up to this size, each pixel is a superpixel.
SMALL_IMAGE_PIXELS = 16_000  # Up to this size, the watershed markers are denser.
PERTURBATION_SLOPE = 1e-4  # Of a periodic pattern that gives constant regions local minima.


def compute_watershed(gradient_magnitude: Array) -> Array:
    """Return the labels 0..n − 1 of a watershed with a marker at each local minimum."""
    size, shape = gradient_magnitude.size, gradient_magnitude.shape
    window = 1 if size <= TINY_IMAGE_PIXELS else 3 if size <= SMALL_IMAGE_PIXELS else 5
    y, x = (np.arange(side) % (2 * window) - window for side in shape)
    # The pattern is off centre, so that no two pixels of a window are equal.
    elevation = gradient_magnitude + PERTURBATION_SLOPE * np.hypot(y[:, None] + 0.2, x + 0.3)
    local_minima = elevation == ndimage.minimum_filter(elevation, window)
    return watershed(elevation, markers=local_minima * local_minima.cumsum().reshape(shape)) - 1


def compute_superpixel_means(features: Array, labels: Array, gradient_magnitude: Array) -> Array:
    """Return each superpixel's mean of (h, w, d) `features`, with low weights on edge pixels."""
    weights = (gradient_magnitude + np.median(gradient_magnitude) + 0.5) ** -2
    rows = features.reshape(labels.size, -1)
    return average_by_group(rows, labels.ravel(), int(labels.max()) + 1, weights.ravel())


def find_boundary_pairs(labels: Array) -> Array:
    """Return the (2, m) flat indices of the 4-adjacent pixels whose `labels` differ."""
    index = np.arange(labels.size).reshape(labels.shape)
    pairs = np.array([np.append(index[:, :-1], index[:-1]), np.append(index[:, 1:], index[1:])])
    return pairs.compress(labels.take(pairs[0]) != labels.take(pairs[1]), axis=1)
