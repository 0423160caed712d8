"""The network's layers against other implementations. No test here needs the weights."""

import numpy as np
import pytest
from scipy import special, stats

from segmentation_lab.segment.learned import network


@pytest.mark.parametrize("scale", [1, 100])  # The larger would overflow an unshifted exp.
def test_attention_is_a_softmax(scale, rng):
    Q, K, V = scale * rng.normal(size=(3, 20, 16))
    expected = special.softmax(Q @ K.T / 4, axis=1) @ V
    np.testing.assert_allclose(network.attention(Q, K, V), expected, atol=1e-9)


def test_gelu_is_within_its_stated_error():
    x = np.linspace(-30, 30, 6001)
    np.testing.assert_allclose(network.apply_gelu(x), x * stats.norm.cdf(x), rtol=0, atol=5e-4)


def test_layer_norm_gives_standard_scores(rng):
    X = rng.normal(3, 5, (4, 50))
    result = network.apply_layer_norm(X, {"weight": 2, "bias": 1})
    np.testing.assert_allclose(result, 2 * stats.zscore(X, axis=1) + 1, atol=1e-5)


def test_a_patch_is_its_square_channel_by_channel(rng):
    image = rng.random((28, 42, 3))
    assert (network.extract_patches(image)[5] == image[14:, 28:].transpose(2, 0, 1).ravel()).all()


@pytest.mark.parametrize(
    "expected",  # From torch.nn.functional.interpolate(..., mode="bicubic").
    [
        [-0.1641, 1.168],
        [1.6111, 8.0, 3.3519],
        [3.0, 0.0, 8.0, 1.0, 5.0],
        [3.2785, 1.0646, 0.2931, 6.2855, 6.6383, 1.205, 2.7155, 5.3713],
    ],
)
def test_bicubic_interpolation_matches_pytorch(expected):
    result = network.build_bicubic_interpolation(5, len(expected)) @ [3, 0, 8, 1, 5]
    np.testing.assert_allclose(result, expected, atol=1e-4)
