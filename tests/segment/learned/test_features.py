import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.segment.learned.features import resize_to_patches


@pytest.mark.parametrize(
    ("shape", "grid"),
    [((1, 1), (28, 28)), ((321, 481), (23, 35)), ((1, 50_000), (1, 800)), ((900, 9), (283, 3))],
)
def test_any_image_gets_about_the_requested_patch_count(shape, grid):
    resized = resize_to_patches(np.zeros((*shape, 3), np.uint8), 800)
    assert resized.shape == (14 * grid[0], 14 * grid[1], 3)


@pytest.mark.parametrize("patches", [0, 2.5, 4001])
def test_an_invalid_patch_count(patches):
    with pytest.raises(ValueError, match="patches must be an integer, from 1 to 4000"):
        sl.learned_features(np.eye(9), patches=patches)
