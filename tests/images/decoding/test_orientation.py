import struct

import numpy as np
import pytest
from PIL import Image

import segmentation_lab as sl
from tests.images.encoding import RGB, assert_loads_as, encode_image

ROTATION_TAG = struct.pack("<HHIHH", 0x0112, 3, 1, 3, 0)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, RGB[:, ::-1]), (3, RGB[::-1, ::-1]), (6, np.rot90(RGB)), (8, np.rot90(RGB, -1))],
)
def test_exif_orientation_is_applied(file_format, orientation, stored):
    exif = Image.Exif()
    exif[274] = orientation
    data = encode_image(stored.copy(), file_format, exif=exif, lossless=True)
    assert_loads_as(data, RGB)
    assert sl.load_image(data, max_side=12).shape == (8, 12, 3)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.filterwarnings("ignore:(Corrupt|Truncated)")
def test_truncated_exif_is_ignored(file_format):
    exif = Image.Exif()
    exif[271] = "A camera maker"
    complete = exif.tobytes()
    for end in range(6, len(complete)):
        assert_loads_as(encode_image(RGB, file_format, quality=95, exif=complete[:end]), RGB)


@pytest.mark.parametrize(
    "tags",
    [
        [ROTATION_TAG, struct.pack("<HHI4s", 0x011A, 2, 3, b"72")],
        [ROTATION_TAG, struct.pack("<HHIHH", 0x010F, 3, 1, 7, 0)],
        [struct.pack("<HHI4s", 0x0112, 2, 2, b"3")],
        [struct.pack("<HHI4s", 0x0112, 1, 1, b"\3")],
    ],
    ids=["resolution as text", "maker as a number", "orientation as text", "orientation as a byte"],
)
def test_a_tag_may_have_the_wrong_type(tags):
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + b"".join(tags) + bytes(4)
    assert_loads_as(encode_image(RGB[::-1, ::-1].copy(), "JPEG", quality=95, exif=exif), RGB)
