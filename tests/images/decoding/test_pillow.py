import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import segmentation_lab as sl
from tests.images.encoding import RGB, assert_loads_as, encode_16_bit, encode_image


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "BMP", "GIF", "WEBP", "HEIF"])
def test_every_format_loads(file_format):
    assert_loads_as(
        encode_image(RGB, file_format, **({} if file_format == "TIFF" else {"quality": 95})), RGB
    )


def test_avif_loads():
    """The file is RGB at quality 95. conda-forge's Pillow cannot encode it."""
    assert_loads_as(Path(__file__).with_name("blocks.avif"), RGB)


def test_the_first_frame_is_read():
    assert_loads_as(
        encode_image(RGB, "GIF", save_all=True, append_images=[Image.fromarray(~RGB)]), RGB
    )


def test_200_megapixels_load_without_a_warning():
    data = encode_image(Image.new("L", (16320, 12240), 128), "JPEG")
    assert_loads_as(data, np.full((300, 400), 128), max_side=400)


def test_a_48_megapixel_avif_loads():
    data = encode_image(Image.new("L", (8000, 6000), 128), "AVIF", speed=10)
    assert_loads_as(data, np.full((300, 400), 128), max_side=400)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 2}])
@pytest.mark.parametrize("max_side", [None, 6])
def test_a_jpeg_may_lack_its_eoi_marker_but_no_scan_data(options, max_side):
    data = encode_image(np.uint8(255 * sl.load_image("cat", max_side=48)), "JPEG", **options)
    complete = sl.load_image(data, max_side=max_side)
    for missing_count in (1, 2):
        assert (sl.load_image(data[:-missing_count], max_side=max_side) == complete).all()
    markers = [match.start() for match in re.finditer(b"\xff[\xc4\xda]", data)]
    scan_boundaries = {start + offset for start in markers for offset in (0, 1)}
    for end in range(data.index(b"\xff\xda") + 20, len(data) - 2):
        if end in scan_boundaries:  # This is a valid progressive JPEG with fewer scans.
            assert sl.load_image(data[:end], max_side=max_side).shape == complete.shape
        else:
            with pytest.raises(ValueError, match="Cannot read"):
                sl.load_image(data[:end], max_side=max_side)


def test_16_bit_color_keeps_its_precision():
    values = np.arange(3 * 4096, dtype=np.uint16).reshape(64, 64, 3)
    assert len(np.unique(sl.load_image(encode_16_bit(values, None)))) == values.size


def test_pillow_pixel_limit_is_restored(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 12_345_678)
    sl.load_image("cat")
    with pytest.raises(ValueError, match="not an image"):
        sl.load_image(b"text")
    assert Image.MAX_IMAGE_PIXELS == 12_345_678
