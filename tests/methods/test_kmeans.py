import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

import segmentation_lab as sl
from segmentation_lab.methods.kmeans import run_lloyd


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("shape", [(300, 3), (5000, 2), (5000, 7), (5000, 30)])
def test_same_start_gives_scikit_learns_result(seed, shape):
    rng = np.random.default_rng(seed)
    points, weights = rng.normal(size=shape), rng.uniform(0.1, 5, shape[0])
    actual = sl.kmeans(points, 5, start=points[:5], weights=weights)
    reference = KMeans(5, init=points[:5], tol=0).fit(points, sample_weight=weights)
    assert actual.objective == pytest.approx(reference.inertia_)
    np.testing.assert_allclose(
        actual.centroids[actual.labels], reference.cluster_centers_[reference.labels_]
    )


@pytest.mark.parametrize("start", ["random", "k-means++"])
@pytest.mark.parametrize("seed", range(6))
def test_objective_decreases_to_a_fixed_point(start, seed):
    points = np.random.default_rng(seed).integers(0, 12, (200, 2))
    run = sl.kmeans(points, 7, start=start, seed=seed)
    costs = [
        sl.objective(points, sl.assign(points, old), centroids)
        for old, new in zip(run.history, run.history[1:], strict=False)
        for centroids in (old, new)
    ]
    assert (np.diff([*costs, run.objective]) <= 1e-9).all()
    np.testing.assert_allclose(sl.update(points, run.labels, 7), run.centroids)
    assert list(dict.fromkeys(run.labels)) == list(range(7))


def test_restarts_keep_the_best():
    corners = [[0, 0], [0, 1], [3, 0], [3, 1]]
    runs = [sl.kmeans(corners, 2, start="random", seed=seed) for seed in range(20)]
    assert {run.objective for run in runs} == {1, 9}
    assert {
        sl.kmeans(corners, 2, start="random", seed=s, restarts=12).objective for s in range(9)
    } == {1}


def test_integer_weights_equal_repeated_points(rng):
    points, counts = rng.random((30, 2)), rng.integers(1, 5, 30)
    weighted = sl.kmeans(points, 3, start=points[:3], weights=counts)
    repeated = sl.kmeans(points.repeat(counts, axis=0), 3, start=points[:3])
    np.testing.assert_allclose(weighted.centroids, repeated.centroids)


def test_uint8_does_not_overflow():
    assert sl.update(np.uint8([[200], [200]]), [0, 0], 1, np.uint8([2, 2])) == 200
    assert sl.assign(np.uint8([[10]]), np.uint8([[20], [138]])) == [0]
    assert sl.objective(np.uint8([[10]]), [0], np.uint8([[138]])) == 128**2


def test_empty_clusters_are_relocated():
    run = sl.kmeans([0, 1, 2, 10, 11], 4, start=[5, 100, 200, 300])
    assert len(run.centroids) == 4
    assert run.objective == 0.5


@pytest.mark.parametrize("start", ["random", "k-means++", [[0.1]] * 5])
def test_fewer_distinct_points_than_k(start):
    run = sl.kmeans([0.1, 0.7, 0.1, 0.1, 0.7, 0.7], 5, start=start)
    assert run.labels.tolist() == [0, 1, 0, 0, 1, 1]
    assert len(run.history) < 5


def test_far_from_the_origin(rng):
    points = rng.random((100, 2))
    assert (sl.kmeans(points + 1e9, 3).labels == sl.kmeans(points, 3).labels).all()


@pytest.mark.parametrize("dimension_count", [2, 8, 64])
def test_many_points_reach_scikit_learns_objective(dimension_count):
    X = make_blobs(8000, dimension_count, centers=12, cluster_std=3, random_state=0)[0]
    runs = [sl.kmeans(X, 6, seed=seed) for seed in range(12)]
    reference = [KMeans(6, random_state=seed).fit(X).inertia_ for seed in range(12)]
    assert np.mean([run.objective for run in runs]) < 1.02 * np.mean(reference)
    for run in runs:
        assert (run.labels == cdist(X, run.centroids).argmin(axis=1)).all()
        converged = sl.update(X, run.labels, 6)
        assert sl.objective(X, run.labels, converged) > 0.999 * run.objective


@pytest.mark.parametrize("noise", [0, 1e-4])
@pytest.mark.parametrize("seed", range(5))
def test_a_few_distant_points_among_many_are_not_missed(noise, seed, rng):
    ground_truth = np.repeat(range(4), [60_000, 40_000, 9, 1])
    points = np.eye(4)[ground_truth] + noise * rng.normal(size=(len(ground_truth), 4))
    assert (sl.kmeans(points, 4, seed=seed).labels == ground_truth).all()


def test_kmeans_plus_plus_prefers_distant_points():
    """A uniform draw would choose 100 with probability 0.1."""
    points = np.r_[np.arange(9) / 9, 100][:, None]
    starts = [sl.kmeans(points, 2, seed=seed).history[0] for seed in range(30)]
    assert all(100 in start for start in starts)


def test_greedy_initialization_rarely_reaches_a_local_minimum():
    centers = 3 * np.argwhere(np.ones((2, 3)))
    X, ground_truth = make_blobs(300, centers=centers, cluster_std=0.4, random_state=0)
    best = sl.objective(X, ground_truth, sl.update(X, ground_truth, 6))
    assert sum(sl.kmeans(X, 6, seed=seed).objective < 1.001 * best for seed in range(60)) >= 57


@pytest.mark.parametrize(("dimension_count", "k"), [(200, 3), (500, 4)])
def test_noisy_points_in_many_dimensions(dimension_count, k, rng):
    ground_truth = np.arange(5000) % k
    X = rng.normal(size=(5000, dimension_count)) + 3 * np.eye(k, dimension_count)[ground_truth]
    actual, reference = sl.kmeans(X, k, restarts=2), KMeans(k, n_init=2, random_state=0).fit(X)
    scores = [
        sl.score(labels, ground_truth).rand_index for labels in (actual.labels, reference.labels_)
    ]
    assert scores[0] > scores[1] - 0.01


def test_update_relocates_each_empty_cluster_to_a_different_point():
    centroids = sl.update([[0], [10], [11], [12], [27]], [0] * 5, 3)
    assert centroids.ravel().tolist() == [12, 27, 0]


def test_lloyd_stops_at_the_tolerance_or_the_iteration_limit(rng):
    X = rng.random((1000, 2))
    history = run_lloyd(X, X[:8]).history
    labels = np.array([sl.assign(X, centroids) for centroids in history])
    changed_fractions = (labels[1:] != labels[:-1]).mean(axis=1)
    expected_length = 2 + np.argmax(changed_fractions < 0.02)
    assert 3 < expected_length < len(history)
    assert len(run_lloyd(X, X[:8], tolerance=0.02).history) == expected_length
    assert len(run_lloyd(X, X[:8], max_iterations=3).history) == 3
