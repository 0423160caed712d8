import numpy as np
import pytest

from segmentation_lab.segment.textons import compute_cooccurrence, compute_texture_features


def test_only_nearby_textons_cooccur():
    joint = compute_cooccurrence(np.tile(np.arange(3).repeat(10), (30, 1)), scale=1)
    assert joint.sum() == pytest.approx(1)
    assert joint[0, 1] == joint[1, 0] == joint[1, 2] > joint[0, 2] == 0


def test_opposite_gradients_have_one_orientation():
    gradient = np.tile([20 + 0j, -20], (12, 6))
    vertical, horizontal = (
        compute_texture_features(direction * gradient, abs(gradient)) for direction in (1, 1j)
    )
    assert vertical[..., 1].min() > 20
    np.testing.assert_allclose(horizontal, vertical * [1, -1, -1], atol=1e-9)
