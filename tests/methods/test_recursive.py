import numpy as np

import segmentation_lab as sl


def test_partitions_are_nested(W):
    levels = [sl.recursive_cut(W, k) for k in range(1, len(W) + 1)]
    for k, (coarse, fine) in enumerate(zip(levels, levels[1:], strict=False), start=2):
        assert fine.max() + 1 == k == len(set(zip(coarse, fine, strict=True)))


def test_each_stopping_rule_applies():
    strip = sl.pixel_graph(np.ones((10, 120)))
    assert sl.recursive_cut(strip).max() == 0
    assert sl.recursive_cut(strip, smoothness_limit=1).max() > 0
    assert sl.recursive_cut(strip, smoothness_limit=1, ncut_limit=1e-3).max() == 0
    step = np.arange(120) >= np.full((10, 1), 45)
    assert (sl.recursive_cut(sl.pixel_graph(step)) == step).all()


def test_k_overrides_both_stopping_rules():
    strip = sl.pixel_graph(np.ones((10, 120)))
    assert sl.recursive_cut(strip, 3, ncut_limit=1e-3, smoothness_limit=0).max() == 2


def test_the_lowest_ncut_is_applied_next():
    """After the first cut, the left half has the wider gap."""
    points = np.add.outer([0, 2.6, 8, 10.2], np.linspace(0, 1, 5)).ravel()
    labels = sl.recursive_cut(sl.point_graph(points, 1), 3)
    assert labels[::5].tolist() == [0, 1, 2, 2]


def test_smoothness_is_the_ratio_of_the_extreme_bin_counts():
    assert sl.smoothness([0, 0, 1, 1]) == 0
    assert sl.smoothness([*range(10), 0, 0, 0]) == 0.25
