"""The default σ of a feature graph."""

import math

import numpy as np
from scipy import sparse

from ..arrays import Array, apply_in_blocks

MIN_ROW_COUNT = 100  # Among fewer rows, a distant one is a cluster and not an outlier.
MEDIAN_SAMPLE_SIZE = 2000
INLIER_PERCENTILE = 99.5
OUTLIER_FACTOR = 3  # An outlier is this many times as far from the median as that percentile.


def estimate_sigma(F: Array, squared_distances: sparse.csr_array) -> float:
    """Return the σ whose square is half the mean of `squared_distances` between inliers of F."""
    is_inlier, squares = find_inliers(F.reshape(-1, F.shape[2])), squared_distances.data
    if len(is_inlier) >= MIN_ROW_COUNT and not is_inlier.all():
        is_inlier_row = is_inlier.repeat(np.diff(squared_distances.indptr))
        inlier_squares = squares[is_inlier_row & is_inlier[squared_distances.indices]]
        squares = inlier_squares if inlier_squares.any() else squares
    return math.sqrt(squares.mean() / 2) if squares.any() else 1.0


def find_inliers(rows: Array) -> Array:
    """Return a mask that excludes outliers, such as hot pixels and no-data values."""
    sample = rows[np.random.default_rng(0).permutation(len(rows))[:MEDIAN_SAMPLE_SIZE]]
    median = np.median(sample.astype(float), axis=0)
    distances = apply_in_blocks(lambda block: np.linalg.norm(block - median, axis=1), rows, 4096)
    # A no-data value may cover any area, so the percentile excludes the farthest rows.
    nearer = distances[distances < distances.max()]
    inlier_radius = np.percentile(nearer, INLIER_PERCENTILE) if nearer.any() else math.inf
    return distances <= OUTLIER_FACTOR * inlier_radius
