import numpy as np
import pytest

import segmentation_lab as sl


def test_shrink_averages_areas(rng):
    image = rng.random((4, 6, 3))
    expected = image.reshape(2, 2, 3, 2, 3).mean(axis=(1, 3))
    np.testing.assert_allclose(sl.shrink(image, 3), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("shape", "expected"), [((30, 20), (10, 7)), ((1, 100), (1, 10)), ((4, 5), (4, 5))]
)
def test_shrink_keeps_the_aspect_ratio_and_never_enlarges(shape, expected):
    assert sl.shrink(np.zeros(shape), 10).shape == (*expected, 3)
