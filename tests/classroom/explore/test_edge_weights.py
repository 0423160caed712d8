import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import explore
from tests.classroom.explore.helpers import GRAPH, W


def test_click_selects_the_weights_of_a_pixel():
    image = sl.load_image("cat", max_side=40)
    explorer = explore.weights(image)
    explorer.select_pixel(y_fraction=1.0, x_fraction=0.5)
    assert (explorer.values["row"], explorer.values["column"]) == (26, 20)
    row = sl.pixel_graph(image).weights[[26 * 40 + 20]].toarray().reshape(27, 40)
    np.testing.assert_allclose(explorer.panels[2].values, row[19:, 13:28], atol=1e-5)
    assert explorer.screen.frame.note.startswith("Row i = 1,060 of W has 1,080 entries.")


def test_window_contains_every_neighbor_at_the_maximum_radius(rng):
    image = rng.integers(100, 120, (30, 30, 3), np.uint8)
    explorer = explore.weights(image, (2, 15)).set(radius=7)
    degree = sl.pixel_graph(image, radius=7).degrees[2 * 30 + 15]
    assert explorer.panels[2].values.sum() == pytest.approx(degree, rel=1e-4)


def test_click_selects_the_weights_of_a_node():
    explorer = explore.weights(GRAPH, picture="cat")
    explorer.select_pixel(y_fraction=0.3, x_fraction=0.75)
    assert (explorer.values["row"], explorer.values["column"]) == (2, 7)
    assert explorer.panels[0].marker == (100, 300)
    assert (explorer.panels[1].values.ravel() == W[27]).all()


def test_contrast_is_not_stretched_within_the_window(rng):
    image = rng.normal(0.2, 0.002, (40, 40))
    image[:, 30:] = 0.9
    assert explore.weights(image, (10, 10)).panels[2].values[7, 8] > 0.9
