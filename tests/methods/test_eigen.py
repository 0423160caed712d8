import numpy as np
import pytest
from scipy import linalg, sparse
from scipy.sparse.linalg import eigsh
from sklearn.neighbors import kneighbors_graph

import segmentation_lab as sl


def compute_dense_eigenvalues(W):
    W = sparse.csr_array(W).toarray()
    D = np.diag(W.sum(axis=1))
    return linalg.eigvalsh(D - W, D)


def assert_eigenpairs(W, count, expected, rtol):
    values, V = sl.eigenpairs(W, count)
    graph = sl.as_graph(W)
    np.testing.assert_allclose(values, expected[:count], rtol=rtol, atol=1e-12)
    np.testing.assert_allclose(V.T @ (graph.degrees[:, None] * V), np.eye(count), atol=1e-7)
    np.testing.assert_allclose(V.T @ (graph.laplacian @ V), np.diag(values), atol=1e-7)
    np.testing.assert_allclose(V[:, 0], graph.degrees.sum() ** -0.5)


@pytest.mark.parametrize(
    "convert", [np.asarray, sparse.csr_matrix, sparse.coo_array, np.ndarray.tolist]
)
def test_small_graphs(W, convert):
    assert_eigenpairs(convert(W), len(W), compute_dense_eigenvalues(W), 1e-9)


@pytest.mark.parametrize("options", [{}, {"sigma_color": 0.03, "floor": 0}, {"radius": 1.5}])
def test_medium_pixel_graphs(options):
    graph = sl.pixel_graph(sl.load_image("camera", max_side=30), **options)
    assert_eigenpairs(graph, 6, compute_dense_eigenvalues(graph.weights), 1e-7)


@pytest.mark.parametrize("name", sl.PICTURES)
@pytest.mark.parametrize("sigma_color", [0.04, 0.1])
def test_large_pixel_graphs(name, sigma_color):
    graph = sl.pixel_graph(sl.load_image(name, max_side=72), sigma_color=sigma_color)
    D = sparse.diags_array(graph.degrees).tocsc()
    expected = np.sort(
        eigsh(graph.laplacian.tocsc(), 10, D, sigma=-1e-6, return_eigenvectors=False)
    )
    assert_eigenpairs(graph, 2, expected, 1e-3)
    assert_eigenpairs(graph.weights, 8, expected, 1e-3)


def test_nearest_neighbor_graph(rng):
    W = kneighbors_graph(rng.normal(size=(2200, 4)), 8)
    assert_eigenpairs(W + W.T, 5, compute_dense_eigenvalues(W + W.T), 1e-3)


@pytest.mark.parametrize("side", [6, 25, 48])
def test_repeated_eigenvalues_are_all_found(side):
    graph = sl.pixel_graph(np.ones((side, side)))
    assert_eigenpairs(graph, 7, compute_dense_eigenvalues(graph.weights), 1e-3)


@pytest.mark.parametrize("side", [4, 15, 28])
@pytest.mark.parametrize("count", [2, 4, 6])
def test_one_zero_eigenvalue_for_each_component(side, count, rng):
    blocks = [sl.pixel_graph(rng.random((side, side + j)), sigma_color=1).weights for j in range(3)]
    W = sparse.block_diag([*blocks, np.zeros((1, 1))], format="csr")
    expected = np.sort(np.concatenate([[0], *map(compute_dense_eigenvalues, blocks)]))
    values, V = sl.eigenpairs(W, count)
    np.testing.assert_allclose(values, expected[:count], rtol=1e-3, atol=1e-12)
    assert np.isfinite(V).all()
    assert (sl.eigenpairs(W, count)[1] == V).all()
    assert sl.ncut_value(W, sl.kway_cut(W, 4)) == sl.ncut_value(W, sl.recursive_cut(W, 4)) == 0


def test_stored_zeros_are_not_edges():
    W = sparse.csr_array(np.ones((4, 4)))
    W.data *= np.kron(np.eye(2), np.ones((2, 2))).ravel()
    values, V = sl.eigenpairs(W, 3)
    np.testing.assert_allclose(values, [0, 0, 1])
    assert np.sign(V[:, 1]).tolist() == [1, 1, -1, -1]


def test_scaling_the_weights_only_scales_the_vectors(W):
    V = sl.eigenpairs(W, 3)[1]
    np.testing.assert_allclose(sl.eigenpairs(1e-6 * W, 3)[1], 1e3 * V, atol=1e-6)


def test_first_entry_is_positive():
    path = np.eye(9, k=1) + np.eye(9, k=-1)
    assert (sl.eigenpairs(path, 9)[1][0] > 0).all()


def test_a_negligible_first_entry_does_not_set_the_sign():
    """Node 0 is almost at the center of a path, so its entry is tiny and opposite to node 1's."""
    W = np.zeros((5, 5))
    W[[1, 2, 0, 3], [2, 0, 3, 4]] = 1, 1, 1.001, 1
    fiedler_vector = sl.eigenpairs(W + W.T, 2)[1][:, 1]
    assert -1e-3 < fiedler_vector[0] < 0 < fiedler_vector[1]


def test_null_vectors_separate_the_components_by_descending_volume():
    W = linalg.block_diag(*(np.ones((size, size)) for size in (2, 4, 3)))
    V = sl.eigenpairs(W, 3)[1]
    assert np.sign(V[[0, 2, 6]]).T.tolist() == [[1, 1, 1], [1, -1, 1], [1, 0, -1]]
