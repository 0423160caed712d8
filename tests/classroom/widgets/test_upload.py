"""Images that arrive through the upload button, including difficult and invalid ones."""

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import Explorer, draw, explore
from segmentation_lab.classroom.widgets.preview import load_preview
from segmentation_lab.classroom.widgets.upload import MAX_UPLOAD_BYTES, Upload
from tests.classroom.widgets.frontend import (
    DEFAULT_IMAGE,
    encode_image,
    get_buttons,
    send_message,
    upload_file,
)


def segment_upload(image, k, image_format="PNG"):
    """Upload `image`, and return the displayed K-Means and N-Cut labels."""
    explorer = upload_file(explore.compare(np.eye(2), k=k), encode_image(image, image_format))
    assert explorer.screen.message == "Loaded 'photo.png'"
    assert "sl-success" in explorer.screen.html
    return [panel.values for panel in explorer.panels[1:]]


def test_every_dtype_gives_the_same_labels():
    gray = np.uint8(255 * sl.load_image("camera", max_side=48)[..., 0] + 0.5)
    expected = segment_upload(gray, 4)
    images = [gray * np.uint16(257), gray / np.float32(255), gray.astype(np.float32)]
    for image in [*images, gray.astype(np.int32), np.dstack([gray] * 3)]:
        np.testing.assert_array_equal(segment_upload(image, 4, "TIFF"), expected)


def test_four_stripes_of_two_colors():
    stripes = np.tile(np.arange(40) // 10, (40, 1))
    kmeans, ncut = segment_upload(stripes % 2 == 1, 4)
    assert (kmeans == stripes % 2).all()
    assert (ncut == stripes).all()


def test_outlier_pixels_are_not_a_segment():
    halves = np.arange(20) >= np.full((20, 1), 10)
    image = np.uint8(50 + 100 * halves)
    image[3, 3] = image[15, 6] = 255
    assert (segment_upload(image, 2)[1] == halves)[image < 255].all()


@pytest.mark.parametrize("shape", [(300, 400), (1500, 2000)])
def test_nine_pixels_of_a_third_color_are_a_cluster(shape):
    image = np.zeros((*shape, 3), np.uint8)
    image[:, shape[1] // 2 :] = 0, 0, 255
    image[50:53, 50:53] = 255, 0, 0
    assert segment_upload(image, 3)[0].max() == 2


@pytest.mark.parametrize(
    ("shape", "k"), [((1, 1), 8), ((1, 30), 8), ((2, 2), 8), ((16, 16), 24), ((40, 40), 4)]
)
def test_noise_gives_k_segments_or_one_per_pixel(shape, k, rng):
    for labels in segment_upload(rng.integers(256, size=(*shape, 3), dtype=np.uint8), k):
        assert labels.shape == shape
        assert labels.max() + 1 == min(k, labels.size)


def test_a_constant_image_is_cut_deterministically():
    first, second = (segment_upload(np.full((30, 30), 128, np.uint8), 3) for _ in range(2))
    assert [labels.max() for labels in first] == [0, 2]
    np.testing.assert_array_equal(first, second)


def test_a_48_megapixel_photograph_is_reduced():
    image = np.zeros((6000, 8000), np.uint8)
    image[:, 2000:] = 200
    for labels in segment_upload(image, 2, "JPEG"):
        assert (labels == (np.arange(400) >= np.full((300, 1), 100))).all()


def test_nan_pixels_are_reported():
    data = encode_image(np.full((5, 5), np.nan, np.float32), "TIFF")
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), data, "scan.tif")
    assert "Cannot read 'scan.tif': image contains NaN or infinite" in explorer.screen.message


@pytest.mark.parametrize(
    "data", [b"", b"text", encode_image(np.eye(50, dtype=bool))[:-30]], ids=len
)
def test_an_invalid_file_keeps_the_previous_image(data):
    explorer = explore.compare(DEFAULT_IMAGE)
    panels = explorer.panels
    upload_file(explorer, data, "<i>$x$.png")
    assert "Cannot read &#x27;&lt;i&gt;$x$.png" in explorer.screen.html
    assert "sl-failure" in explorer.screen.html
    assert explorer.panels == panels
    assert not explorer.set(k=3).screen.message


def test_an_oversized_file_is_rejected_at_its_first_chunk(monkeypatch):
    explorer, responses = explore.compare(DEFAULT_IMAGE), []
    monkeypatch.setattr(explorer.controls["photo"], "send", responses.append)
    send_message(explorer.controls["photo"], b"x", name="a.mov", offset=0, size=200_000_001)
    assert "'a.mov' exceeds the limit of 200 MB" in explorer.screen.message
    assert responses == [{"max_bytes": MAX_UPLOAD_BYTES}]


def test_an_interrupted_upload_does_not_corrupt_the_next():
    explorer = explore.compare(DEFAULT_IMAGE)
    send_message(explorer.controls["photo"], b"x", name="first.png", offset=0, size=2)
    upload_file(explorer, encode_image(np.eye(3, dtype=bool)))
    assert explorer.screen.message == "Loaded 'photo.png'"


def test_reset_keeps_the_upload():
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), encode_image(np.eye(3, dtype=bool)))
    get_buttons(explorer.set(k=2))["Reset"].click()
    assert (explorer.values["k"], explorer.panels[0].values.shape) == (8, (3, 3, 3))


def test_the_success_message_does_not_hide_an_error_in_the_view():
    explorer = Explorer(
        lambda photo: [draw.picture(photo.image[5][None])],
        photo=Upload("Upload", load_preview(DEFAULT_IMAGE, 400), 400),
    )
    upload_file(explorer, encode_image(np.eye(3, dtype=bool)))
    assert explorer.screen.message.startswith("IndexError")
