"""The sparse solver against a dense one, on graphs that differ from pixel graphs."""

import numpy as np
import pytest
from scipy import linalg, sparse
from sklearn.neighbors import kneighbors_graph

import segmentation_lab as sl
from segmentation_lab.arrays import build_membership_matrix
from segmentation_lab.solvers import aggregation, eigen
from segmentation_lab.solvers.lobpcg import run_lobpcg

N = 2050  # Just above MAX_ONE_LEVEL_NODES.


def build_symmetric_matrix(i, j, weights, n):
    half = sparse.csr_array((weights * np.ones(len(i)), (i, j)), (n, n))
    return half + half.T


def make_path(n):
    return build_symmetric_matrix(range(n - 1), range(1, n), 1, n)


def make_star(n):
    return build_symmetric_matrix(np.zeros(n - 1, int), range(1, n), 1, n)


def make_clique(n):
    return sparse.csr_array(1 - np.eye(n))


def make_random_graph(rng, edges_per_node):
    return (
        build_symmetric_matrix(
            *rng.integers(N, size=(2, edges_per_node * N)), rng.random(edges_per_node * N), N
        )
        + make_path(N) / 10
    )


def attach_subgraphs(base, subgraphs, weights, rng):
    starts = np.cumsum([W.shape[0] for W in (base, *subgraphs)])
    anchor_nodes = rng.integers(starts[0], size=len(subgraphs))
    return sparse.block_diag([base, *subgraphs]) + build_symmetric_matrix(
        anchor_nodes, starts[:-1], weights, starts[-1]
    )


def randomize_weights(W, decade_count, rng):
    upper = sparse.triu(W).tocoo()
    return build_symmetric_matrix(
        upper.row, upper.col, 10 ** (-decade_count * rng.random(upper.nnz)), W.shape[0]
    )


def make_knn_graph(points):
    W = kneighbors_graph(points, 8)
    return W + W.T


LATTICE = sparse.kronsum(make_path(50), make_path(41))
GRAPH_FAMILIES = {
    "small components": lambda rng: sparse.block_diag(
        [make_random_graph(rng, 10), *(W + W.T for W in rng.random((2, 3, 3)) ** 4)]
    ),
    "a star": lambda rng: (
        make_star(N) / rng.choice([1, 100])
        + build_symmetric_matrix(*rng.integers(1, N, (2, 3)), 1, N)
    ),
    "stars": lambda rng: attach_subgraphs(
        make_path(30), list(map(make_star, rng.integers(75, 95, 26))), 1, rng
    ),
    "two large stars": lambda rng: attach_subgraphs(
        make_path(1), [make_star(N // 2)] * 2, rng.uniform(0.5, 1), rng
    ),
    "cliques on a path": lambda rng: attach_subgraphs(
        make_path(N), list(map(make_clique, rng.integers(3, 12, 20))), 10 ** rng.uniform(-5, 0), rng
    ),
    "cliques on a lattice": lambda rng: attach_subgraphs(
        LATTICE, [make_clique(5)] * 30, rng.random() / 9, rng
    ),
    "paths and cliques on a random graph": lambda rng: attach_subgraphs(
        make_random_graph(rng, 4),
        [make_graph(n) for make_graph in (make_path, make_clique) for n in rng.integers(3, 30, 5)],
        0.4,
        rng,
    ),
    "a lattice with log-uniform weights": lambda rng: randomize_weights(
        LATTICE, rng.choice([2, 6, 12]), rng
    ),
    "a random graph with log-uniform weights": lambda rng: randomize_weights(
        make_random_graph(rng, 2), rng.choice([3, 8]), rng
    ),
    "nearest neighbors in ten dimensions": lambda rng: make_knn_graph(rng.normal(size=(N, 10))),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("family", GRAPH_FAMILIES)
def test_no_eigenvalue_is_skipped(family, seed):
    W = sparse.csr_array(GRAPH_FAMILIES[family](np.random.default_rng(seed)))
    sqrt_d = np.sqrt(W.sum(axis=1))
    M = np.eye(len(sqrt_d)) - W.toarray() / np.outer(sqrt_d, sqrt_d)
    expected = linalg.eigvalsh(M, subset_by_index=(0, 9))
    for count in (2, 3, 6, 10):
        np.testing.assert_allclose(sl.eigenpairs(W, count)[0], expected[:count], 1e-3, atol=1e-11)


def test_an_aggregate_of_two_hubs_is_split(monkeypatch, rng):
    W = attach_subgraphs(LATTICE, [make_star(300)] * 2, 1, rng).tocsr()
    expected = sl.eigenpairs(W, 4)[0]
    aggregates = aggregation.aggregate_nodes(W)
    aggregates[N:] = aggregates.max() + 1 + np.arange(600)
    aggregates[N + 300] = aggregates[N]
    monkeypatch.setattr(aggregation, "aggregate_nodes", lambda W: np.unique_inverse(aggregates)[1])
    np.testing.assert_allclose(sl.eigenpairs(W, 4)[0], expected, 1e-3)
    split_aggregates, PtW = aggregation.coarsen_graph(W, W.sum(axis=1))
    assert split_aggregates[N] != split_aggregates[N + 300]
    assert abs(PtW - build_membership_matrix(split_aggregates).T @ W).max() < 1e-12


@pytest.fixture
def single_iteration(monkeypatch):
    monkeypatch.setattr(eigen, "run_lobpcg", lambda *arguments: run_lobpcg(*arguments[:-1], 1))


def test_failure_to_converge_is_an_error_for_a_large_graph(single_iteration):
    with pytest.raises(ValueError, match="too close together"):
        sl.eigenpairs(LATTICE, 4)


def test_failure_to_converge_falls_back_to_the_dense_solver_for_a_medium_graph(single_iteration):
    expected = 1 - np.cos(np.pi * np.arange(4) / 499)
    np.testing.assert_allclose(sl.eigenpairs(make_path(500), 4)[0], expected, 1e-9)


def test_a_graph_with_no_small_separator_is_never_factorized(monkeypatch, rng):
    """That would take O(n³) time."""
    monkeypatch.delattr(eigen.NormalizedLaplacian, "compute_inverse")
    graph = sl.as_graph(make_knn_graph(rng.normal(size=(20_000, 10))))
    values, V = sl.eigenpairs(graph, 3)
    np.testing.assert_allclose(graph.laplacian @ V, graph.degrees[:, None] * V * values, atol=1e-5)
