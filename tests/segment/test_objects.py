import numpy as np
import pytest
from scipy import ndimage
from skimage.draw import disk

import segmentation_lab as sl

WELLS = [(25 + 50 * row, 25 + 50 * column) for row in range(8) for column in range(12)]
RED, GREEN = (0.9, 0.1, 0.1), (0.2, 0.5, 0.2)


@pytest.mark.parametrize(
    ("centers", "radius", "foreground", "background", "blur", "noise"),
    [
        (WELLS, 15, 1, 0, 0, 0),
        (WELLS, 8, 0.1, 0.9, 0, 0),
        (WELLS, 20, RED, GREEN, 1, 0.02),
        (WELLS, 15, 0.6, 0.4, 0, 0.01),
        (WELLS[::7], 12, 0.8, 0.2, 1.5, 0.06),
        ([(130, 410)], 10, RED, GREEN, 0, 0),
        ([(130, 410)], 7, 0.7, 0.3, 0, 0.03),
    ],
)
def test_each_uniform_object_is_a_segment(
    centers, radius, foreground, background, blur, noise, rng
):
    image, ground_truth = np.full((400, 600, 3), background, float), np.zeros((400, 600), int)
    for number, center in enumerate(centers, start=1):
        image[disk(center, radius)], ground_truth[disk(center, radius)] = foreground, number
    image = rng.normal(ndimage.gaussian_filter(image, (blur, blur, 0)), noise).clip(0, 1)
    labels = sl.segment_ncut(image)
    assert labels.max() == len(centers)
    assert len({labels[center] for center in [(0, 0), *centers]}) == len(centers) + 1
    assert sl.score(labels, ground_truth).covering > 0.97
    assert (sl.segment_ncut(image, len(centers) + 1) == labels).all()


@pytest.mark.parametrize("side", [24, 60, 200, 400])
@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize("noise", [0.003, 0.1, 0.3])
def test_noise_contains_no_object(side, channels, noise, rng):
    assert sl.segment_ncut(rng.normal(0.5, noise, (side, side, channels))).max() == 0


@pytest.mark.parametrize(
    "levels",
    [(230, 140, 50), (20, 90, 200), (230, 190, 60), (230, 100, 220)]
    + [((240, 235, 240), (220, 150, 180), (90, 50, 130))],
)
@pytest.mark.parametrize(("side", "period", "radius"), [(600, 50, 12.5), (1000, 125, 25)])
def test_each_cell_with_a_nucleus_is_a_segment(levels, side, period, radius, rng):
    distances = np.hypot(*(np.mgrid[:side, :side] % period - period / 2))
    image = np.array(levels)[(distances < radius) * 1 + (distances < 0.4 * radius)]
    labels = sl.segment_ncut(np.uint8(rng.normal(image, 3)))
    ground_truth, cell_count = ndimage.label(distances < radius)
    assert labels.max() == cell_count
    assert sl.score(labels, ground_truth).covering > 0.97
