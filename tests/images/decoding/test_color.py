import imagecodecs
import numpy as np
import pytest
from PIL import Image, ImageCms
from skimage import color

from tests.images.encoding import GRAY, RGB, assert_loads_as, encode_16_bit, encode_image

# Exchanging the red and blue primaries of sRGB makes a profile with a known effect.
SRGB_PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()

SWAPPED_PROFILE = (
    SRGB_PROFILE.replace(b"rXYZ", b"####").replace(b"bXYZ", b"rXYZ").replace(b"####", b"bXYZ")
)


def test_cmyk_is_converted():
    assert_loads_as(encode_image(Image.fromarray(RGB).convert("CMYK"), "JPEG", quality=95), RGB)


def test_lab_is_converted():
    lab = color.rgb2lab(np.dstack([GRAY] * 3))
    bands = [lab[..., 0] * 2.55, lab[..., 1] + 128, lab[..., 2] + 128]
    image = Image.merge("LAB", [Image.fromarray(b.round().astype(np.uint8)) for b in bands])
    assert_loads_as(encode_image(image, "TIFF"), GRAY)


def test_transparency_is_composited_over_white():
    assert_loads_as(encode_image(np.dstack([np.zeros_like(RGB), 255 - GRAY]), "PNG"), GRAY)
    palette = Image.fromarray(RGB).quantize(4)
    expected = RGB.copy()
    expected[np.asarray(palette) == 0] = 255
    assert_loads_as(encode_image(palette, "PNG", transparency=0), expected)
    assert_loads_as(encode_image(palette, "PNG", transparency=0), expected[::2, ::2], max_side=48)


def test_an_empty_alpha_channel_is_ignored():
    assert_loads_as(encode_image(np.dstack([RGB, 0 * GRAY]), "PNG"), RGB)


def test_a_color_profile_is_applied():
    assert_loads_as(encode_image(RGB, "PNG", icc_profile=SWAPPED_PROFILE), RGB[..., ::-1])
    assert_loads_as(encode_image(RGB, "TIFF", icc_profile=SWAPPED_PROFILE), RGB[..., ::-1])
    assert_loads_as(encode_image(GRAY, "PNG", icc_profile=SWAPPED_PROFILE), GRAY)


def test_a_16_bit_color_profile_is_applied():
    values = RGB * np.uint16(257)
    values[0, :2] = [[0], [65535]]
    assert_loads_as(encode_16_bit(values, {"iccprofile": SWAPPED_PROFILE}), RGB[..., ::-1])


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF"])
def test_a_damaged_profile_is_ignored(file_format):
    for profile in (bytes(16) + b"RGB " + bytes(200), SRGB_PROFILE[:200], b"x"):
        assert_loads_as(encode_image(RGB, file_format, icc_profile=profile), RGB)


@pytest.mark.parametrize("mode", ["L", "LA"])
def test_a_gray_profile_is_applied(mode):
    linear_profile = imagecodecs.cms_profile("gray", gamma=1.0)
    data = encode_image(Image.fromarray(GRAY).convert(mode), "PNG", icc_profile=linear_profile)
    assert_loads_as(data, 255 * (1.055 * (GRAY / 255) ** (1 / 2.4) - 0.055))


def test_white_is_zero_is_inverted():
    data = encode_image(65535 - GRAY * np.uint16(257), "TIFF", tiffinfo={262: 0})
    assert_loads_as(data, GRAY)
