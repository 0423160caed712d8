import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.solvers.distances import compute_squared_distances


@pytest.mark.parametrize("k", [1, 2, 30, 300])
def test_assignment_equals_argmin_for_equal_distances_too(k, rng):
    points, centroids = rng.integers(0, 25, (6000, 2)), rng.integers(0, 25, (k, 2))
    distances = ((points[:, None] - centroids) ** 2).sum(axis=2)
    assert (sl.assign(points, centroids) == distances.argmin(axis=1)).all()


@pytest.mark.parametrize("offset", [0, 100, 1e9])
def test_distances_in_many_dimensions(offset, rng):
    points = offset + rng.normal(size=(200, 40))
    expected = ((points[:9, None] - points) ** 2).sum(axis=2)
    np.testing.assert_allclose(
        compute_squared_distances(points, points[:9]), expected, rtol=1e-9, atol=0
    )
    assert len(sl.kmeans(points[:3].repeat(50, axis=0), 5).centroids) == 3
