"""Measurements in their own units, with outliers, a no-data value or transparency."""

import io

import numpy as np
import pytest
import tifffile
from scipy import ndimage
from skimage.measure import label

import segmentation_lab as sl
from segmentation_lab.classroom import draw, explore

PHOTOGRAPH = sl.load_image("coffee", max_side=120).mean(axis=2, dtype=float)
PHOTOGRAPH = (PHOTOGRAPH - PHOTOGRAPH.min()) / np.ptp(PHOTOGRAPH)
BANDS = np.repeat(np.arange(3), 30)[:, None] * np.ones(120, int)
CELLS = np.hypot(*(np.mgrid[:384, :384] % 128 - 64)) < 30


def compute_covering(labels, ground_truth):
    return sl.score(labels, ground_truth).covering


def load_through_tiff(array, **options):
    tifffile.imwrite(file := io.BytesIO(), array)
    return sl.load_image(file, **options)


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-12, 0), (0.01, 0.5), (0.2, 0), (20, 290), (1e4, -3e3), (1e9, 0)]
)
def test_units_do_not_change_the_segments(scale, offset):
    image = scale * PHOTOGRAPH + offset
    assert compute_covering(sl.segment_ncut(image), sl.segment_ncut(PHOTOGRAPH)) > 0.99
    assert compute_covering(sl.segment_kmeans(image, 4), sl.segment_kmeans(PHOTOGRAPH, 4)) > 0.99


@pytest.mark.parametrize(
    "levels",
    [(290.0, 300, 310), (1.1, 1.4, 1.7), (0, 1, 2), (-1000, -500, 40), (0.5, 1.05, 1.2)]
    + [np.uint16([5000, 5010, 5020]), np.int8([-128, 0, 127]), (1e9, 1e9 + 1, 1e9 + 2)]
    + [(-9999, 10, 14), (0.501, 0.502, 0.503)],
)
def test_distinct_levels_are_distinct_segments(levels):
    image = np.array(levels)[BANDS]
    assert (sl.segment_kmeans(image, 3) == BANDS).all()
    assert (sl.segment_ncut(image) == BANDS).all()


@pytest.mark.parametrize("base", [4095 * PHOTOGRAPH, 300 * PHOTOGRAPH + 9000, PHOTOGRAPH / 99])
@pytest.mark.parametrize("positions", [([0], [0]), ([5, 40, 79], [7, 60, 119])])
@pytest.mark.parametrize("outlier", [-30_000, 65535])
def test_hot_and_dead_pixels_do_not_change_the_segments(base, positions, outlier):
    image = base.copy()
    image[positions] = outlier
    clipped = image.clip(base.min(), base.max())
    assert compute_covering(sl.segment_kmeans(image, 3), sl.segment_kmeans(clipped, 3)) > 0.9
    assert compute_covering(sl.segment_ncut(image, 4), sl.segment_ncut(clipped, 4)) > 0.9


@pytest.mark.parametrize("signal", [60, 200, 2000])
@pytest.mark.parametrize("outlier_side", [1, 2, 8])
@pytest.mark.parametrize("load", [np.asarray, load_through_tiff])
def test_dim_cells_next_to_a_saturated_outlier(signal, outlier_side, load, rng):
    counts = rng.poisson(100 + signal * CELLS).astype(np.uint16)
    counts[5 : 5 + outlier_side, 5 : 5 + outlier_side] = 65535
    assert compute_covering(sl.segment_ncut(load(counts)), label(CELLS)) > 0.97
    if outlier_side <= 2:
        assert compute_covering(sl.segment_kmeans(load(counts), 2), CELLS) > 0.95


@pytest.mark.parametrize("no_data", [-9999, 65535, np.finfo(np.float32).min, np.finfo(float).min])
@pytest.mark.parametrize("width", [2, 10, 80])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_no_data_border(no_data, width, noise, rng):
    image = np.pad(rng.normal(10 + 4.0 * BANDS, noise), width, constant_values=no_data)
    interior = np.s_[width:-width, width:-width]
    assert compute_covering(sl.segment_ncut(image)[interior], BANDS) > 0.9
    assert compute_covering(sl.segment_kmeans(image, 4)[interior], BANDS) > 0.99


def test_a_no_data_border_in_a_shrunken_file(rng):
    image = np.pad(rng.normal(10 + 4.0 * BANDS, 0.1), 15, constant_values=-9999)
    labels = sl.segment_ncut(load_through_tiff(image.repeat(3, 0).repeat(3, 1)[1:-1], max_side=150))
    assert len({labels[row, 75] for row in (5, 30, 60, 90)}) == 4


@pytest.mark.parametrize("shape", ["line", "stars"])
@pytest.mark.parametrize(("noise", "blur"), [(0, 0), (1, 0), (3, 0), (6, 1)])
@pytest.mark.parametrize("scale", [0.003, 77.7])
def test_thin_and_small_objects_are_not_outliers(shape, noise, blur, scale, rng):
    mask = np.zeros((300, 300), bool)
    mask[150] = shape == "line"
    for y, x in [(50, 70), (200, 40), (120, 250)] * (shape == "stars"):
        mask[y : y + 6, x : x + 6] = True
    background = ndimage.gaussian_filter(rng.normal(30, noise, mask.shape), blur)
    levels = np.uint8(np.where(mask, 240, background))
    assert (sl.segment_kmeans(scale * levels, 2) == mask).all()
    assert compute_covering(sl.segment_ncut(scale * levels), sl.segment_ncut(levels)) > 0.99


@pytest.mark.parametrize("noise", [0.2, 0.3, 0.5])
def test_a_step_in_strong_noise(noise, rng):
    step = BANDS > 0
    assert compute_covering(sl.segment_ncut(rng.normal(step, noise)), step) > 0.95


@pytest.mark.parametrize("color", [(255, 255, 255), (250, 245, 240), (0, 0, 0), (255, 0, 0)])
@pytest.mark.parametrize("transparent_value", [0, 255])
@pytest.mark.parametrize("scale", [np.uint8(1), 1 / 255])
def test_an_object_on_transparency_is_a_segment(color, transparent_value, scale):
    mask = CELLS[:128, :128]
    rgba = np.uint8(np.where(mask[..., None], (*color, 255), (*[transparent_value] * 3, 0))) * scale
    assert compute_covering(sl.segment_ncut(rgba), mask) > 0.98
    assert (sl.segment_kmeans(rgba, 2) == mask).all()


def test_an_explorer_segments_a_measurement_as_the_functions_do(rng):
    counts = rng.poisson(100 + 200 * CELLS).astype(np.uint16)
    counts[5:7, 5:7] = 65535
    for image in (counts, sl.as_image(counts)):
        _, kmeans, ncut = explore.compare(image, k=10).panels
        assert compute_covering(ncut.values, label(CELLS)) > 0.97
        assert kmeans.values.max() == 9


def test_a_panel_states_the_range_that_it_scaled():
    kelvin = 290 + 20 * PHOTOGRAPH
    titles = [draw.picture(kelvin, "T").title, draw.painted(kelvin, PHOTOGRAPH > 0.5, "T").title]
    assert titles == ["T (scaled from 290 to 310)"] * 2
    assert explore.compare(kelvin).panels[0].title.endswith("(scaled from 290 to 310)")
    panel = draw.picture(PHOTOGRAPH / 5, "T")
    assert panel.title == "T"
    np.testing.assert_allclose(panel.values[..., 0], PHOTOGRAPH / 5, atol=1e-7)
