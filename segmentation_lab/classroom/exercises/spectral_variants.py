"""Exercises on kernel K-Means, the average cut and rounding by rotation: further lessons."""

import numpy as np

from ...arrays import Array
from ..grading.code import Code, Mistake
from ..grading.comparisons import parallel
from ..grading.exercise import Number, Question
from .cases import make_graphs, sample_uniform


def compute_kernel_cost(K: Array, w: Array, c: Array) -> float:
    cost = w @ np.diag(K)
    for j in np.unique(c):
        inside = w * (c == j)
        cost -= inside @ K @ inside / inside.sum()
    return cost


def compute_average_cut_vector(W: Array) -> Array:
    L = np.diag(W.sum(axis=1)) - W
    _, vectors = np.linalg.eigh(L)
    return vectors[:, 1]


def fit_rotation(X: Array, c: Array) -> Array:
    E = np.eye(X.shape[1])[c]
    U1, _, U2t = np.linalg.svd(X.T @ E)
    return U1 @ U2t


EXERCISES = [
    Code(
        "kernel cost",
        solution=compute_kernel_cost,
        cases=lambda: [
            (W @ W, W.sum(axis=1), np.arange(len(W)) % k)
            for k, W in enumerate(make_graphs(), start=1)
        ],
        mistakes=[
            Mistake({"    cost =": "    w = w**0; cost ="}, "The weights were not used."),
            Mistake({"w @ np.diag(K)": "0"}, "The first sum, over the diagonal of K, is missing."),
            Mistake({"w @ np.diag(K)": "np.trace(K)"}, "The diagonal of K needs its weights too."),
        ],
        hints=[
            "Set to zero the weights outside cluster j: `inside = w * (c == j)`.",
            "The double sum is then `inside @ K @ inside`.",
        ],
        why="Neither a point nor a centroid appears: inner products are enough.",
    ),
    Number(
        "from cost to n-cut",
        answer=3.246 - (7 - 2) + 2,
        mistakes={
            -1.754: "The constant has two parts, s(n − k) and −k.",
            4.246: "That used the opening figure's bracket. This graph has n = 7.",
            3: "That is the bracket. Now take it from J.",
            6.246: "The constant is s(n − k) − k = 3, and it is to be taken away.",
        },
        hints=["Here s = 1, n = 7 and k = 2."],
        why="The constant is 1 × (7 − 2) − 2 = 3, so the N-cut is 3.246 − 3.",
    ),
    Question(
        "one objective",
        answer="c",
        mistakes={
            "a": "They share an objective, not a search. Lloyd's steps stop at any local minimum.",
            "b": "The points are not the colours: they come from the graph, and have weights.",
        },
        hints=["Separate what is minimised from how it is minimised."],
        why="The two costs differ by a constant, so they rank divisions alike. The ways of "
        "searching differ, and so can the results.",
    ),
    Number(
        "average cut",
        answer=1 / 1 + 1 / 6,
        mistakes={
            1 / 1 + 1 / 49: "That is the N-cut. Divide by numbers of nodes, and not by volumes.",
            1 / 1 + 1 / 7: "The other side has six nodes.",
        },
        hints=["The cut is 1. How many nodes has each side?"],
        why="It is 1/1 + 1/6, exactly what the two triangles cost: 2/3 + 2/4. The average cut "
        "cannot choose between them, where N-cut prefers the triangles sixfold.",
    ),
    Code(
        "average cut vector",
        solution=compute_average_cut_vector,
        cases=lambda: [(W,) for W in make_graphs()],
        same=parallel,
        mistakes=[
            Mistake({":, 1": ":, 0"}, "That is the constant vector, which balance rules out."),
            Mistake(
                {
                    "eigh(L)": "eigh(L / np.outer(r := np.diag(L) ** 0.5, r))",
                    "1]": "1] / r",
                },
                "That is N-cut's vector. Here every node counts 1, so what takes the place of D?",
            ),
        ],
        hints=["In lesson 04 the volumes came from $y^T D y$. Which matrix counts nodes instead?"],
        why="With I for D, the quotient is $y^T L y / y^T y$, and a balanced y sums to 0. "
        "So the answer is the second eigenvector of L itself.",
    ),
    Number(
        "turn",
        answer=25,
        mistakes={
            -25: "The size is right. Clockwise lowers an angle, so give it as a positive number.",
            115: "With a reflection that fits as well. Give the plain turn, which is under 90°.",
            20: "That puts the first group on its axis, and leaves the second 10° off. Share the "
            "miss.",
            30: "That puts the second group on its axis, and leaves the first 10° off. Share the "
            "miss.",
        },
        hints=["The groups are 100° apart, and the axes 90°. The fit adds the misses' cosines."],
        why="The groups end at −5° and 95°. The cosine is flat near 0, so two misses of 5° cost "
        "less than one of 10°.",
    ),
    Code(
        "rotation",
        solution=fit_rotation,
        cases=lambda: [
            (np.array([[0.8, 0.6], [-0.6, 0.8]]), np.array([0, 1])),
            *(
                (sample_uniform(n, k) - 0.5, np.arange(n) % k)
                for n, k in ((5, 2), (10, 3), (13, 4))
            ),
        ],
        mistakes=[
            Mistake({"U1 @ U2t": "U1 @ U2t.T"}, "NumPy's third result is U₂ᵀ already."),
            Mistake({"X.T @ E": "E.T @ X"}, "That is Qᵀ, which turns the axes on to the rows."),
            Mistake(
                {"U1 @ U2t": "X.T @ E"}, "That is XᵀE, which stretches as well. Leave out its S."
            ),
        ],
        hints=["`np.eye(k)[c]` is E. `np.linalg.svd` returns U₁, the diagonal of S, and U₂ᵀ."],
        why="Finding the rotation that best lays one set of points on another is called the "
        "orthogonal Procrustes problem.",
    ),
]
