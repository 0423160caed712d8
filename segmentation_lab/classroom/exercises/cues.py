"""Exercises on texture and learned features as affinity cues: further lessons."""

import numpy as np

from ...arrays import Array
from ..grading.code import Code, Mistake
from ..grading.constraints import limit_memory
from ..grading.exercise import Number
from .cases import sample_uniform


def compute_hellinger_distance(a: Array, b: Array) -> float:
    p = a / a.sum()
    q = b / b.sum()
    return 1 - np.sqrt(p * q).sum()


def compute_feature_weights(F: Array) -> Array:
    n = len(F)
    squared_norms = (F**2).sum(axis=1)
    dF2 = squared_norms[:, None] + squared_norms - 2 * F @ F.T
    mean = dF2.sum() / (n * (n - 1))
    W = np.exp(-dF2 / (mean / 2))
    np.fill_diagonal(W, 0)
    return W


def compute_attention(Q: Array, K: Array, V: Array) -> Array:
    scores = Q @ K.T / np.sqrt(Q.shape[1])
    scores = scores - scores.max(axis=1, keepdims=True)
    W = np.exp(scores)
    P = W / W.sum(axis=1, keepdims=True)
    return P @ V


EXERCISES = [
    Code(
        "hellinger",
        solution=compute_hellinger_distance,
        cases=lambda: [
            (np.array([1, 0]), np.array([1, 1])),
            (np.array([2, 0, 0]), np.array([0, 3, 1])),
            (np.array([1, 2, 5]), np.array([2, 4, 10])),
            (sample_uniform(12), 9 * sample_uniform(12)[::-1]),
        ],
        mistakes=[
            Mistake(
                {" / a.sum()": "", " / b.sum()": ""}, "Those are counts. Make them shares first."
            ),
            Mistake({"np.sqrt": ""}, "Take the square root of each product."),
            Mistake({"1 - ": ""}, "That is how alike they are. Take it from 1."),
        ],
        hints=["A patch twice as large, of the same texture, must be at distance 0."],
        why="The roots of the shares make a vector of length 1, so this is 1 minus a cosine.",
    ),
    Number(
        "zebra",
        answer=0.08 / (0.2 * 0.2),
        mistakes={
            0.5: "That is upside down. Put the chance of the pair above the line.",
            0.4: "Divide by the shares of both textons.",
            0.2: "Below the line, the two shares are multiplied and not added.",
            1: "That is its logarithm, in bits. Give the ratio itself.",
        },
        hints=["If the pixels were shuffled, what share of pairs would be black and then white?"],
        why="By chance it would be 0.2 × 0.2 = 0.04. They meet twice as often, so an edge between "
        "black and white is weak evidence of a boundary in this picture.",
    ),
    Code(
        "feature weights",
        solution=compute_feature_weights,
        replaces=["segmentation_lab.methods.graphs.feature_graph"],
        cases=lambda: [
            (np.array([[0.0], [1], [3]]),),
            (sample_uniform(4, 2) - 0.5,),
            (9 * sample_uniform(9, 20),),
        ],
        demands=[
            limit_memory(
                4_000_000,
                lambda: (sample_uniform(100, 384),),
                "Do not make the (n, n, f) table of differences.",
            )
        ],
        mistakes=[
            Mistake(
                {"n * (n - 1)": "n * n"}, "Leave the diagonal out of the mean: no node is a pair."
            ),
            Mistake({"(mean / 2)": "mean"}, "σ² is half of that mean."),
            Mistake(
                {"(W, 0)": "(W, 1)"}, "Nearly: no node is joined to itself, so the diagonal is 0."
            ),
        ],
        hints=[
            "Multiply out $\\lVert F_i - F_j \\rVert^2$. All the dot products together are `F @ "
            "F.T`.",
            "There are n(n − 1) ordered pairs of different nodes.",
        ],
        why="One matrix product does the work of the whole table, and needs no more room than W.",
    ),
    Code(
        "attention",
        solution=compute_attention,
        replaces=["segmentation_lab.segment.learned.network.attention"],
        cases=lambda: [
            (np.array([[0.0], [1]]), np.array([[0.0], [2]]), np.array([[1.0], [5]])),
            (sample_uniform(3, 4), 3 * sample_uniform(4, 3).T - 1, sample_uniform(3, 2)),
            # Scores that overflow np.exp.
            (
                sample_uniform(6, 2),
                2000 + sample_uniform(2, 6).T,
                sample_uniform(6, 5),
            ),
            (sample_uniform(5, 3), 9000 * sample_uniform(3, 5).T, sample_uniform(5, 1)),
        ],
        mistakes=[
            Mistake({" / np.sqrt(Q.shape[1])": ""}, "Divide the scores by √f."),
            Mistake(
                {"W.sum(axis=1": "W.sum(axis=0"}, "A walker's chances add up to 1 along a row."
            ),
            Mistake(
                {"W = np.exp(scores)": "W = np.exp(scores) * (1 - np.eye(len(Q)))"},
                "Here a patch is joined to itself too. Keep the diagonal.",
            ),
            Mistake(
                {" - scores.max(axis=1, keepdims=True)": ""},
                "Right on small scores, but `np.exp` overflows on large ones. What could you take "
                "from every score in a row, without changing its chances?",
            ),
            Mistake({"Q @ K.T": "K @ Q.T"}, "Row i holds patch i's query against every key."),
        ],
        hints=[
            "Build W, divide each row by its sum, and multiply by V.",
            "`np.exp(1000)` overflows. Take each row's highest score from that row first: it "
            "cancels.",
        ],
        why="Taking exponentials, and then dividing each row by its sum, is known as the softmax.",
    ),
]
