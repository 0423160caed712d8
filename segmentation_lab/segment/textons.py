"""Textons: K-Means clusters of per-pixel colour and texture features, and their statistics.

Lengths are in pixels of the working image, and gradients on a scale where black to white is 100.
"""

import numpy as np
from scipy import ndimage

from ..arrays import Array
from ..methods.kmeans import assign_labels, initialize_centroids, run_lloyd
from .filters import apply_gaussian

GRADIENT_EPSILON = 0.3  # Bounds the logarithm of the gradient magnitude in a constant area.
ENERGY_EPSILON = 30  # A squared gradient below this has no reliable orientation.
OPENING_SIZE = 5  # A thinner ridge of gradient magnitude is an isolated edge, not a texture.
CONTRAST_SIGMA, ORIENTATION_SIGMA = 1.5, 2
CONTRAST_WEIGHT, ORIENTATION_WEIGHT = 16, 25  # Relative to the colour features.

TEXTON_COUNT = 96
SAMPLE_SIZE, MAX_ITERATIONS = 4000, 8  # Textons need only be typical, so K-Means can stop early.
COOCCURRENCE_OFFSETS = (2, 3, 5, 8)
PSEUDOCOUNT = 0.01  # On the co-occurrence diagonal, so that an unused texton has a non-zero row.


def compute_texture_features(gradient: Array, detail: Array) -> Array:
    """Return (h, w, 3) features: the local log contrast, and the orientation as a 2-vector.

    `gradient` is the luminance gradient as a complex number, and `detail` its fine-scale magnitude.
    """
    opened = ndimage.grey_opening(detail, OPENING_SIZE)
    gradient = gradient * ((opened + GRADIENT_EPSILON) / (detail + GRADIENT_EPSILON))
    energy = apply_gaussian(abs(gradient) ** 2, ORIENTATION_SIGMA) + ENERGY_EPSILON
    # Squaring doubles the angle, so that the two edges of a stripe add up rather than cancel.
    orientation = ORIENTATION_WEIGHT * (apply_gaussian(gradient**2, ORIENTATION_SIGMA) / energy)
    contrast = CONTRAST_WEIGHT * np.log(apply_gaussian(detail, CONTRAST_SIGMA) + GRADIENT_EPSILON)
    return np.dstack([contrast, orientation.real, orientation.imag])


def assign_textons(features: Array) -> Array:
    """Return the (h, w) K-Means labels of (h, w, d) `features`."""
    points = features.reshape(-1, features.shape[2])
    rng = np.random.default_rng(0)
    sample = points[rng.permutation(len(points))[:SAMPLE_SIZE]].astype(float)
    initial = initialize_centroids(sample, TEXTON_COUNT, np.ones(len(sample)), "random", rng)
    centroids = run_lloyd(sample, initial, max_iterations=MAX_ITERATIONS).centroids
    return assign_labels(points, centroids).reshape(features.shape[:2])


def count_textons(textons: Array, groups: Array, group_count: int = TEXTON_COUNT) -> Array:
    """Return the (group_count, TEXTON_COUNT) histograms of `textons` in each of the `groups`."""
    keys = (groups * TEXTON_COUNT + textons).ravel()
    return np.bincount(keys, minlength=group_count * TEXTON_COUNT).reshape(-1, TEXTON_COUNT)


def compute_cooccurrence(textons: Array, scale: float) -> Array:
    """Return the joint distribution of two pixels' textons, at `scale` times the offsets."""
    offsets = [max(1, round(offset * scale)) for offset in COOCCURRENCE_OFFSETS]
    counts = np.sum(
        [count_textons(t[:-r], t[r:]) for t in (textons, textons.T) for r in offsets], axis=0
    )
    counts = counts + counts.T + PSEUDOCOUNT * np.eye(TEXTON_COUNT)
    return counts / counts.sum()


def compute_hellinger_distance(p: Array, q: Array) -> Array:
    """Return the squared Hellinger distance of distributions: 0 if equal, and 1 if disjoint."""
    return 1 - np.sqrt(p * q).sum(axis=-1)
