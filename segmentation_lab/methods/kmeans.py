"""K-Means (lessons 01 and 02): minimise J = Σᵢ wᵢ ‖xᵢ − μ_cᵢ‖² by alternating two steps.

assignment   cᵢ = argminⱼ ‖xᵢ − μⱼ‖²
update       μⱼ = Σ wᵢ xᵢ / Σ wᵢ, over the points with cᵢ = j
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from ..arrays import Array, list_labels_in_order, renumber_labels, sum_by_group
from ..solvers.distances import compute_column_argmin, compute_squared_distances, run_in_blocks
from ..solvers.sampling import sample_coreset, sample_indices
from ..validation import (
    MAX_LABEL,
    as_array,
    as_choice,
    as_count,
    as_indices,
    as_points,
    as_rows,
    as_sample_weights,
    as_seed,
    validate_parameters,
)

TOLERANCE = 0.01  # With many points, stop once under this fraction of the labels change.


@dataclass(frozen=True)
class Clustering:
    """The result of `kmeans`.

    Attributes
    ----------
    labels : (n,) ndarray
        Each point's nearest centroid. The clusters are numbered in order of first appearance.
    centroids : (k, d) ndarray
        Fewer than k if there are fewer distinct points.
    objective : float
    history : (iterations, k, d) ndarray
        The centroids at the start and after each update, without the iterations on a sample.
    """

    labels: Array
    centroids: Array
    objective: float
    history: Array


def compute_squared_errors(X: Array, c: Array, mu: Array) -> Array:
    """Return ‖xᵢ − μ_cᵢ‖² for each point."""
    offsets = mu.take(c, axis=0).astype(float, copy=False)
    offsets -= X
    return np.einsum("id,id->i", offsets, offsets)  # (offsets**2).sum(axis=1), but faster.


def compute_objective(X: Array, c: Array, mu: Array, w: Array | None) -> float:
    """Return J, the quantity that both steps lower."""
    errors = compute_squared_errors(X, c, mu)
    return float(np.sum(errors if w is None else w * errors))


@run_in_blocks  # The same result, in less memory.
def assign_labels(X: Array, mu: Array) -> Array:
    """The assignment step: give each point the label of its nearest centroid."""
    return compute_column_argmin(compute_squared_distances(X, mu))  # A column for each point.


def update_centroids(X: Array, c: Array, k: int, w: Array | None = None) -> Array:
    """The update step: move each centroid to the weighted mean of its points."""
    sizes = np.bincount(c, w, minlength=k)
    is_empty = sizes == 0
    mu = sum_by_group(X, c, k, w) / np.where(is_empty, 1, sizes)[:, None]
    return relocate_empty_clusters(X, c, mu, is_empty) if is_empty.any() else mu


def relocate_empty_clusters(X: Array, c: Array, mu: Array, is_empty: Array) -> Array:
    """Move the centroid of each empty cluster to the point with the largest error."""
    errors = compute_squared_errors(X, c, mu)
    for j in np.flatnonzero(is_empty):
        i = errors.argmax()
        # If even that point is on its centroid, up to rounding error, the cluster stays empty.
        is_on_centroid = errors[i] == 0 or np.allclose(X[i], mu[c[i]], rtol=1e-11, atol=0)
        mu[j] = mu[c[i]] if is_on_centroid else X[i]
        errors = np.minimum(errors, ((X - mu[j]) ** 2).sum(axis=1))
    return mu


def run_lloyd(
    X: Array, mu: Array, w: Array | None = None, tolerance: float = 0, max_iterations: int = 10_000
) -> Clustering:
    """Iterate to a fixed point, or until under the fraction `tolerance` of the labels change."""
    history, c = [mu], assign_labels(X, mu)
    while len(history) < max_iterations:  # It converges (lesson 01), barring rounding error.
        mu = update_centroids(X, c, len(mu), w)
        if (mu == history[-1]).all():
            break
        history.append(mu)
        previous_c, c = c, assign_labels(X, mu)
        if np.count_nonzero(c != previous_c) < tolerance * len(X):
            break
    return Clustering(c, mu, compute_objective(X, c, mu, w), np.array(history))


def initialize_centroids(X: Array, k: int, w: Array, start: str, rng: Generator) -> Array:
    """Draw k distinct points, or all of them if there are fewer.

    "k-means++" draws with probability proportional to gᵢ², the squared distance to the nearest
    centroid so far. It is greedy: of a few candidates, it keeps the one with the lowest J.
    """
    candidate_count = 1 if start == "random" else 2 + 2 * int(np.log(k))
    mu = X[sample_indices(w, 1, rng)]
    g2 = compute_squared_distances(X, mu)[0]
    while len(mu) < k and g2.any():
        sampling_weights = w * (g2 > 0) if start == "random" else w * g2
        candidates = X[sample_indices(sampling_weights, candidate_count, rng)]
        candidate_g2 = np.minimum(g2, compute_squared_distances(X, candidates))  # A row for each.
        best = (candidate_g2 @ w).argmin()
        mu = np.concatenate([mu, candidates[best : best + 1]])
        g2 = candidate_g2[best]
    return mu


def run_single_start(X: Array, k: int, w: Array, start: str, rng: Generator) -> Clustering:
    """Initialise and iterate. With many points, do most of the iterations on a sample."""
    sample_size = 100 * k + 500
    if len(X) <= 2 * sample_size:
        return run_lloyd(X, initialize_centroids(X, k, w, start, rng), w)
    sample, sample_w = sample_coreset(X, w, sample_size, k, rng)
    mu = initialize_centroids(sample, k, sample_w, start, rng)
    mu = run_lloyd(sample, mu, sample_w).centroids
    # If the sample has under k distinct points, repeat centroids; the update step relocates them.
    return run_lloyd(X, np.resize(mu, (k, X.shape[1])), w, TOLERANCE)


@validate_parameters(points=as_points, k=as_count, seed=as_seed, restarts=as_count)
def kmeans(
    points: Array,
    k: int,
    *,
    seed: int = 0,
    start: str | ArrayLike = "k-means++",
    restarts: int = 1,
    weights: ArrayLike | None = None,
) -> Clustering:
    """Return the `Clustering` of points by Lloyd's algorithm.

    With over 200k + 1,000 points, it starts on a weighted sample, and stops once under 1 % of the
    labels change in an iteration. With fewer, or centroids as `start`, it runs to a fixed point.

    Parameters
    ----------
    points : (n, d) array_like
    k : int
        The number of clusters. With fewer distinct points than this, each gets its own.
    seed : int
    start : {"k-means++", "random"} or (k, d) array_like
        How to choose the initial centroids, or the centroids themselves.
    restarts : int
        The number of runs. The one with the lowest objective is returned.
    weights : (n,) array_like, optional
        Positive; a point of weight 3 counts as three equal points.
    """
    w = as_sample_weights("weights", weights, len(points))
    if isinstance(start, str):
        as_choice("start", start, ("k-means++", "random"))
        rng = np.random.default_rng(seed)
        runs = (run_single_start(points, k, w, start, rng) for _ in range(restarts))
        best = min(runs, key=lambda run: run.objective)
    else:
        mu = as_array("start", as_points("start", start), (k, points.shape[1]))
        best = run_lloyd(points, mu, w)
    history = best.history[:, list_labels_in_order(best.labels)]
    return Clustering(renumber_labels(best.labels), history[-1], best.objective, history)


# The public forms of the steps. `run_lloyd` skips their validation, which would slow it by a third.
@validate_parameters(points=as_rows)
def assign(points: Array, centroids: ArrayLike) -> Array:
    """Return the n labels of the assignment step: cᵢ = argminⱼ ‖xᵢ − μⱼ‖², a row of `centroids`.

    Parameters
    ----------
    points : (n, d) array_like
    centroids : (k, d) array_like
    """
    return assign_labels(points, as_rows("centroids", centroids, points.shape[1]))


@validate_parameters(points=as_rows, k=partial(as_count, maximum=MAX_LABEL))
def update(points: Array, labels: ArrayLike, k: int, weights: ArrayLike | None = None) -> Array:
    """Return the (k, d) centroids of the update step: the weighted mean of each cluster.

    Parameters
    ----------
    points : (n, d) array_like
    labels : (n,) array_like of int, in 0..k − 1
    k : int
        An empty cluster gets the point that is farthest from its own centroid.
    weights : (n,) array_like, non-negative, optional
    """
    c = as_indices("labels", labels, k, len(points))
    w = None if weights is None else as_sample_weights("weights", weights, len(c), or_zero=True)
    return update_centroids(points, c, k, w)


@validate_parameters(points=as_rows)
def objective(
    points: Array, labels: ArrayLike, centroids: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """Return the K-Means objective J = Σᵢ wᵢ ‖xᵢ − μ_cᵢ‖².

    Parameters
    ----------
    points, labels, weights
        As for `update`.
    centroids : (k, d) array_like
    """
    mu = as_rows("centroids", centroids, points.shape[1])
    c = as_indices("labels", labels, len(mu), len(points))
    w = None if weights is None else as_sample_weights("weights", weights, len(c), or_zero=True)
    return compute_objective(points, c, mu, w)
