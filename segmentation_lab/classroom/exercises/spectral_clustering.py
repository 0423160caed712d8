"""Exercises on k-way spectral clustering: lesson 07."""

import numpy as np

import segmentation_lab as sl  # The lessons' alias, as worked solutions are displayed verbatim.

from ...arrays import Array
from .. import examples
from ..grading.code import Code, Mistake
from ..grading.comparisons import same_partition
from ..grading.exercise import Number
from .cases import make_graphs


def compute_embedding(W: Array, k: int) -> Array:
    _, V = sl.eigenpairs(W, k)
    return V / np.linalg.norm(V, axis=1, keepdims=True)


def cluster_points(X: Array, sigma: float, k: int) -> Array:
    graph = sl.point_graph(X, sigma)
    _, V = sl.eigenpairs(graph, k)
    rows = V / np.linalg.norm(V, axis=1, keepdims=True)
    return sl.kmeans(rows, k, restarts=5).labels


def make_clustering_cases() -> list[tuple[Array, float, int]]:
    """Return cases (X, sigma, k) on which all standard variants of the method agree."""
    x = np.linspace(0, 6, 25)
    lines = [np.c_[x, np.full(25, y), x] for y in (0, 1.5, 3, 4.5)]
    return [
        (np.array([[0.0], [1], [5], [6]]), 1.0, 2),
        (np.vstack(lines[:3]) / 100, 0.005, 3),
        (np.vstack(lines) * 100, 50.0, 4),
        (examples.rings()[0][::2], 0.4, 2),
        (examples.ring_and_blobs(), 0.7, 4),
    ]


EXERCISES = [
    Code(
        "embedding",
        solution=compute_embedding,
        cases=lambda: list(zip(make_graphs(), (2, 3, 2, 4, 5), strict=True)),
        same=lambda a, b: np.allclose(a @ a.T, b @ b.T, atol=1e-6),  # Equal up to a rotation.
        mistakes=[
            Mistake({"return V /": "return V #"}, "The rows are not yet of length 1."),
            Mistake(
                {"axis=1": "axis=0"}, "The wrong axis: the columns have length 1. A node is a row."
            ),
            Mistake(
                {"_, V = sl.eigenpairs(W, k)": "V = sl.eigenpairs(W, k + 1)[1][:, 1:]"},
                "Keep the constant eigenvector: take the first k, not the next k.",
            ),
        ],
        hints=["`np.linalg.norm(V, axis=1, keepdims=True)` is a column of the rows' lengths."],
        why="Using z for v gives the same result here, since the two differ by a factor in each "
        "row.",
    ),
    Code(
        "spectral clustering",
        solution=cluster_points,
        replaces=["segmentation_lab.methods.kway.kway_cut", "sklearn.cluster._spectral"],
        cases=make_clustering_cases,
        same=same_partition,
        mistakes=[
            Mistake(
                {"kmeans(rows": "kmeans(X"}, "That clusters the points. Cluster the rows of V."
            ),
            Mistake(
                {"_, V = sl.eigenpairs(graph, k)": "V = sl.eigenpairs(graph, k + 1)[1][:, 1:]"},
                "Take the first k eigenvectors, the constant one included, and not the next k.",
            ),
        ],
        hints=[
            "There are three stages: the graph, its first k eigenvectors, and K-Means on their "
            "rows.",
            "`sl.kmeans(rows, k, restarts=5).labels` is the last of them.",
        ],
        why="This is Ng, Jordan and Weiss's version. Leaving the rows at their own lengths, and "
        "weighing them by degree, passes too.",
    ),
    Number(
        "eigengap",
        answer=4,
        mistakes={
            3: "λ₁ = 0 counts too: a graph in one piece has one zero, and a graph in two has two.",
            5: "λ₅ is the first large one. Count those before the jump.",
            1: "Only λ₁ is exactly 0, so the graph is connected. How many are nearly 0?",
        },
        hints=["What would the eigenvalues be if no edge at all joined the groups?"],
        why="Four separate groups would give four zeros. Weak edges between them lift three of "
        "those a little, and the jump still comes after the fourth.",
    ),
]
