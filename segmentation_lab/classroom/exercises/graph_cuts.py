"""Exercises on affinities and the N-cut value: lesson 03."""

import numpy as np

from ...arrays import Array
from ...methods.ncut import all_cuts
from ..grading.code import Code, Mistake
from ..grading.exercise import Counterexample, Number, Question
from .cases import make_partitions, sample_uniform
from .kmeans import LATE_CONVERSION_FEEDBACK, UINT8_OVERFLOW_FEEDBACK

INNER_EDGES_FEEDBACK = (
    "Inner edges were counted once. W(A, A) sums over ordered pairs, so an inner edge counts "
    "twice, once in each end's degree."
)
NODE_COUNT_FEEDBACK = (
    "You divided by numbers of nodes. N-cut divides by volumes, the sums of degrees."
)


def compute_affinity(F: Array, sigma: float) -> Array:
    F = F.astype(float)
    offsets = F[:, None, :] - F[None, :, :]
    squared_distances = (offsets**2).sum(axis=2)
    W = np.exp(-squared_distances / sigma**2)
    np.fill_diagonal(W, 0)
    return W


def compute_ncut(W: Array, A: Array) -> float:
    B = ~A
    cut = W[A][:, B].sum()
    vol_A = W[A].sum()
    vol_B = W[B].sum()
    return cut / vol_A + cut / vol_B


def explain_equal_cuts(weights: Array) -> str:
    """Return feedback unless N-cut and the minimum cut differ on the path with these `weights`."""
    if weights.min() <= 0 or weights.max() > 1e9 * weights.min():
        return "All three weights must be positive, and within a factor of 10⁹ of one another."
    upper = np.diag(weights / weights.max(), 1)
    masks, _ = all_cuts(upper + upper.T)
    edge = np.flatnonzero(np.diff(masks[0]))[0]
    if weights[edge] == weights.min():
        return f"N-cut severs the edge {edge}–{edge + 1}, and no edge is lighter: the two agree."
    return ""


EXERCISES = [
    Number(
        "n-cut by hand",
        answer=9 / 29 + 9 / 21,
        mistakes={
            9 / 19 + 9 / 15: INNER_EDGES_FEEDBACK,
            9 / 4 + 9 / 3: NODE_COUNT_FEEDBACK,
            9 / 29: "That is A's share only. Add B's.",
            9 / 21: "That is B's share only. Add A's.",
            9: "That is the cut. Now divide it by each side's volume.",
            9 / 20 + 9 / 12: "Each volume includes the cut edges as well as the inner ones.",
        },
        hints=[
            "Three edges cross: 2–4, 3–4 and 3–5.",
            "A volume is a sum of degrees, and the degrees are 6, 7, 7, 9, 10, 10 and 1.",
        ],
        why="The cut is 1 + 4 + 4 = 9. The volumes are 6 + 7 + 7 + 9 = 29 and 10 + 10 + 1 = 21. So "
        "the N-cut is 9/29 + 9/21.",
    ),
    Code(
        "affinity",
        solution=compute_affinity,
        replaces=[
            "segmentation_lab.methods.graphs.point_graph",
            "segmentation_lab.methods.graphs.feature_graph",
        ],
        cases=lambda: [
            (np.array([[0.0, 0], [1, 2]]), 2.0),
            (sample_uniform(4, 3) - 0.5, 0.5),
            (np.array([[10], [20], [138]], "uint8"), 50.0),
            (sample_uniform(3, 2)[[0, 1, 0, 2]], 0.8),
            (sample_uniform(8, 5) / 1000, 0.0004),
            (np.array([[0, 9, 250], [255, 0, 3], [7, 7, 7]], "uint8"), 200),
        ],
        mistakes=[
            Mistake(
                {"(W, 0)": "(W, 1)"}, "Nearly: no node is joined to itself, so the diagonal is 0."
            ),
            Mistake({"sigma**2": "(2 * sigma**2)"}, "That has 2σ² below the line. Ours has σ²."),
            Mistake({"sigma**2": "sigma"}, "σ must be squared too."),
            Mistake(
                {"-squared_distances": "-np.sqrt(squared_distances)"},
                "The distance must be squared.",
            ),
            Mistake(
                {"return W": "return W * (squared_distances > 0)"},
                "Two equal points have the weight 1.",
            ),
            Mistake({"F.astype(float)": "F"}, UINT8_OVERFLOW_FEEDBACK),
            Mistake(
                {"F.astype(float)": "F", "offsets**2": "offsets.astype(float)**2"},
                LATE_CONVERSION_FEEDBACK,
            ),
        ],
        hints=[
            "You need an (n, n) table of squared distances, as in the assignment step.",
            "`np.fill_diagonal(W, 0)` changes W in place, and returns nothing.",
        ],
        why="It is the assignment step's table of distances, with the points as their own "
        "centroids.",
    ),
    Code(
        "n-cut",
        solution=compute_ncut,
        replaces=["segmentation_lab.methods.ncut"],
        cases=make_partitions,
        mistakes=[
            Mistake(
                {"/ vol_A": "* 2 / (vol_A + cut)", "/ vol_B": "* 2 / (vol_B + cut)"},
                INNER_EDGES_FEEDBACK,
            ),
            Mistake({"W[A].sum": "A.sum", "W[B].sum": "B.sum"}, NODE_COUNT_FEEDBACK),
            Mistake({"cut = ": "cut = 2 * "}, "The cut was counted twice, from A to B and back."),
            Mistake({" + cut / vol_B": ""}, "That is A's share only. Add B's."),
            Mistake(
                {"W[A].sum": "W[A][:, A].sum", "W[B].sum": "W[B][:, B].sum"},
                "Each volume includes the cut edges: it is W(A, A) + W(A, B).",
            ),
        ],
        hints=[
            "`W[A]` keeps the rows of A. What is its sum?",
            "`W[A][:, ~A]` is the block of edges from A to B. `W[A, ~A]` is something else.",
        ],
        why="The rows of A sum to its volume, and the part of them in B's columns is the cut.",
    ),
    Counterexample(
        "disagree",
        answer=[3, 2, 1],
        flaw=explain_equal_cuts,
        hints=["The minimum cut takes the lightest edge. Put that at one end."],
        why="The minimum cut takes off node 3, for 1. That has an N-cut of 1/1 + 1/11 = 1.09, and "
        "the middle edge only 2/8 + 2/4 = 0.75.",
    ),
    Question(
        "size of W",
        answer="d",
        mistakes={
            "a": "That is the picture. W has a row for every pixel, and a column for every pixel.",
            "b": "That is the number of pixels. W has an entry for every pair of them.",
            "c": "The shape is right, but a pixel is joined only to those within the radius.",
        },
        hints=["What do the two indices of $w_{ij}$ stand for?"],
        why="There are 20,000 pixels, so W is 20,000 × 20,000. At radius 5 a row has at most 68 "
        "entries that are not zero: about 0.3 %.",
    ),
]
