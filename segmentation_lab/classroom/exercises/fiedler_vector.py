"""Exercises on partitioning a graph by its Fiedler vector: lesson 05."""

from itertools import permutations

import numpy as np

import segmentation_lab as sl  # The lessons' alias, as worked solutions are displayed verbatim.

from ...arrays import Array
from .. import examples
from ..grading.code import Code, Mistake
from ..grading.comparisons import same_partition
from ..grading.exercise import Number, Question
from .cases import make_graphs, sample_uniform
from .relaxation import compute_fiedler_vector


def sweep_thresholds(W: Array, y: Array) -> Array:
    thresholds = np.unique(y)[:-1]
    masks = [y > t for t in thresholds]
    ncuts = [sl.ncut_value(W, A) for A in masks]
    return masks[np.argmin(ncuts)]


def make_sweep_cases() -> list[tuple[Array, Array]]:
    """Return pairs (W, y) that cover ties, close entries and an optimum at either end of y."""
    cases = []
    for W in make_graphs():
        y = compute_fiedler_vector(W)
        ramp = np.arange(len(W)) - 1.5
        cases += [(W, y), (W, ramp), (W, 20.0 ** y.argsort().argsort()), (W, ramp // 2)]
    y = np.array([1.0, 3, 5, 2, 6, 4, 0])  # Interleaves the small graph's two triangles.
    return cases + [(examples.small_graph(), vector) for vector in (y, -y, y / 1e9)]


def partition_points(F: Array, sigma: float) -> Array:
    offsets = F[:, None, :] - F[None, :, :]
    W = np.exp(-(offsets**2).sum(axis=2) / sigma**2)
    np.fill_diagonal(W, 0)
    d = W.sum(axis=1)
    M = np.eye(len(W)) - W / np.sqrt(np.outer(d, d))
    _, Z = np.linalg.eigh(M)
    y = Z[:, 1] / np.sqrt(d)
    masks = [y > t for t in np.unique(y)[:-1]]
    cuts = np.array([W[A][:, ~A].sum() for A in masks])
    vol_A = np.array([d[A].sum() for A in masks])
    ncuts = cuts / vol_A + cuts / (d.sum() - vol_A)
    return masks[ncuts.argmin()]


def make_point_cases() -> list[tuple[Array, float]]:
    """Return pairs (F, sigma) that cover duplicate points, an outlier and several scales."""
    return [
        (np.array([[0.0], [0], [1], [3], [4]]), 1.5),
        *((np.array(order)[:, None], 3.0) for order in permutations([0.0, 1, 4])),
        *(
            (scale * np.random.default_rng(seed).normal(size=(30, 2 + seed // 9)), scale)
            for seed, scale in enumerate([1.0, 0.3, 4.0] * 4)
        ),
        *((sample_uniform(20, 2), sigma) for sigma in (0.15, 0.4, 3.0)),
    ]


THRESHOLD_AT_ZERO = Mistake(
    {"np.unique(y)[:-1]": "[0]"}, "That splits at zero. Try every threshold, and keep the best."
)


EXERCISES = [
    Code(
        "sweep",
        solution=sweep_thresholds,
        replaces=["segmentation_lab.methods.ncut.sweep"],
        cases=make_sweep_cases,
        same=same_partition,
        mistakes=[
            THRESHOLD_AT_ZERO,
            Mistake(
                {"sl.ncut_value(W, A)": "W[A][:, ~A].sum()"},
                "That is the lowest cut. Compare N-cuts.",
            ),
            Mistake(
                {"[:-1]": ""}, "One side is empty. Leave out the highest entry as a threshold."
            ),
            Mistake({"unique": "sort"}, "When the top entries are tied, no node is above them."),
            Mistake({"argmin": "argmax"}, "That is the highest N-cut."),
            Mistake({"[:-1]": "[1:-2]"}, "Try the end thresholds too: one node alone can be best."),
            Mistake(
                {"np.unique(y)": "np.linspace(y.min(), y.max(), 100)"},
                "Evenly spaced thresholds miss entries that lie close together. Use the entries.",
            ),
        ],
        hints=[
            "Only the entries of y need trying as thresholds: between them, nothing changes.",
            "`y > y.max()` is all False. Leave that one out, with `np.unique(y)[:-1]`.",
        ],
        why="This recomputes each N-cut from nothing. Lesson 06 gets each from the one before.",
    ),
    Code(
        "whole n-cut",
        solution=partition_points,
        replaces=[
            "segmentation_lab.methods.recursive.recursive_cut",
            "segmentation_lab.methods.kway.kway_cut",
        ],
        cases=make_point_cases,
        same=same_partition,
        mistakes=[
            THRESHOLD_AT_ZERO,
            Mistake(
                {"1] / np.sqrt(d)": "1]"}, "You swept z, not v. Divide by the roots of the degrees."
            ),
            Mistake(
                {"Z[:, 1] / np.sqrt(d)": "Z[:, 0]"}, "You swept column 0 of Z. Take column 1, as v."
            ),
            Mistake(
                {"ncuts.argmin": "cuts.argmin"}, "The sweep kept the lowest cut. Compare N-cuts."
            ),
            Mistake({"[:-1]": "[1:-2]"}, "Try the end thresholds too: one node alone can be best."),
            Mistake(
                {"(W, 0)": "(W, 1)"}, "W has ones on its diagonal. No node is joined to itself."
            ),
            Mistake({"sigma**2": "(2 * sigma**2)"}, "W has 2σ² below the line. Ours has σ²."),
            Mistake({"sigma**2": "sigma"}, "In W, σ must be squared too."),
            Mistake(
                {"eigh(M)": "eigh(np.diag(d) - W)", "1] / np.sqrt(d)": "1]"},
                "You swept an eigenvector of D − W. The right-hand side needs D.",
            ),
            Mistake({" / sigma**2": ""}, "`sigma` was not used."),
        ],
        hints=[
            "There are three stages: W, then the Fiedler vector, then the sweep.",
            "They are your `affinity` of lesson 03, your `fiedler` of lesson 04, and your sweep.",
        ],
        why="That is all of Shi and Malik's two-way cut. The next lesson makes it fit a "
        "photograph.",
    ),
    Number(
        "walk",
        answer=2 / 30,
        mistakes={
            2 / 20: "That is the chance of leaving A. This walker is in B.",
            2 / 20 + 2 / 30: "That is the N-cut, the sum of both chances.",
            2 / 50: "That is the chance of being in B and leaving. We know that it is in B.",
            19 / 360: "The walker is not equally likely to be at each node: weigh them by degree.",
        },
        hints=["Of all the edge ends in B, by weight, what share leads to A?"],
        why="It is cut / vol(B) = 2/30.",
    ),
    Question(
        "collapse",
        answer="b",
        mistakes={
            "a": "That would loosen the speck further still.",
            "c": "v and −v give the same division.",
            "d": "The solver is right: for this graph, the speck is the best cut.",
        },
        hints=["How strongly is the speck tied to the pixels around it?"],
        why="The speck's ties to its surroundings have all but vanished, so cutting it off is "
        "nearly free. A larger σ gives those ties some weight again.",
    ),
]
