"""Exercises on the sparse, recursive N-Cut of an image: lesson 06.

These solutions call one another and `offsets`. Each function that is called keeps the name that
it has in the lesson, so that a worked solution runs when it is pasted there.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array as Sparse
from scipy.sparse.linalg import eigsh

import segmentation_lab as sl  # The lessons' alias, as worked solutions are displayed verbatim.

from ...arrays import Array
from .. import examples
from ..grading.code import Code, Mistake
from ..grading.comparisons import parallel, same_partition
from ..grading.constraints import no_loop, require_shift, stays_sparse
from ..grading.exercise import Number, Question
from .cases import make_graphs, sample_uniform

LARGE_NODE_COUNT = 900  # Enough nodes to distinguish a dense from a sparse matrix by peak memory.
# A path with two weak edges, whose smallest eigenvalues are as close to 0 as an image's.
THREE_CLUSTER_WEIGHTS = np.array([1, 1, 1, 1e-4, 1, 1, 1, 2e-4, 1, 1, 1])


def offsets(r: float) -> list[tuple[int, int]]:
    """Return the nonzero pixel offsets shorter than `r`, as defined in the lesson."""
    steps = range(-int(r), int(r) + 1)
    return [(down, right) for down in steps for right in steps if 0 < down**2 + right**2 < r**2]


def my_pairs(height: int, width: int, down: int, right: int) -> tuple[Array, Array]:
    row, column = np.indices((height, width))
    row_inside = (row + down >= 0) & (row + down < height)
    column_inside = (column + right >= 0) & (column + right < width)
    i = np.flatnonzero(row_inside & column_inside)
    return i, i + down * width + right


def build_graph(F: Array, sigma_I: float, sigma_X: float, r: float) -> Sparse:
    height, width, f = F.shape
    n = height * width
    colors = F.reshape(n, f)
    W = sparse.csr_array((n, n))
    for down, right in offsets(r):
        i, j = my_pairs(height, width, down, right)
        dF2 = ((colors[i] - colors[j]) ** 2).sum(axis=1)
        color_affinity = np.exp(-dF2 / sigma_I**2) + 0.001
        spatial_affinity = np.exp(-(down**2 + right**2) / sigma_X**2)
        W += sparse.csr_array((color_affinity * spatial_affinity, (i, j)), shape=(n, n))
    return W


def my_sparse_fiedler(W: Sparse) -> Array:
    D = sparse.diags_array(W.sum(axis=1))
    _, V = eigsh(D - W, k=2, M=D, sigma=-1e-6)
    return V[:, 1]


def my_ncuts(W: Sparse, order: Array) -> Array:
    W = W[order][:, order]
    d = W.sum(axis=1)
    weight_to_earlier = sparse.tril(W).sum(axis=1)
    cut = np.cumsum(d - 2 * weight_to_earlier)[:-1]
    vol_A = np.cumsum(d)[:-1]
    vol_B = d.sum() - vol_A
    return cut / vol_A + cut / vol_B


def my_segments(W: Sparse, limit: float) -> Array:
    labels = np.zeros(W.shape[0], int)
    if len(labels) < 3:
        return labels
    v = my_sparse_fiedler(W)
    order = np.argsort(v)
    ncuts = my_ncuts(W, order)
    if ncuts.min() > limit or sl.smoothness(v) > 0.06:
        return labels
    m = ncuts.argmin() + 1
    A, B = order[:m], order[m:]
    labels[A] = my_segments(W[A][:, A], limit)
    labels[B] = my_segments(W[B][:, B], limit) + labels.max() + 1
    return labels


def has_same_pairs(a: Array, b: Array) -> bool:
    """Compare index pairs in any order. `a` must have an integer dtype."""
    return sorted(a.T.tolist()) == sorted(b.T.tolist()) and (a.dtype.kind in "iu" or not a.size)


def make_path_graph(weights: Array) -> Sparse:
    """Return the weight matrix of a path with these edge weights."""
    return sparse.diags_array([weights, weights], offsets=[1, -1], format="csr")


def make_bottleneck_graph(length: int) -> Sparse:
    """Return a path with `length` weak edges. More of them give a smoother Fiedler vector."""
    weights = np.r_[np.ones(80), np.full(length, 0.01), np.ones(60)]
    return make_path_graph(weights + sample_uniform(len(weights)) / 500)


def make_recursion_cases() -> list[tuple[Sparse, float]]:
    """Return pairs (W, limit) that exercise each stopping rule."""
    W = Sparse(examples.small_graph())
    periodic_weights = np.where(
        np.arange(1, 40) % 5, 1 + sample_uniform(39), 0.01 + sample_uniform(39)[::-1] / 10
    )
    return [
        (W, 0.2),  # One cut.
        (W, 0.1),  # No cut.
        (make_path_graph(np.array([1.5, 1, 1.5])), 0.5),  # The N-cut equals the limit.
        (make_path_graph(np.array([5, 0.1, 4, 2, 0.3, 6, 3, 7])), 1.5),  # 2-node subgraphs.
        (make_path_graph(periodic_weights), 0.04),  # Deep recursion.
        (make_path_graph(np.ones(99)), 0.04),
        (make_bottleneck_graph(34), 0.001),  # Smoothness just below 0.06.
        (make_bottleneck_graph(64), 0.001),  # Smoothness just above 0.06.
    ]


EXERCISES = [
    Code(
        "pairs",
        solution=my_pairs,
        cases=lambda: [
            (2, 3, 0, 1),
            (2, 3, 1, 0),
            (3, 2, -1, 1),
            (3, 4, 1, -2),
            (5, 4, -2, -1),
            (4, 6, 2, 3),
            (2, 3, 3, 0),  # No pixel has a neighbour at this offset.
            (3, 2, 0, -3),
        ],
        same=has_same_pairs,
        demands=[no_loop("the pixels", lambda side: (side, side, 1, 1))],
        mistakes=[
            Mistake(
                {"column_inside)": "((row + down) * width + column + right < row.size))"},
                "A step off the side comes back in on the next row. Test the column as well.",
            ),
            Mistake(
                {
                    "row_inside & column_inside": "(j >= 0) & (j < row.size)",
                    "    i =": "    j = (row + down) * width + column + right; i =",
                },
                "It is not enough that j is some pixel: a step off the side lands on another row.",
            ),
            Mistake(
                {"down * width": "down * height"}, "One row down is `width` pixels further on."
            ),
            Mistake(
                {"(row + down >= 0) & ": "", "(column + right >= 0) & ": ""},
                "`down` and `right` can be negative. Stay inside at the top and at the left too.",
            ),
        ],
        hints=[
            "Make a mask of the pixels whose neighbour is inside the picture. `np.indices` gives "
            "every pixel's row and column.",
            "`np.flatnonzero(mask)` numbers them row by row, which is i. Then j is i plus a "
            "constant.",
        ],
        why="All the pairs of one offset lie on one diagonal of W, since j − i is the same for "
        "each.",
    ),
    Code(
        "sparse graph",
        solution=build_graph,
        replaces=[
            "segmentation_lab.methods.graphs.pixel_graph",
            "segmentation_lab.methods.graphs.feature_graph",
        ],
        cases=lambda: [
            (np.array([[[0.0], [0.5]]]), 0.5, 2.0, 1.5),
            (np.array([[[0.0], [0], [1]]]), 0.1, 3.0, 2),
            (sample_uniform(3, 4, 3) - 0.5, 0.6, 4.0, 3),
            (sample_uniform(6, 5, 2), 0.3, 1.5, 4.5),
        ],
        demands=[
            no_loop("the pixels", lambda side: (sample_uniform(side, side, 3), 0.5, 2.0, 2)),
            stays_sparse(
                LARGE_NODE_COUNT,
                lambda: (sample_uniform(30, LARGE_NODE_COUNT // 30, 3), 0.5, 2.0, 2),
            ),
        ],
        mistakes=[
            Mistake({" + 0.001": ""}, "The floor is missing. Add 0.001 to the colour factor."),
            Mistake(
                {" + 0.001": "", "* spatial_affinity": "* spatial_affinity + 0.001"},
                "The floor belongs to the colour factor, inside the product.",
            ),
            Mistake(
                {" * spatial_affinity": ""},
                "The factor for distance is missing.",
            ),
            Mistake({"sigma_I**2": "sigma_I", "sigma_X**2": "sigma_X"}, "Square both sigmas."),
            Mistake({"W += ": "W = "}, "Only the last offset is left. Add each one's edges to W."),
            Mistake(
                {"return W": "return W + W.T"},
                "The offsets go both ways, so W is symmetric already.",
            ),
        ],
        hints=[
            "Begin with an empty `W = sparse.csr_array((n, n))`, and add one offset's edges at a "
            "time.",
            "With `colours = F.reshape(n, f)`, one offset's colour differences are "
            "`colours[i] - colours[j]`. Its distance factor is a single number.",
        ],
        why="The loop runs once for each offset, and NumPy does all the pixels at once inside it.",
    ),
    Code(
        "sparse fiedler",
        solution=my_sparse_fiedler,
        replaces=["segmentation_lab.methods.eigen.eigenpairs"],
        cases=lambda: (
            [(Sparse(W),) for W in make_graphs()]
            + [
                (make_path_graph(0.01 + sample_uniform(60)),),
                (make_path_graph(THREE_CLUSTER_WEIGHTS),),
            ]
        ),
        same=parallel,
        demands=[
            require_shift(lambda: (make_path_graph(THREE_CLUSTER_WEIGHTS),)),
            stays_sparse(
                LARGE_NODE_COUNT,
                lambda: (build_graph(sample_uniform(20, LARGE_NODE_COUNT // 20, 1), 0.5, 2.0, 2),),
            ),
        ],
        mistakes=[
            Mistake({":, 1": ":, 0"}, "That is the constant vector. The second is column 1."),
            Mistake({"-1e-6": "1e-4"}, "λ₂ can be far below that shift. Keep the shift below 0."),
            Mistake(
                {"-1e-6": "0.01"}, "That finds the eigenvalues near your shift, not the lowest."
            ),
            Mistake(
                {" M=D,": ""}, "That solves (D − W)v = λv. Give D as the right-hand matrix, `M`."
            ),
            Mistake(
                {", sigma=-1e-6": "", ":, 1": ":, -1"},
                "That has the largest eigenvalue, which is what `eigsh` finds with no `sigma`.",
            ),
            Mistake(
                {"V[:, 1]": "V[:, 1] / np.sqrt(D.diagonal())"},
                "Given `M=D`, `eigsh` returns v itself. There is no z to convert.",
            ),
        ],
        hints=[
            "`sparse.diags_array(d)` is a sparse D, and then `D - W` is sparse too.",
            "Ask for `k=2` solutions, with `M=D` and `sigma=-1e-6`. The vectors are the columns.",
        ],
        why="The shift is just below 0, and not 0 itself, because D − W has no inverse.",
    ),
    Code(
        "running cuts",
        solution=my_ncuts,
        replaces=["segmentation_lab.methods.ncut.sweep"],
        cases=lambda: (
            [(Sparse(W), np.roll(np.arange(len(W)), 1)) for W in make_graphs()[:2]]
            + [(Sparse(W), sample_uniform(len(W)).argsort()) for W in make_graphs()[2:]]
        ),
        demands=[
            no_loop("the nodes", lambda n: (make_path_graph(np.ones(n - 1)), np.arange(n))),
            stays_sparse(
                LARGE_NODE_COUNT,
                lambda: (
                    make_path_graph(np.ones(LARGE_NODE_COUNT - 1)),
                    np.arange(LARGE_NODE_COUNT),
                ),
            ),
        ],
        mistakes=[
            Mistake({"W[order][:, order]": "W"}, "`order` was not used."),
            Mistake({"[:, order]": ""}, "Put the columns in the new order, as well as the rows."),
            Mistake(
                {"2 * weight_to_earlier": "weight_to_earlier"},
                "The edges to earlier nodes do not merely stay out of the cut: they leave it.",
            ),
            Mistake(
                {"tril": "triu"}, "The earlier nodes are left of the diagonal, which is `tril`."
            ),
            Mistake({" + cut / vol_B": ""}, "That is A's share only. Add B's."),
        ],
        hints=[
            "Renumber first, with `W[order][:, order]`. Then the nodes move in the order 0, 1, 2, "
            "…",
            "A node's weight to earlier nodes is its row's sum in `sparse.tril(W)`. Take "
            "`np.cumsum` of the changes, and drop the last entry, where B is empty.",
        ],
        why="Each edge is looked at a few times in all, and not once for every threshold.",
    ),
    Code(
        "recursion",
        solution=my_segments,
        replaces=["segmentation_lab.methods.recursive.recursive_cut"],
        cases=make_recursion_cases,
        same=same_partition,
        mistakes=[
            Mistake(
                {" + labels.max() + 1": ""},
                "Both sides number their segments from 0. Raise B's labels above all of A's.",
            ),
            Mistake(
                {"my_segments(W[A][:, A], limit)": "0", "my_segments(W[B][:, B], limit)": "0"},
                "That is one cut only. Call the function itself on each side.",
            ),
            Mistake({" or sl.smoothness(v) > 0.06": ""}, "The stability rule is missing."),
        ],
        hints=[
            "First write the three ways to stop: each returns all zeros. Then split `order` in "
            "two. Entry 0 of the N-cuts is for one node in A.",
            "`labels[A] = my_segments(W[A][:, A], limit)` labels one side. Do the same for B, and "
            "add `labels.max() + 1`: adding 1 is not enough if A has been cut again.",
            "If A and B are arrays of node numbers, `~A` is not B. Take both from `order`.",
        ],
        why="`W[A][:, A]` drops the severed edges, so each call works out its own degrees.",
    ),
    Number(
        "second cut",
        answer=9 / 17 + 9 / 11,
        mistakes={
            270
            / 209: "You used the degrees of the whole graph. The piece no longer has the bridges.",
            207 / 130: "Inner edges were counted once. Each counts twice in a volume.",
        },
        hints=[
            "Redraw nodes 3 to 6 alone, and work out their degrees again.",
            "The degrees are now 8, 9, 10 and 1.",
        ],
        why="The edges 3–5 and 4–5 are cut, 4 + 5 = 9. The volumes are 8 + 9 = 17 and 10 + 1 = 11.",
    ),
    Question(
        "stability",
        answer="a",
        mistakes={
            "b": "A step has few entries between its levels, so its smallest bin is nearly empty.",
            "c": "The N-cut limit is a separate rule. This one looks only at the vector's "
            "histogram.",
        },
        hints=["Sketch the histogram of a ramp, and of a step."],
        why="A ramp fills every bin. No threshold on it is much better than its neighbours, so a "
        "little noise could move the cut a long way.",
    ),
]
