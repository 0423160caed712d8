"""The full-size labels that Save writes."""

import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base as Tag
from skimage.measure import label

from segmentation_lab.classroom import explore
from segmentation_lab.classroom.widgets.preview import MAX_DETAIL_SIDE, load_detailed_preview
from segmentation_lab.classroom.widgets.upsampling import upsample_clusters, upsample_regions
from segmentation_lab.images.resizing import resize_array
from tests.classroom.widgets.frontend import (
    DEFAULT_IMAGE,
    encode_image,
    load_photograph,
    save_results,
    upload_file,
)


def test_full_size_labels_are_the_segmentation_on_screen():
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), encode_image(load_photograph(1100, 730)))
    arrays, _ = save_results(explorer.set(k=7, spatial_weight=0.3))
    for name, panel in zip(("kmeans", "ncut"), explorer.panels[1:], strict=True):
        labels = arrays[f"{name}_full_size"]
        assert labels.shape == (730, 1100)
        assert np.unique(labels).tolist() == list(range(7))
        np.testing.assert_array_equal(arrays[name], panel.values)
        assert (resize_array(labels, panel.values.shape, "NEAREST") == panel.values).mean() > 0.98
    assert label(arrays["ncut_full_size"], background=-1, connectivity=1).max() == 7
    assert arrays["image"].shape == (*arrays["ncut"].shape, 3)


def test_full_size_boundaries_follow_the_image_and_not_the_reduced_grid():
    disc = np.hypot(*np.ogrid[-500:700, -700:900]) < 333
    arrays, _ = save_results(explore.compare(np.uint8(40 + 150 * disc), k=2))
    for name in ("kmeans", "ncut"):
        block_error_count = (resize_array(arrays[name], disc.shape, "NEAREST") != disc).sum()
        assert (arrays[f"{name}_full_size"] != disc).sum() < block_error_count / 2


@pytest.mark.parametrize("width", [600, MAX_DETAIL_SIDE + 905])
@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_full_size_labels_are_upright_also_after_a_restart(image_format, width, cell_metadata):
    stored = np.zeros((101, width), np.uint8)
    stored[:, width // 4 :] = 200
    exif = Image.Exif()
    exif[Tag.Orientation] = 6
    data = encode_image(stored, image_format, exif=exif)
    arrays, settings = save_results(upload_file(explore.compare(DEFAULT_IMAGE, k=2), data))
    expected = np.rot90(stored, -1) > 0
    assert arrays["ncut_full_size"].shape == expected.shape
    assert (arrays["ncut_full_size"] == expected).mean() > 0.99

    restored_arrays, restored_settings = save_results(explore.compare(DEFAULT_IMAGE, k=2))
    np.testing.assert_equal(restored_arrays, arrays)
    assert restored_settings == settings


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 3), (401, 2)])
def test_degenerate_shapes_are_saved(shape, rng):
    image = rng.integers(256, size=shape, dtype=np.uint8)
    arrays, _ = save_results(upload_file(explore.compare(DEFAULT_IMAGE), encode_image(image)))
    assert arrays["kmeans_full_size"].shape == arrays["ncut_full_size"].shape == shape


def test_clusters_keep_their_isolated_pixels(rng):
    labels = rng.integers(4, size=(20, 30), dtype=np.int32)
    preview = load_detailed_preview(rng.integers(256, size=(100, 150), dtype=np.uint8), 30)
    np.testing.assert_array_equal(upsample_clusters(labels, preview)[2::5, 2::5], labels)


@pytest.mark.parametrize("upsample", [upsample_clusters, upsample_regions])
@pytest.mark.parametrize("scale", [1, 3])
def test_segments_keep_their_labels(upsample, scale):
    labels = np.int32([[2, 0, 1]]).repeat(5, axis=1).repeat(5, axis=0)
    expected = labels.repeat(scale, axis=0).repeat(scale, axis=1)
    preview = load_detailed_preview(np.uint8(100 * expected), 15)
    np.testing.assert_array_equal(upsample(labels, preview), expected)
