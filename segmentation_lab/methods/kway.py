"""Spectral clustering (lesson 07): minimise N-cut(A₁, …, Aₖ) = Σⱼ W(Aⱼ, rest) / vol(Aⱼ).

The first k eigenvectors, as the columns of V, embed each node as a row. Cluster those rows.
"""

from functools import partial

import numpy as np

from ..arrays import Array, renumber_labels
from ..validation import as_choice, as_count, as_points, as_seed, validate_parameters
from .eigen import add_self_loops_to_isolated_nodes, eigenpairs
from .graphs import Graph, convert_graph
from .kmeans import kmeans

KWAY_METHODS = ("kmeans", "rotation")


def cluster_embedding(V: Array, d: Array, method: str, seed: int = 0) -> Array:
    """Give each row of the (n, k) embedding V a label from 0 to k − 1."""
    if method == "kmeans":
        return kmeans(V, V.shape[1], weights=d, seed=seed, restarts=3).labels
    return renumber_labels(assign_axes(rotate_to_axes(V, seed=seed)))


@validate_parameters(
    graph=convert_graph, k=as_count, method=partial(as_choice, choices=KWAY_METHODS), seed=as_seed
)
def kway_cut(graph: Graph, k: int, *, method: str = "kmeans", seed: int = 0) -> Array:
    """Return labels, in the graph's shape, for k segments, or single nodes if there are fewer.

    Parameters
    ----------
    graph : Graph, or a dense or sparse W
    k : int
    method : {"kmeans", "rotation"}
        How to cluster the embedding: by K-Means weighted by degree, or by `rotate_to_axes`.
    seed : int
    """
    graph = add_self_loops_to_isolated_nodes(graph)
    _, V = eigenpairs(graph, min(k, len(graph)))
    return cluster_embedding(V, graph.degrees, method, seed).reshape(graph.shape)


def assign_axes(rows: Array) -> Array:
    """Label each row by its largest entry. An axis with no row takes the nearest available one."""
    labels = rows.argmax(axis=1)
    for j in np.flatnonzero(np.bincount(labels, minlength=rows.shape[1]) == 0):
        is_available = np.bincount(labels)[labels] > 1  # Moving it leaves no other axis empty.
        labels[np.where(is_available, rows[:, j], -np.inf).argmax()] = j
    return labels


@validate_parameters(embedding=as_points, seed=as_seed)
def rotate_to_axes(embedding: Array, *, seed: int = 0) -> Array:
    """Return XQ: the rows, scaled to length 1 and rotated as near to the axes as possible.

    Yu and Shi's method maximises tr(EᵀXQ) alternately over the one-hot labels E and the rotation Q.

    Parameters
    ----------
    embedding : (n, k) array_like
        With k ≤ n, and no row of zeros.
    seed : int
        Chooses the row that is the first axis.
    """
    n, k = embedding.shape
    if k > n or not embedding.any(axis=1).all():
        raise ValueError(f"embedding must have k ≤ n and no row of zeros; its shape is {n, k}")
    V = embedding / np.abs(embedding).max(axis=1, keepdims=True)  # So that no square underflows.
    X = V / np.linalg.norm(V, axis=1, keepdims=True)

    # As initial axes, take rows of X that are as close to orthogonal as possible.
    axes = [X[np.random.default_rng(seed).integers(n)]]
    cosine_sums = np.zeros(n)
    while len(axes) < k:
        cosine_sums += np.abs(X @ axes[-1])
        axes.append(X[cosine_sums.argmin()])
    Q = np.transpose(axes)

    previous_fit = 0.0
    while True:
        E = np.eye(k)[assign_axes(X @ Q)]
        U1, S, U2t = np.linalg.svd(X.T @ E)
        Q = U1 @ U2t
        if S.sum() <= previous_fit * (1 + 1e-9):  # The fit tr(EᵀXQ) = ΣS has converged.
            return X @ Q
        previous_fit = S.sum()
