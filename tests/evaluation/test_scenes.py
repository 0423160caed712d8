import numpy as np
import pytest

import segmentation_lab as sl


@pytest.mark.parametrize("name", sl.SCENES)
def test_the_seed_determines_the_scene(name):
    first, repeated, other = (sl.make_scene(name, seed, height=40) for seed in (1, 1, 2))
    assert (first.image == repeated.image).all()
    assert (first.truth != other.truth).any()


@pytest.mark.parametrize(
    ("name", "segment_areas", "weighted_sum"),
    [
        ("step", [3491, 2653], 4568.91),
        ("junction", [2642, 2049, 1453], 5066.83),
        ("shading", [3028, 1234, 1882], 4465.19),
        ("twins", [4745, 508, 478, 413], 3663.15),
        ("mosaic", [1616, 1685, 1237, 1606], 4214.73),
        ("branches", [4630, 349, 1165], 5952.90),
        ("meadow", [5085, 512, 547], 3385.34),
        ("stain", [1967, 3607, 570], 6987.30),
    ],
)
def test_scenes_match_their_reference_values(name, segment_areas, weighted_sum, rng):
    """The lessons quote scores on these scenes, so they must not change."""
    image, ground_truth = sl.make_scene(name, height=64)
    assert (image.shape, image.dtype) == ((64, 96, 3), np.float32)
    assert np.bincount(ground_truth.ravel()).tolist() == segment_areas
    assert (rng.random(image.shape) * image).sum() == pytest.approx(weighted_sum, abs=0.02)
