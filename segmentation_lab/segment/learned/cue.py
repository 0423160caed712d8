"""The learned cue: a linear readout of the network's features, pooled over superpixels.

The network was trained without labels. `readout.npy` was not: `python -m tools.fit_affinities
--learned` fits it to the ground truth of BSDS500 `train`.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...arrays import Array, build_membership_matrix
from ...solvers.threads import limit_blas_threads
from .features import extract_block_features

READOUT_PATH = Path(__file__).with_name("readout.npy")

# These were chosen on the training images, not fitted.
CUE_PATCHES = 1200  # More are better, and slower.
CUE_BLOCKS = (3, 6, 9, 12)  # Early blocks localise edges, and late ones are semantic.
CENTERING_FRACTION = 0.5  # Of the image's mean feature, which is subtracted as uninformative.
CONTOUR_EPSILON = 0.05  # Keeps the contour probability positive.


class LearnedCue(NamedTuple):
    """The cue for n superpixels and m pairs of adjacent ones.

    Attributes
    ----------
    features : (n, 32) ndarray
        Their cosine distance is low for superpixels of one ground-truth segment.
    contour_probability : (m,) ndarray
        An estimate of the probability that the ground truth separates each pair.
    """

    features: Array
    contour_probability: Array


def compute_readout_grid(rgb: Array) -> Array:
    """Return 32 features and a contour probability for each patch of `rgb`, as (h, w, 33)."""
    features, readout = stack_block_features(rgb), np.load(READOUT_PATH)
    with limit_blas_threads():
        return features @ readout[:-1] + readout[-1]  # The last row is the intercept.


def stack_block_features(rgb: Array) -> Array:
    """Return the features of `CUE_BLOCKS`, each normalised, concatenated along the last axis."""
    grids = extract_block_features(rgb, CUE_PATCHES, CUE_BLOCKS)
    return np.dstack([normalize_vectors(grid) for grid in grids])


def pool_grid(grid: Array, labels: Array) -> Array:
    """Resize an (h, w, d) `grid` bilinearly to `labels`, and return its mean for each label."""
    rows, columns = map(build_linear_interpolation, grid.shape[:2], labels.shape, strict=True)
    members = build_membership_matrix(labels.ravel()).T
    sums = members @ sparse.kron(rows, columns) @ grid.reshape(-1, grid.shape[2])
    return sums / members.sum(axis=1)[:, None]


def build_linear_interpolation(old_size: int, new_size: int) -> sparse.csr_array:
    """Return the (new_size, old_size) matrix that resamples a vector by linear interpolation."""
    centers = ((np.arange(new_size) + 0.5) * old_size / new_size - 0.5).clip(0, old_size - 1)
    lower = build_membership_matrix(np.floor(centers), old_size, 1 - centers % 1)
    upper = build_membership_matrix(np.ceil(centers), old_size, centers % 1)
    return lower + upper


def build_learned_cue(readouts: Array, area: Array, pairs: Array) -> LearnedCue:
    """Build the cue from each superpixel's mean of `compute_readout_grid`."""
    features = readouts[:, :-1]
    contour_probability = readouts[pairs, -1].mean(axis=0).clip(min=0) + CONTOUR_EPSILON
    return LearnedCue(features - CENTERING_FRACTION * area @ features, contour_probability)


def compute_cosine_distance(a: Array, b: Array) -> Array:
    """Return 1 − cos(a, b) along the last axis: 0 for parallel vectors, 1 for orthogonal ones."""
    return 1 - (normalize_vectors(a) * normalize_vectors(b)).sum(axis=-1)


def normalize_vectors(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
