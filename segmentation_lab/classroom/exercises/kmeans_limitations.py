"""Exercises on local minima, initialisation and features in K-Means: lesson 02."""

import numpy as np
from scipy.spatial.distance import pdist

from ...arrays import Array
from ...methods.kmeans import assign_labels, kmeans
from ..grading.code import Code, Mistake
from ..grading.comparisons import close
from ..grading.exercise import Counterexample, Number, Question
from .cases import sample_uniform


def explain_no_local_minimum(start: Array) -> str:
    """Return feedback unless K-Means converges from `start` to a poor local minimum."""
    points = np.array([[0.0], [1], [10], [11], [20], [21]])
    centroids = start[:, None]
    if np.abs(start).max() > 1e6 or len(set(assign_labels(points, centroids))) < 3:
        return "One of those centroids gets no point at all. Each must begin with at least one."
    if kmeans(points, 3, start=centroids).objective < 2:
        return "From there it finds the three pairs, with J = 1.5."
    return ""


def build_features(image: Array, alpha: float) -> Array:
    height, width, _ = image.shape
    rows, columns = np.indices((height, width))
    positions = np.column_stack([rows.ravel(), columns.ravel()]) / max(height, width)
    return np.column_stack([image.reshape(-1, 3), alpha * positions])


EXERCISES = [
    Counterexample(
        "trap",
        answer=[0, 1, 15],
        flaw=explain_no_local_minimum,
        hints=[
            "Waste two centroids on one pair.",
            "Then the third must serve the other four points.",
        ],
        why="Two centroids share the first pair, and the third settles at 15.5. Every point is "
        "with its nearest centroid, so nothing moves again, and J is 101.",
    ),
    Number(
        "odds",
        answer=16 / 26,
        mistakes={
            1: "k-means++ does not always take the farthest point. It only favours it.",
            0.5: "You used distances. The odds go by their squares.",
            1 / 3: "That is a random start, with equal odds.",
        },
        hints=["List each point's squared distance from 0.", "They are 0, 1, 9 and 16."],
        why="The squared distances are 0, 1, 9 and 16, so the chance is 16/26.",
    ),
    Code(
        "position",
        solution=build_features,
        replaces=["segmentation_lab.images.features"],
        cases=lambda: [
            (sample_uniform(1, 2, 3), 1.0),
            (sample_uniform(2, 3, 3), 0.5),
            (sample_uniform(5, 4, 3), 2.0),
        ],
        # K-Means depends only on distances, so column order and origin are arbitrary.
        same=lambda a, b: close(pdist(a), pdist(b)),
        mistakes=[
            Mistake({"alpha * ": ""}, "`alpha` was not used."),
            Mistake(
                {"alpha * ": "alpha**2 * "}, "Multiply by α itself. The distance will square it."
            ),
            Mistake({"max(height, width)": "width"}, "The longer side is not always the width."),
            Mistake(
                {"rows.ravel(), columns.ravel()": "rows.T.ravel(), columns.T.ravel()"},
                "The positions go column by column, but the colours go row by row.",
            ),
            Mistake(
                {" / max(height, width)": ""},
                "Position is still in pixels, and would swamp the colour. Divide by the longer "
                "side.",
            ),
            Mistake(
                {"max(height, width)": "[height, width]"},
                "That stretches the picture. Divide rows and columns by the same, longer side.",
            ),
        ],
        hints=[
            "`np.indices((height, width))` gives every pixel's row and column.",
            "Flatten both with `ravel`, scale them, and join them on with `np.column_stack`.",
        ],
        why="`reshape` and `ravel` both go row by row, so each colour meets its own position.",
    ),
    Question(
        "choosing k",
        answer="b",
        mistakes={
            "a": "The best J falls with every extra centroid, even on pure noise.",
            "c": "It may have been, but J falls from 8 to 9 even when both runs are perfect.",
        },
        hints=["What is J when every point has a centroid of its own?"],
        why="Another centroid can always be placed on some point, and lower J. So a lower J at a "
        "larger k is no evidence of more groups.",
    ),
    Question(
        "rings",
        answer="c",
        mistakes={
            "a": "Restarts look for a lower J. Is the J of the true rings lower, or higher?",
            "b": "Two cells always meet along a straight line. Can a line part the rings?",
            "d": "It has already stopped. More rounds change nothing.",
        },
        hints=["Is the trouble in the search, or in what is being searched for?"],
        why="Along the new feature the rings are two tight groups. When the objective prefers the "
        "wrong answer, change the features or the objective, not the search.",
    ),
]
