"""Exercises on scoring and using a segmentation: lessons 08 and 09."""

import numpy as np

from ...arrays import Array
from ..grading.code import Code, Mistake
from ..grading.constraints import keeps_input
from ..grading.exercise import Number, Question
from .cases import sample_uniform


def compute_covering(labels: Array, truth: Array) -> float:
    segments = [labels == j for j in np.unique(labels)]
    regions = [truth == j for j in np.unique(truth)]
    total = 0.0
    for G in regions:
        ious = [(G & A).sum() / (G | A).sum() for A in segments]
        total += G.mean() * max(ious)
    return total


def extract_segment(image: Array, labels: Array, row: int, column: int) -> Array:
    mask = labels == labels[row, column]
    return np.where(mask[..., None], image, 1.0)


EXERCISES = [
    Number(
        "rand by hand",
        answer=6 / 10,
        mistakes={
            4 / 5: "That is the share of pixels whose label numbers match. Count pairs of pixels.",
            2 / 10: "Pairs that both maps keep apart are agreements too.",
            6: "That is the number of pairs on which they agree. Give it as a share of all pairs.",
            4 / 10: "That is the share of pairs on which they disagree.",
        },
        hints=[
            "Five pixels make ten pairs.",
            "Only pairs that hold the middle pixel can disagree.",
        ],
        why="The middle pixel changes sides, so the maps disagree on all four of its pairs, and "
        "agree on the other six.",
    ),
    Code(
        "covering",
        solution=compute_covering,
        replaces=["segmentation_lab.evaluation.scores.score"],
        cases=lambda: [
            (np.array([[0, 0, 1, 1], [0, 2, 2, 1]]), np.array([[0, 0, 0, 0], [0, 1, 1, 1]])),
            (
                np.array([[0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0]]),
                np.array([[0] * 6, [1, 1, 1, 0, 0, 0]]),
            ),
            (np.arange(30).reshape(5, 6) // 7, (np.arange(30).reshape(5, 6) > 8) * 1),
            (np.array([[5, 5, 2, 2, 2]]), np.array([[7, 3, 3, 3, -1]])),  # Arbitrary labels.
            (np.array([[0, 0, 1, 1, 2]]), np.array([[False, True, True, True, False]])),  # A mask.
            (np.array([[True, True, False, False]]), np.array([[True, False, False, False]])),
            (np.zeros((2, 3), int), np.arange(6).reshape(2, 3) // 2),
        ],
        mistakes=[
            Mistake(
                {"(labels, truth)": "(truth, labels)"},
                "The roles are exchanged: loop over the true regions, and find a segment for each.",
            ),
            Mistake({"G.mean() *": "1 / len(regions) *"}, "Weigh each true region by its area."),
            Mistake({"in regions": "in regions[1:]"}, "Label 0 was skipped. It is a region too."),
            Mistake({"(G | A)": "G"}, "Divide the intersection by the union, not by the region."),
            Mistake(
                {"max(ious)": "ious[np.argmax([(G & A).sum() for A in segments])]"},
                "The best segment has the highest overlap, and not always the largest "
                "intersection.",
            ),
            Mistake(
                {"return total": "return (labels == truth).mean()"}, "Label numbers mean nothing."
            ),
        ],
        hints=["For two masks, the overlap is `(G & A).sum() / (G | A).sum()`."],
        why="Each true region looks for its best segment, so splitting and merging both cost.",
    ),
    Question(
        "baseline",
        answer="c",
        mistakes={
            "a": "Most pairs of pixels are far apart, and almost any segmentation separates those.",
            "b": "The scale does not start at 0, and people do not reach 1 against each other.",
        },
        hints=[
            "Think of a grid of rectangles that ignores the picture. On which pairs is it right?"
        ],
        why="A grid that never looks at the picture does about as well. Always score a baseline.",
    ),
    Code(
        "cut out",
        solution=extract_segment,
        cases=lambda: [
            (sample_uniform(2, 2, 3), np.array([[0, 1], [2, 1]]), 0, 1),
            (sample_uniform(3, 3, 3), np.arange(9).reshape(3, 3) // 4, 2, 1),
            (sample_uniform(4, 4, 3), np.arange(16).reshape(4, 4) % 3, 1, 2),
            (sample_uniform(3, 3, 3), np.arange(9).reshape(3, 3) // 4, 0, 2),
        ],
        demands=[keeps_input(lambda: (sample_uniform(2, 2, 3), np.eye(2, dtype=int), 0, 0))],
        mistakes=[
            Mistake({"[row, column]": "[column, row]"}, "The row comes first, then the column."),
            Mistake({"1.0": "0.0"}, "The rest should be white, which is 1.0."),
        ],
        hints=["`labels == labels[row, column]` is the segment's mask."],
        why="Choosing a segment by a pixel is safer than by its number, which changes with k.",
    ),
    Number(
        "megapixels",
        answer=(4000 / 400) ** 2,
        mistakes={
            0.01: "That is the share that is left. By what factor has it fallen?",
            10: "Both sides shrink by that factor.",
        },
        hints=["By what factor does each side shrink?"],
        why="Each side shrinks tenfold, so there are 100 times fewer pixels.",
    ),
    Question(
        "which method",
        answer="a",
        mistakes={
            "b": "N-Cut looks for a few connected regions. Hundreds of scattered spots are "
            "neither.",
            "c": "Position would put spots that are far apart into different clusters.",
        },
        hints=["Is the thing you want a place, or a colour?"],
        why="The segment you want is a colour, wherever it occurs. That is what K-Means finds.",
    ),
]
