"""The region scores of the Berkeley benchmark, which compare a segmentation with ground truth."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, find_run_starts, rank_values
from ..validation import as_labels, as_numbers, as_sample_weights, validate_parameters


class Score(NamedTuple):
    """The three region scores.

    Attributes
    ----------
    covering : float
        The mean of each ground-truth region's best intersection over union, weighted by its area.
        Best at 1.
    rand_index : float
        The fraction of pixel pairs that both maps join, or both separate. Best at 1.
    variation_of_information : float
        H(labels | ground truth) + H(ground truth | labels), in bits. Best at 0.
    """

    covering: float
    rand_index: float
    variation_of_information: float


class Summary(NamedTuple):
    """The scores of a data set. The best level is chosen separately for each score.

    Attributes
    ----------
    ods : Score
        At the optimal data set scale: the best single level for all images.
    ois : Score
        At the optimal image scale: the best level for each image.
    by_level : (levels, 3) ndarray
        The pooled scores at each level.
    """

    ods: Score
    ois: Score
    by_level: Array


@validate_parameters(labels=as_labels)
def score(labels: Array, truths: Any) -> Score:
    """Compare a segmentation with one ground truth, or average over several.

    Parameters
    ----------
    labels : array_like of int
        Only the partition matters, not the label values. 0 is an ordinary label.
    truths : array_like of int, or an iterable of them
        Each has the shape of `labels`.

    Returns
    -------
    Score

    Raises
    ------
    ValueError
        If a label is not an integer, or the shapes differ.
    """
    maps = list(truths) if isinstance(truths, Iterator) else truths
    has_several = np.iterable(maps) and np.ndim(next(iter(maps), 0)) == labels.ndim
    scores = [
        compare_labels(labels, as_labels("truths", ground_truth))
        for ground_truth in (maps if has_several else [maps])
    ]
    return Score(*np.mean(scores, axis=0).tolist())


def compare_labels(labels: Array, ground_truth: Array) -> Score:
    """Compute the scores from the non-zero cells of the contingency table."""
    if ground_truth.shape != labels.shape:
        raise ValueError(
            f"truths has shape {ground_truth.shape}, but labels has shape {labels.shape}"
        )
    n = labels.size
    # Adjacent pixels mostly have the same labels, so counting runs is faster than counting pixels.
    starts = find_run_starts(labels.ravel(), ground_truth.ravel())
    run_rows, run_columns = (
        rank_values(labels.ravel()[starts]),
        rank_values(ground_truth.ravel()[starts]),
    )
    column_count = run_columns.max() + 1
    cells, run_cells = np.unique(run_rows * column_count + run_columns, return_inverse=True)
    rows, columns = np.divmod(cells, column_count)
    intersection = np.bincount(run_cells, np.diff(starts, append=n))
    region_areas = np.bincount(columns, intersection)
    # For each cell, the areas of its segment and of its ground-truth region.
    a, b = np.bincount(rows, intersection)[rows], region_areas[columns]

    best_iou = np.zeros(column_count)
    np.maximum.at(best_iou, columns, intersection / (a + b - intersection))
    disagreeing_pair_count = (intersection * (a + b - 2 * intersection)).sum()
    return Score(
        covering=(best_iou * region_areas).sum() / n,
        rand_index=1 - disagreeing_pair_count / max(n * (n - 1), 1),
        variation_of_information=(intersection * np.log2(a * b / intersection**2)).sum() / n,
    )


@validate_parameters(scores=as_numbers)
def summarize(scores: Array, weights: ArrayLike | None = None) -> Summary:
    """Pool the scores of many images, each segmented at the same levels.

    Parameters
    ----------
    scores : (images, levels, 3) array_like
        One `Score` for each image and level.
    weights : (images,) array_like, optional
        Each image's number of ground truths times its number of pixels. As in the benchmark, they
        weight the covering only.

    Returns
    -------
    Summary
    """
    if scores.ndim != 3 or scores.shape[2] != 3:
        raise ValueError(f"scores must have shape (images, levels, 3), not {scores.shape}")
    weights = as_sample_weights("weights", weights, len(scores))
    fractions = np.full((len(scores), 1, 3), 1 / len(scores))
    fractions[:, 0, 0] = weights / weights.sum()
    terms = fractions * scores
    return Summary(
        ods=Score(*select_best_scores(terms.sum(axis=0)).tolist()),
        ois=Score(*select_best_scores(terms).sum(axis=0).tolist()),
        by_level=terms.sum(axis=0),
    )


def select_best_scores(scores: Array) -> Array:
    """Reduce (..., levels, 3) `scores` over the levels. Variation of information is minimised."""
    return np.where([True, True, False], scores.max(axis=-2), scores.min(axis=-2))
