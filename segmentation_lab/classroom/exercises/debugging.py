"""The lab's debugging exercises, in which the student fixes a function's `initial_bug`."""

import numpy as np

from ...arrays import Array
from .. import examples
from ..grading.code import Code, Mistake
from .cases import make_graphs, sample_uniform


def compute_cluster_means(X: Array, c: Array, k: int) -> Array:
    mu = np.zeros((k, X.shape[1]))
    for j in range(k):
        mu[j] = X[c == j].mean(axis=0)
    return mu


def compute_seeding_probabilities(X: Array, mu: Array) -> Array:
    g2 = np.full(len(X), np.inf)
    for centroid in mu:
        g2 = np.minimum(g2, ((X - centroid) ** 2).sum(axis=1))
    return g2 / g2.sum()


def compute_subgraph_ncut(W: Array, A: Array, B: Array) -> float:
    d = W[:, A | B].sum(axis=1)
    cut = W[A][:, B].sum()
    return cut / d[A].sum() + cut / d[B].sum()


def make_subgraph_cases() -> list[tuple[Array, Array, Array]]:
    """Return cases (W, A, B). In all but the second, some nodes are in neither A nor B."""
    cases = [
        (examples.small_graph(), np.array([2, 2, 2, 0, 0, 1, 1])),
        (examples.small_graph(), np.arange(7) // 4),
        *((W, np.arange(len(W)) % 3) for W in make_graphs()[2:]),
    ]
    return [(W, labels == 0, labels == 1) for W, labels in cases]


INTEGER_MEANS = Mistake(
    {"X.shape[1]))": "X.shape[1]), X.dtype)"},
    "`zeros_like` copies the type too. An array of integers drops the fraction of each mean.",
)
LAST_CENTROID_ONLY = Mistake(
    {"np.minimum(g2, ": "("},
    "Each pass of the loop forgot the earlier centroids. A gap is to the nearest of them all.",
)
PARENT_GRAPH_DEGREES = Mistake(
    {"W[:, A | B]": "W"},
    "The degrees still held the edges that the first cut severed. A piece is a graph of its own.",
)


EXERCISES = [
    Code(
        "bug A",
        solution=compute_cluster_means,
        cases=lambda: [
            (np.array([[1], [2], [8]]), np.array([0, 0, 1]), 2),
            (sample_uniform(9, 2) - 0.5, np.arange(9) % 3, 3),
            ((256 * sample_uniform(30, 3)).astype("uint8"), np.arange(30) * 7 % 11 % 5, 5),
        ],
        mistakes=[INTEGER_MEANS],
        initial_bug=INTEGER_MEANS,
        hints=["Try it on the pixels 1 and 2, as one cluster.", "Print `mu.dtype`."],
        why=INTEGER_MEANS.feedback,
    ),
    Code(
        "bug B",
        solution=compute_seeding_probabilities,
        cases=lambda: [
            (np.array([[0.0], [1], [3], [4]]), np.array([[0.0], [4]])),
            (sample_uniform(6, 2), sample_uniform(6, 2)[:1]),
            (50 * sample_uniform(20, 3), 50 * sample_uniform(20, 3)[4:9]),
        ],
        mistakes=[LAST_CENTROID_ONLY],
        initial_bug=LAST_CENTROID_ONLY,
        hints=[
            "What should the chance be for a point that is already a centroid?",
            "It is right for one centroid. Try two.",
        ],
        why=LAST_CENTROID_ONLY.feedback,
    ),
    Code(
        "bug C",
        solution=compute_subgraph_ncut,
        cases=make_subgraph_cases,
        mistakes=[PARENT_GRAPH_DEGREES],
        initial_bug=PARENT_GRAPH_DEGREES,
        hints=[
            "Compare it with your `ncut` on the piece's own weights, `W[A | B][:, A | B]`.",
            "Which edges should count towards a degree, once the piece has been cut off?",
        ],
        why=PARENT_GRAPH_DEGREES.feedback,
    ),
]
