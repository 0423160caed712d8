import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.methods.kway import assign_axes


@pytest.mark.parametrize("method", ["kmeans", "rotation"])
def test_separated_clusters_are_recovered(method, rng):
    ground_truth = np.repeat(range(4), [10, 40, 20, 5])
    points = np.c_[ground_truth % 2, ground_truth // 2] + 0.08 * rng.normal(
        size=(len(ground_truth), 2)
    )
    assert (sl.kway_cut(sl.point_graph(points, 0.3), 4, method=method) == ground_truth).all()


@pytest.mark.parametrize("method", ["kmeans", "rotation"])
def test_there_are_exactly_k_segments(W, method):
    assert [sl.kway_cut(W, k, method=method).max() for k in range(1, len(W) + 1)] == [
        *range(len(W))
    ]


@pytest.mark.parametrize("seed", range(4))
def test_each_method_converges_to_a_fixed_point(seed):
    graph = sl.point_graph(np.random.default_rng(seed).normal(size=(200, 2)), 0.7)
    V, labels = sl.eigenpairs(graph, 4)[1], sl.kway_cut(graph, 4)
    assert (sl.assign(V, sl.update(V, labels, 4, graph.degrees)) == labels).all()
    rotated = sl.rotate_to_axes(V)
    np.testing.assert_allclose(np.linalg.norm(rotated, axis=1), 1)
    fit = rotated.T @ np.eye(4)[rotated.argmax(axis=1)]
    np.testing.assert_allclose(fit, fit.T, atol=1e-9)  # No further rotation can increase its trace.


def test_an_empty_axis_takes_the_nearest_row_that_is_not_alone_on_its_axis():
    rows = np.array([[0.8, 0, 0.6], [0, 1, 0.1], [0, 0.9, 0.4]])
    assert assign_axes(rows).tolist() == [0, 1, 2]
