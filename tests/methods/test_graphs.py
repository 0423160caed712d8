import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from skimage import color

import segmentation_lab as sl


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2), (7, 3), (11, 13)])
@pytest.mark.parametrize(("radius", "floor"), [(1.5, 0), (5, 0), (5, 0.01), (100, 0.01)])
def test_pixel_graph_matches_its_formula(shape, radius, floor, rng):
    image = rng.random((*shape, 3))
    F, X = color.rgb2lab(image).reshape(-1, 3) / 100, np.argwhere(np.ones(shape))
    is_edge = (cdist(X, X) < radius) & (cdist(X, X) > 0)
    expected = (
        is_edge * (np.exp(-((cdist(F, F) / 0.5) ** 2)) + floor) * np.exp(-(cdist(X, X) ** 2) / 9)
    )
    graph = sl.pixel_graph(image, sigma_color=0.5, sigma_space=3, radius=radius, floor=floor)
    W = graph.weights.toarray()
    np.testing.assert_allclose(W, expected, atol=2e-4)
    assert (W == W.T).all()
    assert graph.weights.nnz == is_edge.sum()
    np.testing.assert_allclose(graph.laplacian.toarray(), np.diag(W.sum(axis=1)) - W)


def test_point_graph_matches_its_formula():
    W = sl.point_graph([0, 1, 3], sigma=2).weights.toarray()
    np.testing.assert_allclose(
        W, np.exp(-np.array([[0, 1, 9], [1, 0, 4], [9, 4, 0]]) / 4) - np.eye(3)
    )


def test_the_weight_limit_error_gives_the_max_side():
    with pytest.raises(ValueError, match=r"100 million.*shrink.*at most 1400"):
        sl.pixel_graph(np.zeros((3000, 4000, 3), np.uint8))


def test_the_input_matrix_is_not_modified():
    # Unsorted indices, a duplicate entry and a stored zero: SciPy would modify these in place.
    csr_arrays = [1.0, 0.5, 0.5, 1, 0, 1, 0], [2, 1, 1, 0, 2, 0, 1], [0, 3, 5, 7]
    W = sparse.csr_matrix(csr_arrays)
    sl.recursive_cut(W, 3), sl.kway_cut(W, 2), sl.ncut_value(W, [0, 0, 1])
    assert (W.data.tolist(), W.indices.tolist(), W.indptr.tolist()) == csr_arrays


def test_subgraph_takes_a_list_or_a_mask(rng):
    graph, mask = sl.pixel_graph(rng.random((4, 5))), rng.random((4, 5)) < 0.5
    W = graph.weights.toarray()[mask.ravel()][:, mask.ravel()]
    for nodes in (mask, np.flatnonzero(mask).tolist()):
        np.testing.assert_allclose(graph.subgraph(nodes).degrees, W.sum(axis=1))


@pytest.mark.parametrize("shape", [(1, 2), (9, 1), (7, 3), (11, 13)])
@pytest.mark.parametrize("radius", [None, 1.5, 4, np.inf])
@pytest.mark.parametrize("sigma", [None, 300])
def test_feature_graph_matches_its_formula(shape, radius, sigma, rng):
    features = rng.integers(
        0, 256, (*shape, 6), np.uint8
    )  # Differences of uint8 must not overflow.
    features[1:2] = features[:1]  # Equal features are connected too.
    F, X = features.reshape(-1, 6).astype(float), np.argwhere(np.ones(shape))
    is_edge = (cdist(X, X) < (radius or np.inf)) & (cdist(X, X) > 0)
    squares = cdist(F, F) ** 2
    scale = sigma**2 if sigma else squares[is_edge].mean() / 2
    graph = sl.feature_graph(features, sigma=sigma, radius=radius, floor=0.01)
    assert graph.shape == shape
    np.testing.assert_allclose(graph.weights.toarray(), is_edge * (np.exp(-squares / scale) + 0.01))


@pytest.mark.parametrize("shape", [(1, 1, 5), (3, 4, 5), (3, 4)])
def test_equal_features_give_uniform_weights(shape):
    n = shape[0] * shape[1]
    assert (sl.feature_graph(np.ones(shape), floor=0).weights.toarray() == 1 - np.eye(n)).all()


@pytest.mark.parametrize("side", [30, 120])
@pytest.mark.parametrize("unit", [1e-6, 1, 4000])
def test_many_noisy_bands_are_cut_by_default(side, unit, rng):
    """In any one band, the noise is as large as the standard deviation of the region means."""
    ground_truth = np.add.outer(np.arange(side) > side // 3, 2 * (np.arange(side) > side // 2))
    bands = unit * rng.normal(rng.normal(5, 1, (4, 100))[ground_truth])
    graph = sl.feature_graph(bands)
    assert sl.score(sl.recursive_cut(graph, 4), ground_truth).covering > 0.97
    assert np.diff(graph.weights.indptr).max() == (side**2 - 1 if side == 30 else 24)


@pytest.mark.parametrize(
    ("features", "options", "cause"),
    [
        (np.ones(5), {}, r"shape \(H, W, d\)"),
        (np.full((2, 2, 5), np.nan), {}, "NaN"),
        (np.ones((2, 2, 5)), {"sigma": 0}, "sigma"),
        (np.ones((2, 2, 5)), {"radius": 1}, "radius"),
        (np.ones((2, 2, 5)), {"floor": -1}, "floor"),
    ],
)
def test_invalid_feature_graph_arguments(features, options, cause):
    with pytest.raises(ValueError, match=cause):
        sl.feature_graph(features, **options)


def test_the_error_for_a_multiband_image_names_feature_graph():
    with pytest.raises(ValueError, match="feature_graph"):
        sl.segment_ncut(np.ones((8, 8, 5)))
