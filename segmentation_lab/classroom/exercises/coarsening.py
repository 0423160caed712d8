"""Exercises on graph coarsening: the further lesson on the two-level solver."""

import numpy as np

from ...arrays import Array
from ..grading.code import Code, Mistake
from ..grading.exercise import Number, Question
from .cases import make_graphs


def contract_graph(W: Array, groups: Array) -> Array:
    k = groups.max() + 1
    E = np.eye(k)[groups]  # E[i, g] = 1 if node i is in group g
    return E.T @ W @ E


EXERCISES = [
    Number(
        "memory",
        answer=12e6 * 68 * 12 / 1e9,
        mistakes={
            12e6
            * 68
            * 8
            / 1e9: "Each weight takes 12 bytes: 8 for its value and 4 for its column.",
            0.816: "That is the number of weights, in thousands of millions. Each takes 12 bytes.",
        },
        hints=["There is one row of W for each pixel."],
        why="12 million rows × 68 weights × 12 bytes is 9.8 GB, before any solving begins.",
    ),
    Code(
        "contract",
        solution=contract_graph,
        replaces=["segmentation_lab.methods.graphs.Graph.contract"],
        cases=lambda: [
            (W, np.arange(len(W))[::-1] % k) for k, W in enumerate(make_graphs(), start=1)
        ],
        mistakes=[
            Mistake(
                {"@ E": "@ E * (1 - np.eye(k))"},
                "The inner edges were dropped. Keep them, as self-loops, or the volumes change.",
            ),
            Mistake(
                {"@ E": "@ E * (1 - np.eye(k) / 2)"},
                "Inner edges were counted once. A self-loop holds W(A, A), which counts each "
                "twice.",
            ),
            Mistake(
                {"np.eye(k)": "np.diag(1 / np.bincount(groups))"},
                "Those are mean weights. Cuts and volumes are sums.",
            ),
        ],
        hints=["Entry (g, h) of the result is W(group g, group h).", "`np.eye(k)[groups]` is E."],
        why="$E^T$ adds up each group's rows, and $E$ adds up each group's columns.",
    ),
    Question(
        "coarse eigenvalue",
        answer="a",
        mistakes={
            "b": "The coarse graph allows fewer vectors. Can a minimum over fewer things be lower?",
            "c": "Only if the Fiedler vector is exactly level on every group.",
        },
        hints=["A vector on the groups is a vector on the nodes that is level on each group."],
        why="It is the minimum of the same quotient over a smaller set of vectors.",
    ),
]
