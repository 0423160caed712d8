import io
from pathlib import Path

import numpy as np
import pytest

from segmentation_lab.classroom.widgets.preview import load_detailed_preview, load_preview
from tests.classroom.widgets.frontend import encode_image, load_photograph


class UnseekableStream(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *arguments):
        raise io.UnsupportedOperation("seek")


@pytest.mark.parametrize("source_type", ["array", "path", "stream"])
def test_a_detailed_preview_keeps_the_pixels_and_describes_the_source(source_type):
    image, path = load_photograph(500, 450), Path("holiday.png")
    byte_count = path.write_bytes(encode_image(image))
    sources = {"array": image, "path": path, "stream": UnseekableStream(path.read_bytes())}
    preview = load_detailed_preview(sources[source_type], 100)
    assert preview.image.shape == preview.adapted.shape == (90, 100, 3)
    np.testing.assert_array_equal(preview.detail, image)
    assert preview.file_info == {
        "name": "holiday.png" if source_type == "path" else None,
        "width": 500,
        "height": 450,
        "bytes": None if source_type == "array" else byte_count,
    }


def test_a_preview_copies_the_callers_array():
    image = np.full((4, 4, 3), 90, np.uint8)
    preview = load_detailed_preview(image, 100)
    image[:] = 0
    assert preview.detail.min() == preview.adapted.min() == preview.rgb.min() == 90


def test_floats_in_the_unit_range_are_displayed_unchanged_but_segmented_stretched():
    image = np.linspace(0.3, 0.4, 400).reshape(20, 20)
    preview = load_preview(image, 100)
    np.testing.assert_allclose(preview.image[..., 0], image, atol=0.501 / 255)
    assert (np.ptp(preview.adapted), preview.title_suffix) == (255, "")


def test_a_hot_pixel_does_not_darken_a_measurement():
    image = np.linspace(1000, 1100, 1600).reshape(40, 40)
    image[5, 5] = 60000
    preview = load_preview(image, 100)
    assert preview.image.mean() > 0.1  # Scaled linearly, it would be 0.001.
    assert preview.title_suffix == " (scaled from 1000 to 60000)"
