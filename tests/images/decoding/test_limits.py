import struct
import zlib

import pytest

import segmentation_lab as sl
from segmentation_lab.images.decoding.limits import check_image_size
from tests.images.encoding import GRAY, encode_image


@pytest.mark.parametrize("side", [17_000, 100_000])
def test_an_oversized_image_is_refused_from_its_header(side):
    data = encode_image(GRAY, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    with pytest.raises(ValueError, match="limit of 210 megapixels"):
        sl.load_image(data, max_side=100)


def test_the_limit_is_lower_for_over_8_bits_and_for_the_result():
    shape = 7000, 10_000
    check_image_size(shape, is_8_bit=True, max_side=9000)
    with pytest.raises(ValueError, match=r"10000×7000 .* 65 megapixels for its bit depth"):
        check_image_size(shape, is_8_bit=False, max_side=100)
    with pytest.raises(ValueError, match="65 megapixels; give a smaller max_side"):
        check_image_size(shape, is_8_bit=True, max_side=9900)
