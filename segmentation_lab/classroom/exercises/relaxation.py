"""Exercises on the Rayleigh quotient and the relaxed N-cut: lesson 04 and the appendix."""

import numpy as np

from ...arrays import Array
from ..grading.code import Code, Mistake
from ..grading.comparisons import parallel
from ..grading.exercise import Number, Question
from .cases import make_graphs, make_partitions


def build_indicator(W: Array, A: Array) -> Array:
    d = W.sum(axis=1)
    b = d[A].sum() / d[~A].sum()
    return np.where(A, 1, -b)


def compute_fiedler_vector(W: Array) -> Array:
    sqrt_d = np.sqrt(W.sum(axis=1))
    M = np.eye(len(W)) - W / np.outer(sqrt_d, sqrt_d)
    _, Z = np.linalg.eigh(M)
    return Z[:, 1] / sqrt_d


def find_lowest_direction(M: Array) -> Array:
    _, vectors = np.linalg.eigh(M)
    return vectors[:, 0]


EXERCISES = [
    Number(
        "energy",
        answer=3 * 1 + 3 * 1 + 1 * 4,
        mistakes={
            20: "Each edge was counted twice. Take each just once.",
            5: "That is half of it. Each edge counts once, in full.",
            8: "Square the differences.",
            6: "Multiply each squared difference by its edge's weight.",
        },
        hints=[
            "Do not multiply matrices. Add weight × difference² over the edges.",
            "Only the edges 0–1, 0–2 and 5–6 have different values at their ends.",
        ],
        why="The edges 0–1 and 0–2 give 3 × 1² each, and 5–6 gives 1 × 2².",
    ),
    Code(
        "indicator",
        solution=build_indicator,
        cases=make_partitions,
        same=parallel,
        mistakes=[
            Mistake({"-b": "-1 / b"}, "b is upside down: it is vol(A) / vol(B)."),
            Mistake(
                {"W.sum(axis=1)": "np.ones(len(W))"}, "b is a ratio of volumes, not of counts."
            ),
            Mistake({"-b": "-1"}, "Values of ±1 balance only when the volumes are equal."),
            Mistake({"-b": "b"}, "B's value must be negative, or nothing can cancel."),
        ],
        hints=["Which value on B makes $\\sum_i d_i y_i$ zero, if A's value is 1?"],
        why="Any multiple of this vector is right too, since the Rayleigh quotient ignores scale.",
    ),
    Code(
        "fiedler",
        solution=compute_fiedler_vector,
        replaces=["segmentation_lab.methods.eigen.eigenpairs"],
        cases=lambda: [(W,) for W in make_graphs()],
        same=parallel,
        mistakes=[
            Mistake(
                {"] / sqrt_d": "]"}, "That is z, not v. Divide by the square roots of the degrees."
            ),
            Mistake(
                {":, 1": ":, 0"},
                "That is the first eigenvector, the constant one, which divides nothing. Python "
                "counts from 0, so the second is column 1.",
            ),
            Mistake(
                {"1] / sqrt_d": "0]"},
                "That is the first eigenvector, and as z. Take column 1, as v.",
            ),
            Mistake(
                {"] / sqrt_d": "] * sqrt_d"}, "From z to v, divide by the roots of the degrees."
            ),
            Mistake({":, 1": ":, 2"}, "That is the third eigenvector. The second is column 1."),
            Mistake(
                {":, 1": ":, -1"},
                "That has the largest eigenvalue. `eigh` lists the smallest first.",
            ),
            Mistake({":, 1": "1"}, "The wrong axis: eigenvectors are columns, so it is `Z[:, 1]`."),
            Mistake(
                {"np.outer(sqrt_d, sqrt_d)": "sqrt_d[:, None] ** 2", "] / sqrt_d": "]"},
                "I − D⁻¹W is not symmetric, and `eigh` reads only half of it. Use M.",
            ),
            Mistake(
                {"eigh(M)": "eigh(np.diag(sqrt_d**2) - W)", "] / sqrt_d": "]"},
                "That solves (D − W)v = λv. The right-hand side needs D.",
            ),
        ],
        hints=[
            "Build $M = I - D^{-1/2} W D^{-1/2}$. That divides each $w_{ij}$ by $\\sqrt{d_i d_j}$.",
            "Take roots of the degrees, not of the matrix: `D**-0.5` would divide by its zeros "
            "too.",
            "`np.linalg.eigh(M)` gives the vectors z as columns, smallest eigenvalue first.",
        ],
        why="Either sign and any scale is right. `scipy.linalg.eigh(D - W, D)` does the same work.",
    ),
    Number(
        "doubled",
        answer=0.1555,
        mistakes={
            0.311: "The energy doubles. What happens to the degrees, below the line?",
            0.0778: "The degrees double. What happens to the energy, above the line?",
        },
        hints=["Look at what doubling does to each half of the quotient."],
        why="L and D both double, so the equation is the same. Like the N-cut, λ₂ depends only on "
        "how the weights compare with one another.",
    ),
    Question(
        "the bound",
        answer="b",
        mistakes={
            "a": "Only if the best vector happens to take just two values, which is rare.",
            "c": "Relaxing allows more vectors. Can a minimum over more things be higher?",
        },
        hints=["Every division's y is among the vectors that the minimum is taken over."],
        why="The relaxed minimum is a lower bound on every N-cut. It need not be reached.",
    ),
    Number(
        "quadratic form",
        answer=2 + 2 * (1 * 2 * -1) + 3 * 4,
        mistakes={
            12: "The off-diagonal entry appears twice, as $M_{01}$ and as $M_{10}$.",
        },
        hints=["Work out Mx first, then its dot product with x."],
        why="Mx = (0, 5), and (1, 2) · (0, 5) = 10.",
    ),
    Code(
        "lowest direction",
        solution=find_lowest_direction,
        cases=lambda: [(M,) for W in make_graphs()[1:] for M in (W, -W, W @ W + W)],
        same=parallel,
        mistakes=[
            Mistake({":, 0": "0"}, "The wrong axis: `eigh` returns eigenvectors as columns."),
            Mistake({":, 0": ":, -1"}, "That direction gives the highest value."),
        ],
        hints=["`np.linalg.eigh` sorts the eigenvalues upward."],
        why="The quotient is a weighted mean of the eigenvalues, so it is lowest with all the "
        "weight on the first.",
    ),
    Question(
        "range of the quotient",
        answer="c",
        mistakes={
            "a": "Scaling x changes the top and the bottom alike. It cannot bring the quotient to "
            "0.",
            "b": "Those are its values at the eigenvectors. What about a mixture of them?",
        },
        hints=["Write x as a mixture of the eigenvectors."],
        why="It is a weighted mean of 1, 4 and 9, and the weights can be anything.",
    ),
]
