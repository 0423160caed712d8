import numpy as np
import pytest

import segmentation_lab as sl


@pytest.mark.parametrize("side", [30, 60])
@pytest.mark.parametrize("outliers", [np.s_[3, 3], np.s_[3, 3, 0], np.s_[8:10, 8:10], np.s_[:2]])
def test_outliers_do_not_set_the_default_sigma(side, outliers, rng):
    regions = np.tile(np.arange(side) * 3 // side, (side, 1))
    bands = rng.uniform(500, 3000, (3, 8))[regions] + rng.normal(0, 30, (side, side, 8))
    expected = sl.feature_graph(bands).weights[[-1]].toarray()[0, -3 * side :]
    bands[outliers] = 65535
    weights = sl.feature_graph(bands).weights[[-1]].toarray()[0, -3 * side :]
    np.testing.assert_allclose(weights, expected, atol=0.01)


def test_a_distant_row_among_few_is_not_an_outlier():
    features = np.append(np.arange(11.0), 1000)
    squares = np.subtract.outer(features, features) ** 2
    expected = np.exp(-squares[0, 1] / (squares.sum() / (12 * 11) / 2))
    assert sl.feature_graph(features[None], floor=0).weights[0, 1] == pytest.approx(expected)
