import numpy as np

from segmentation_lab.segment.histogram import build_histogram


def test_histogram_preserves_total_weight_and_mean(rng):
    points = rng.normal(size=(20_000, 3))
    merged, weights = build_histogram(points, None, 500)
    assert 250 <= len(merged) < 2000
    assert weights.sum() == len(points)
    np.testing.assert_allclose(weights @ merged, points.sum(axis=0))


def test_each_of_few_distinct_values_gets_one_bin():
    points = np.tile(np.float32([0, 0.5, 0.501, 1]), 1000)[:, None]
    means, weights = build_histogram(points, np.full(4000, 2.0), 500)
    np.testing.assert_allclose(means, points[:4])
    assert weights.tolist() == [2000] * 4
