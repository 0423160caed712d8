"""Exercises on the K-Means algorithm: lessons 00 and 01."""

import numpy as np

from ...arrays import Array
from ..grading.code import Code, Mistake
from ..grading.comparisons import has_same_rows
from ..grading.constraints import no_loop
from ..grading.exercise import Number, Question
from .cases import sample_uniform

UINT8_OVERFLOW_FEEDBACK = (
    "Right on floats, wrong on 8-bit pixels: uint8 arithmetic wraps around at 256, so 10 − 20 is "
    "246 and 16² is 0. Convert to float before subtracting."
)
LATE_CONVERSION_FEEDBACK = f"{UINT8_OVERFLOW_FEEDBACK} Afterwards is too late."


def assign_points(X: Array, mu: Array) -> Array:
    offsets = X.astype(float)[:, None, :] - mu[None, :, :]  # shape (n, k, f)
    squared_distances = (offsets**2).sum(axis=2)
    return squared_distances.argmin(axis=1)


def update_centroids(X: Array, c: Array, k: int, w: Array) -> Array:
    sums = np.array([w[c == j] @ X[c == j] for j in range(k)])
    total_weights = np.bincount(c, weights=w)
    return sums / total_weights[:, None]


def run_kmeans(X: Array, mu: Array) -> Array:
    X = X.astype(float)
    while True:
        offsets = X[:, None, :] - mu[None, :, :]
        c = (offsets**2).sum(axis=2).argmin(axis=1)
        new_mu = np.array([X[c == j].mean(axis=0) for j in range(len(mu))])
        if np.array_equal(new_mu, mu):
            return mu
        mu = new_mu


EXERCISES = [
    Number(
        "warm-up",
        answer=400 * 400,
        mistakes={
            400 * 400 * 3: "A pixel has three colour values, but only one label.",
            12: "That is how many different labels there are. Every pixel stores one.",
        },
        hints=["Every pixel has one label."],
        why="There is one label for each of the 400 × 400 pixels.",
    ),
    Number(
        "one round",
        answer=26,
        mistakes={
            38: "That is J after the assignment. Now move the centroids, and measure again.",
            8: "Those are plain distances. J adds their squares.",
            6.5: "J is a sum, not a mean.",
            21: "You assigned again after the update. Stop one half-step earlier.",
        },
        hints=["Is the point 2 nearer to 0 or to 3?", "The clusters are {0} and {2, 4, 9}."],
        why="The clusters are {0} and {2, 4, 9}, with means 0 and 5, so J = 0 + 9 + 1 + 16. "
        "The point 2 is now nearer to 0 than to 5, so the algorithm is not finished.",
    ),
    Code(
        "assign",
        solution=assign_points,
        replaces=["segmentation_lab.methods.kmeans.assign_labels", "sklearn", "scipy.cluster"],
        cases=lambda: [
            (np.array([[0.0, 0], [5, 1], [2, 4]]), np.array([[4.0, 0], [1, 1]])),
            (np.array([[1.0], [3], [5]]), np.array([[4.0], [2], [0]])),  # Ties.
            (sample_uniform(7, 2) - 0.5, sample_uniform(3, 2) - 0.5),
            (np.array([[10], [30], [130], [250]], "uint8"), np.array([[20], [138]], "uint8")),
            (sample_uniform(60, 3), sample_uniform(4, 3)),
            (sample_uniform(40, 5), sample_uniform(9, 5)),
            (sample_uniform(30, 2) / 1000, sample_uniform(5, 2) / 1000),
            (sample_uniform(3, 2), sample_uniform(1, 2)),
            (sample_uniform(1, 3), sample_uniform(4, 3)),
            (sample_uniform(300, 3)[::-1], sample_uniform(300, 3)),  # Labels overflow uint8.
            (
                (256 * sample_uniform(50, 3)).astype("uint8"),
                (256 * sample_uniform(4, 3)).astype("uint8"),
            ),
        ],
        demands=[
            no_loop(
                "the points or the centroids",
                lambda k: (sample_uniform(3 * k, 3), sample_uniform(k, 3)),
            )
        ],
        mistakes=[
            Mistake({".astype(float)": ""}, UINT8_OVERFLOW_FEEDBACK),
            Mistake(
                {".astype(float)": "", "offsets**2": "offsets.astype(float)**2"},
                LATE_CONVERSION_FEEDBACK,
            ),
            Mistake({"float": "int"}, "That rounds floats down. Convert to float, not to int."),
            Mistake({"float": "int", "mu[": "mu.astype(int)["}, "`int` rounds down. Use `float`."),
            Mistake({"argmin": "argmax"}, "That is the farthest centroid."),
            Mistake(
                {"offsets**2": "abs(offsets)"}, "You added absolute differences. J adds squares."
            ),
            Mistake(
                {"squared_distances.argmin": "len(mu) - 1 - squared_distances[:, ::-1].argmin"},
                "Nearly. In a tie, take the lowest j.",
            ),
            Mistake({"return": "return 1 +"}, "Labels start at 0, so that `mu[c]` works."),
            Mistake(
                {"axis=1": "axis=0"},
                "The wrong axis: you found the nearest point to each centroid. Each point needs "
                "its nearest centroid.",
            ),
            Mistake(
                {"axis=2": "axis=1"},
                "The wrong axis: you summed over the centroids. A squared distance sums over the "
                "coordinates.",
            ),
        ],
        hints=[
            "Make an (n, k) table of squared distances, and take `argmin` along each row.",
            "`X[:, None, :] - mu[None, :, :]` has shape (n, k, f): every point minus every "
            "centroid.",
        ],
        why="Broadcasting pairs every point with every centroid. The sum removes the coordinate "
        "axis, and `argmin` removes the centroid axis, which leaves one label per point.",
    ),
    Code(
        "update",
        solution=update_centroids,
        replaces=["segmentation_lab.methods.kmeans.update_centroids"],
        cases=lambda: [
            (np.array([[0.0, 2], [4, 6], [5, 1]]), np.array([1, 1, 0]), 2, np.array([3.0, 1, 2])),
            (np.array([[1], [2], [8]]), np.array([0, 0, 0]), 1, np.array([1, 2, 1])),
            (sample_uniform(9, 1), np.arange(9) % 3, 3, sample_uniform(9) / 10),
            (sample_uniform(30, 3) - 0.5, np.arange(30) * 7 % 11 % 5, 5, 0.5 + np.arange(30)),
        ],
        mistakes=[
            Mistake(
                {"    sums =": "    w = w**0; sums ="}, "That is the plain mean, with no weights."
            ),
            Mistake(
                {"return ": "return (", "[:, None]": "[:, None]).astype(X.dtype)"},
                "The means of whole numbers were rounded down. Keep the centroids in floats.",
            ),
            Mistake(
                {", weights=w": ""}, "Divide by the total weight, not by the number of points."
            ),
            Mistake(
                {" / total_weights[:, None]": ""},
                "That is the weighted sum. Divide by the total weight.",
            ),
            Mistake(
                {"sums / total_weights[:, None]": "sums.sum(axis=1) / total_weights"},
                "The wrong axis: the coordinates were added together too. Sum over the points "
                "only.",
            ),
        ],
        hints=[
            "A weight of 3 is like listing the point three times. What is the mean of that list?",
            "`X[c == j]` are the points of cluster j, and `w[c == j]` their weights.",
            "A vector of weights `@` a matrix of points is the weighted sum of the points.",
        ],
        why=r"It is the weighted mean, $\sum_i w_i x_i / \sum_i w_i$. The proof above goes through "
        r"word for word, since the middle term now holds $\sum_i w_i (x_i - \bar{x}) = 0$.",
    ),
    Code(
        "k-means",
        solution=run_kmeans,
        replaces=[
            "segmentation_lab.methods.kmeans.kmeans",
            "segmentation_lab.methods.kmeans.run_lloyd",
            "sklearn.cluster",
            "scipy.cluster",
        ],
        cases=lambda: [
            (np.array([[0.0], [2], [4], [9]]), np.array([[0.0], [3]])),
            (np.array([[9.0], [7], [5], [0]]), np.array([[9.0], [6]])),  # Centroids only decrease.
            (np.array([[-11.0], [-3], [-1], [0], [1], [3], [11]]), np.array([[-1.0], [0], [1]])),
            (sample_uniform(6, 2), sample_uniform(1, 2)),
            (sample_uniform(20, 2), sample_uniform(20, 2)[3:6]),
            (sample_uniform(90, 3) - 0.5, sample_uniform(90, 3)[-4:] - 0.5),
            (sample_uniform(60, 2) / 100, sample_uniform(60, 2)[:4] / 100),
            (sample_uniform(400, 1), np.sort(sample_uniform(400, 1), 0)[:5]),  # Many iterations.
        ],
        same=has_same_rows,
        mistakes=[
            Mistake(
                {"mu = new_mu": "return new_mu"},
                "That is one round only. Repeat until the centroids stop moving. (If you do loop: "
                "does your old copy of `mu` change along with the new one?)",
            ),
            Mistake(
                {
                    "np.array_equal(new_mu, mu)": "(new_mu - mu).max() < 1e-9",
                    "return mu": "return new_mu",
                },
                "That stops when no centroid has moved upward. A move down is a move too.",
            ),
            Mistake(
                {"mu = new_mu": "return mu"}, "Those are the starting centroids. Keep each update."
            ),
            Mistake({"return mu": "return c"}, "Those are the labels. Return the centroids."),
            Mistake(
                {"offsets**2": "abs(offsets)"}, "You added absolute differences. J adds squares."
            ),
        ],
        hints=[
            "Inside `while True:`, assign, then compute the new centroids under a new name.",
            "Return when `np.array_equal(new, mu)`. Otherwise set `mu = new`.",
        ],
        why="Exact equality is safe here: once the labels repeat, the same arithmetic gives the "
        "same means, to the last bit. Calling your own two steps makes it shorter still.",
    ),
    Question(
        "why it stops",
        answer="c",
        mistakes={
            "a": "Not enough: 1, 1/2, 1/4, … also falls and stays above zero, for ever.",
            "b": "It can stop well above the lowest J. The next lesson begins with an example.",
            "d": "Nothing forces that. A centroid can creep for many rounds and then speed up.",
        },
        hints=["Think of a sequence that falls for ever without going below zero."],
        why="After an update, J depends on the labels alone. While the centroids move it falls "
        "strictly, so no labelling can come twice, and there are only finitely many.",
    ),
]
