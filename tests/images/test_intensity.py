import numpy as np
import pytest
from PIL import Image

import segmentation_lab as sl

COLOR = sl.load_image("coffee", max_side=120)
GRAY = COLOR.mean(axis=2, dtype=float)
GRAY = (GRAY - GRAY.min()) / np.ptp(GRAY)
LEVELS = np.uint8(np.rint(255 * COLOR))


def convert_to_gray(image):
    return sl.as_image(image)[..., 0]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.5, 0.6], [0.5, 0.6]),
        ([1e-5, 3e-5], [1e-5, 3e-5]),
        ([0.0, 51.0, 102.0], [0, 0.2, 0.4]),
        ([-0.05, 0.5, 1.05], [0, 0.5, 1]),
        ([-9.0, 51.0, 291.0], [0, 0.2, 1]),
        (np.uint16([0, 819, 4095]), [0, 0.2, 1]),
        (np.uint16([0, 257, 2570]), [0, 1 / 255, 10 / 255]),
        (np.int8([-128, -77, 127]), [0, 0.2, 1]),
        ([1e9, 1e9 + 1, 1e9 + 5], [0, 0.2, 1]),
        ([False, True], [0, 1]),
        (np.uint8([0, 1]), [0, 1]),
        ([-51, 0, 204], [0, 0.2, 1]),
        ([0, 257, 257 * 500], [0, 0.002, 1]),
        ([300.5, 300.5], [1, 1]),
        ([-3, -3], [0, 0]),
    ],
)
def test_each_value_range_is_scaled_by_the_intensity_rule(values, expected):
    np.testing.assert_allclose(sl.as_image([values])[0, :, 0], expected, atol=1e-7, rtol=1e-6)


@pytest.mark.parametrize("image", [COLOR * 0.2, np.full((4, 4, 3), (0.58, 0.44, 0.34)), COLOR**3])
def test_floats_in_the_unit_range_are_kept(image):
    np.testing.assert_allclose(sl.as_image(image), image, atol=1e-7)
    np.testing.assert_allclose(sl.shrink(image, 500), image, atol=1e-7)
    features = sl.pixel_features(image, color_space="rgb")
    np.testing.assert_allclose(features, image.reshape(-1, 3), atol=1e-7)


def test_pixel_graph_weights_use_unscaled_values():
    W = sl.pixel_graph([[0.5, 0.6]], color_space="gray", floor=0).weights
    assert W[0, 1] == pytest.approx(np.exp(-(0.1**2) / 0.1**2) * np.exp(-1 / 4**2), rel=1e-5)


def test_the_result_is_never_a_view_of_the_input():
    image = COLOR * np.float32(0.3)
    features = sl.pixel_features(image, color_space="rgb")
    for result in (sl.as_image(image), sl.shrink(image, 500), features):
        assert not np.shares_memory(result, image)


@pytest.mark.parametrize("scale", [1.5, 3, 10, 100, 1000, 1e4, 1e9])
@pytest.mark.parametrize("offset", [0, -0.5, -3, 20])
def test_other_values_are_scaled_from_their_range(scale, offset):
    np.testing.assert_allclose(convert_to_gray(scale * (GRAY + offset)), GRAY, atol=1e-6)


def test_a_dim_8_bit_image_keeps_its_levels_in_any_dtype():
    dim = 100 + LEVELS // 12
    for image in (dim, dim / 255, dim / np.float32(255), dim * np.uint16(257), dim.astype(int)):
        assert (sl.as_image(image) == dim / np.float32(255)).all()


def test_scaling_never_clips(rng):
    image = rng.normal(1000, 3, (50, 50))
    image[3, 3], image[9, 9], image[20] = 65535, 30000, -50
    expected = (image - image.min()) / np.ptp(image)
    np.testing.assert_allclose(convert_to_gray(image), expected, atol=1e-7)


@pytest.mark.parametrize("image", [GRAY, GRAY * 3, GRAY - 9, LEVELS // 20, np.full((3, 3), 0.37)])
def test_as_image_is_idempotent(image):
    assert (sl.as_image(sl.as_image(image)) == sl.as_image(image)).all()


@pytest.mark.parametrize("mode", ["P", "PA", "CMYK", "YCbCr", "HSV", "RGBX", "RGBA", "LAB"])
def test_every_pillow_mode_is_converted_to_rgb(mode):
    image = Image.fromarray(LEVELS)
    image = image.quantize().convert(mode) if "P" in mode else image.convert(mode)
    assert np.abs(sl.as_image(image) - COLOR).mean() < 0.02


@pytest.mark.parametrize("opaque", [255, 65535, 1.0])
def test_opacity_is_never_stretched(opaque):
    alpha = np.array([[0.8, 1]]) * opaque
    image = np.dstack([np.zeros((1, 2, 3)), alpha])
    np.testing.assert_allclose(convert_to_gray(image), [[0.2, 0]], atol=1e-6)


def test_a_uniform_low_opacity_is_alpha():
    watermark = np.uint8([[(0, 0, 0, 51), (0, 0, 0, 0)]])
    np.testing.assert_allclose(convert_to_gray(watermark), [[0.8, 1]], atol=1e-6)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, float])
def test_an_empty_fourth_channel_is_not_alpha(dtype):
    image = np.dstack([LEVELS, 0 * GRAY]).astype(dtype)
    assert (sl.as_image(image) == COLOR).all()


@pytest.mark.parametrize(
    ("image", "advice"),
    [
        (np.zeros((3, 60, 80)), r"channel.*image\[0\].*moveaxis"),
        (np.zeros((12, 60, 80)), r"first axis.*Z.*image\[0\]"),
        (np.zeros((60, 80, 2)), r"image\[\.\.\., 0\].*feature_graph"),
        (np.zeros((60, 80, 8)), r"image\[\.\.\., 0\].*feature_graph"),
        (np.zeros((2, 60, 80, 3)), r"stack.*image\[0\]"),
        (np.dstack([LEVELS, LEVELS[..., 0] // 20]), r"alpha.*image\[\.\.\., :3\]"),
        (np.dstack([COLOR, GRAY - 0.2]), r"alpha.*image\[\.\.\., :3\]"),
        (np.dstack([COLOR, GRAY]) * 3000.5, r"alpha.*image\[\.\.\., :3\]"),
    ],
)
def test_bands_that_are_not_rgba_are_refused_with_the_selecting_code(image, advice):
    with pytest.raises(ValueError, match=advice):
        sl.as_image(image)


def test_a_path_is_refused_with_a_pointer_to_load_image():
    with pytest.raises(ValueError, match="load_image"):
        sl.as_image("coffee")
