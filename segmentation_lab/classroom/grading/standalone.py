"""Versions of the package's functions that need only NumPy and SciPy.

`export_answers` copies those that an answer calls into the student's module. They take dense or
sparse weights, and suit graphs of a few thousand nodes.
"""

from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist

__all__ = [
    "as_graph", "assign", "eigenpairs", "kmeans", "ncut_value", "objective", "point_graph",
    "smoothness", "sweep", "update",
]  # fmt: skip


def as_graph(graph: Any) -> SimpleNamespace:
    """Return an object with the sparse `weights` W and the `degrees`."""
    W = sparse.csr_array(getattr(graph, "weights", graph))
    return SimpleNamespace(weights=W, degrees=W.sum(axis=1))


def point_graph(points: np.ndarray, sigma: float) -> SimpleNamespace:
    """Connect every pair of distinct points with a Gaussian weight."""
    W = np.exp(-cdist(points, points, "sqeuclidean") / sigma**2)
    np.fill_diagonal(W, 0)
    return as_graph(W)


def ncut_value(graph: Any, labels: np.ndarray) -> float:
    """Return the sum over the segments A of cut(A, rest) / vol(A)."""
    graph = as_graph(graph)
    masks = [np.ravel(labels) == label for label in np.unique(labels)]
    return sum(A @ graph.weights @ ~A / graph.degrees[A].sum() for A in masks)


def sweep(graph: Any, vector: np.ndarray) -> SimpleNamespace:
    """Return the `mask` and the `ncut` of the best threshold on `vector`, and all the `ncuts`."""
    masks = [np.ravel(vector) > threshold for threshold in np.unique(vector)[:-1]]
    ncuts = np.array([ncut_value(graph, mask) for mask in masks])
    return SimpleNamespace(mask=masks[ncuts.argmin()], ncut=ncuts.min(), ncuts=ncuts)


def eigenpairs(graph: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the `count` smallest eigenvalues of (D - W)v = λDv, and their vectors as columns."""
    W = as_graph(graph).weights.toarray()
    D = np.diag(W.sum(axis=1))
    return linalg.eigh(D - W, D, subset_by_index=(0, count - 1))


def smoothness(vector: np.ndarray) -> float:
    """Return the ratio of the smallest to the largest bin of the vector's histogram."""
    counts, _ = np.histogram(vector, bins=10)
    return counts.min() / counts.max()


def assign(points: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return the index of each point's nearest centroid."""
    return cdist(points, centroids, "sqeuclidean").argmin(axis=1)


def update(points: np.ndarray, labels: np.ndarray, k: int, weights: Any = None) -> np.ndarray:
    """Return the weighted mean of each of the k clusters, or the origin for an empty one."""
    membership = (labels == np.arange(k)[:, None]) * (1.0 if weights is None else weights)
    return membership @ points / membership.sum(axis=1, keepdims=True).clip(min=1e-300)


def objective(
    points: np.ndarray, labels: np.ndarray, centroids: np.ndarray, weights: Any = None
) -> float:
    """Return the weighted sum of each point's squared distance from its centroid."""
    errors = ((np.asarray(points, float) - centroids[labels]) ** 2).sum(axis=1)
    return errors.sum() if weights is None else errors @ weights


def kmeans(points: np.ndarray, k: int, *, seed: int = 0, restarts: int = 1) -> SimpleNamespace:
    """Return the `labels`, `centroids` and `objective` of the best run from k-means++ starts."""
    runs = []
    for rng in np.random.default_rng(seed).spawn(restarts):
        centroids, labels = kmeans2(np.asarray(points, float), k, iter=100, minit="++", rng=rng)
        cost = objective(points, labels, centroids)
        runs.append(SimpleNamespace(labels=labels, centroids=centroids, objective=cost))
    return min(runs, key=lambda run: run.objective)
