"""Reducing many points to fewer weighted ones, by an adaptive multidimensional histogram."""

import numpy as np

from ..arrays import Array, average_by_group, rank_values

OCCUPIED_FRACTION = 0.05  # The fraction of their bounding box that a photograph's colours occupy.


def build_histogram(points: Array, weights: Array | None, bin_count: int) -> tuple[Array, Array]:
    """Return the mean and the total weight of the `points` in each occupied bin of a grid.

    The bin width is adjusted until about `bin_count` bins are occupied. Unlike a sample, the result
    represents every point, however rare its colour. Few points are returned unchanged.
    """
    columns = np.ascontiguousarray(points.T)
    minima, ranges = columns.min(axis=1), np.ptp(columns, axis=1).astype(float)
    d = max(1, int((ranges > 1e-4 * ranges.max()).sum()))  # In Lab, greys lie on one axis.
    width = ranges.max() / ((bin_count / OCCUPIED_FRACTION) ** (1 / d) if d > 1 else bin_count)
    previous_count = 0
    while len(points) > 2 * bin_count and width > 0 and np.prod(ranges / width + 2) < 2**62:
        keys = np.zeros(len(points), np.int64)
        for column, minimum, extent in zip(columns, minima, ranges, strict=True):
            keys *= int(extent / width) + 2
            keys += ((column - minimum) / np.float32(width)).astype(np.int64)
        keys = rank_values(keys)
        count = int(keys.max()) + 1
        # Only the first width is rejected as too fine, so that the search cannot oscillate.
        if count >= bin_count / 2 and (previous_count > 0 or count <= 2.5 * bin_count):
            return average_by_group(columns.T, keys, count, weights), np.bincount(keys, weights)
        if count == previous_count:  # A measurement may have fewer distinct values than bins.
            means = average_by_group(columns.T, keys, count, weights)
            if np.abs(means.take(keys, axis=0) - points).max() <= 1e-9 * ranges.max():
                return means, np.bincount(keys, weights)
        # The count goes as width⁻ᵈ if the points fill a volume, and as width¹⁻ᵈ if a surface.
        width *= (count / bin_count) ** (1 / (d if count > bin_count else max(d - 1, 1)))
        previous_count = count
    return points.astype(float), np.ones(len(points)) if weights is None else weights.astype(float)
