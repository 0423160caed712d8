import numpy as np
from skimage import color

import segmentation_lab as sl
from segmentation_lab.images.features import compute_pixel_features


def test_lab_matches_scikit_image(rng):
    image = rng.random((20, 20, 3)) ** 3
    expected = color.rgb2lab(image).reshape(-1, 3) / 100
    np.testing.assert_allclose(sl.pixel_features(image), expected, atol=2e-4)


def test_position_follows_color():
    points = sl.pixel_features(np.ones((2, 4)), color_space="gray", spatial_weight=2)
    np.testing.assert_allclose(points[[0, 7]], [[1, 0, 0], [1, 0.5, 1.5]], atol=1e-6)


def test_gray_is_rec_709_luma():
    luma = sl.pixel_features([np.eye(3)], color_space="gray")
    np.testing.assert_allclose(luma, [[0.2126], [0.7152], [0.0722]], rtol=1e-6)


def test_a_block_of_rows_keeps_its_positions(rng):
    rgb = rng.random((6, 4, 3), np.float32)
    block = compute_pixel_features(rgb, "rgb", 2, rows=slice(2, 5))
    np.testing.assert_array_equal(block, compute_pixel_features(rgb, "rgb", 2)[8:20])
