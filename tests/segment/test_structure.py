"""Fine stripes and noise are one segment, at any image size."""

import numpy as np
import pytest
from PIL import Image

import segmentation_lab as sl

NOISE_GENERATORS = {
    "binary": lambda rng, shape: rng.random(shape) < 0.5,
    "sparse": lambda rng, shape: rng.random(shape) < 0.1,
    "three levels": lambda rng, shape: 1000 * rng.integers(0, 3, shape),
    "photon counts": lambda rng, shape: np.uint16(1000 + rng.poisson(0.5, shape)),
    "binary colours": lambda rng, shape: rng.random((*shape, 3)) < 0.5,
}


@pytest.mark.parametrize("shape", [(300, 400), (600, 800), (768, 1024)])
@pytest.mark.parametrize("period", [2, 3, 4, 5])
@pytest.mark.parametrize("direction", [(1, 0), (0, 1), (1, 1)])
def test_fine_stripes_are_one_segment(shape, period, direction):
    y, x = np.indices(shape)
    stripes, is_left = (direction[0] * y + direction[1] * x) % period < period / 2, x < shape[1] / 2
    labels = sl.segment_ncut(np.uint8(np.where(is_left, 255 * stripes, 40)))
    assert labels.max() <= 2  # The last stripe before the uniform half may be a segment.
    assert sl.score(labels, is_left).covering > 0.93


@pytest.mark.parametrize("name", NOISE_GENERATORS)
@pytest.mark.parametrize("side", [16, 32, 33, 48, 64, 100, 150])
def test_few_level_noise_is_one_segment(name, side, rng):
    assert [sl.segment_ncut(NOISE_GENERATORS[name](rng, (side, side))).max() for _ in range(3)] == [
        0
    ] * 3


def test_the_segment_count_does_not_jump_where_pixels_become_superpixels():
    def count_segments(name, side):
        image = Image.fromarray(np.uint8(255 * sl.load_image(name)))
        return sl.segment_ncut(image.resize((side, side), Image.Resampling.BOX)).max() + 1

    counts = np.array([[count_segments(name, side) for name in sl.PICTURES] for side in (32, 33)])
    assert 0.7 < np.median(counts[0] / counts[1]) < 1.4
    assert np.abs(counts[0] - counts[1]).max() <= 6
