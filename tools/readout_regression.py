"""How `tools.fit_affinities --learned` fits the linear map from the network's features to the cue.

Its first columns are Fisher's discriminants: the directions that maximise the scatter between
ground-truth segments over that within them. Its last column is a ridge regression, from the mean
features of two adjacent superpixels to the fraction of annotations that separate them.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from segmentation_lab.segment.cues import Measures

DISCRIMINANT_COUNT = 32
RANDOM_PAIR_COUNT = 2500  # Per image. They represent the comparison of a cut's two sides.
SHRINKAGE = 0.5  # This multiple of the mean within-segment variance is added in every direction.
RIDGE = 1.2


class Example(NamedTuple):
    """One training image with n superpixels.

    Attributes
    ----------
    measures : Measures
    segments : (annotations, n) ndarray
        Each superpixel's majority segment in each ground truth.
    features : (n, d) ndarray
        Each superpixel's mean of `stack_block_features`.
    """

    measures: Measures
    segments: np.ndarray
    features: np.ndarray


def compute_separation_rate(segments, pairs):
    """Return the fraction of annotations that separate each pair of superpixels."""
    return (segments[:, pairs[0]] != segments[:, pairs[1]]).mean(axis=0)


def get_adjacent_pairs(measures):
    return measures.pairs, measures.length


def sample_random_pairs(measures):
    area = measures.area
    pairs = np.random.default_rng(0).choice(len(area), (2, RANDOM_PAIR_COUNT), p=area)
    return pairs, np.ones(RANDOM_PAIR_COUNT)


def compute_gram_matrix(rows, weights):
    """Return the weighted sum of each row's outer product with itself."""
    scaled = rows[weights > 0] * np.sqrt(weights[weights > 0, None], dtype=np.float32)
    return (scaled.T @ scaled).astype(float)


def compute_scatter_matrices(example, choose_pairs):
    """Return the scatter of feature differences between segments, and that within them."""
    pairs, weights = choose_pairs(example.measures)
    rate = compute_separation_rate(example.segments, pairs)
    differences = np.subtract(*example.features[pairs])
    return np.array([compute_gram_matrix(differences, weights * p) for p in (rate, 1 - rate)])


def compute_contour_gram_matrix(example):
    """Return the Gram matrix of the regression's columns: features, intercept and target."""
    pairs, length = get_adjacent_pairs(example.measures)
    target = compute_separation_rate(example.segments, pairs)
    columns = example.features[pairs].mean(axis=0), np.ones(len(length)), target
    return compute_gram_matrix(np.column_stack(columns).astype(np.float32), length)


def sum_statistics(examples):
    """Return the sufficient statistics for `fit_readout`. Those of two sets can be added."""
    adjacent_scatter, random_scatter = (
        sum(compute_scatter_matrices(example, choose_pairs) for example in examples)
        for choose_pairs in (get_adjacent_pairs, sample_random_pairs)
    )
    return adjacent_scatter, random_scatter, sum(map(compute_contour_gram_matrix, examples))


def compute_discriminants(adjacent_scatter, random_scatter):
    d = adjacent_scatter.shape[1]
    normalized = (  # Each matrix gets a mean variance of 1.
        scatter * d / np.einsum("kii->k", scatter)[:, None, None]
        for scatter in (adjacent_scatter, random_scatter)
    )
    between, within = sum(normalized) / 2
    largest = d - DISCRIMINANT_COUNT, d - 1
    return linalg.eigh(between, within + SHRINKAGE * np.eye(d), subset_by_index=largest)[1]


def fit_readout(adjacent_scatter, random_scatter, gram):
    """Return the (d + 1, 33) readout, whose last row is the intercept."""
    discriminants = compute_discriminants(adjacent_scatter, random_scatter)
    directions = np.vstack([discriminants, np.zeros(DISCRIMINANT_COUNT)])
    contour = linalg.solve(gram[:-1, :-1] + RIDGE * np.eye(len(directions)), gram[:-1, -1])
    return np.c_[directions, contour].astype(np.float16)
