"""Align arbitrary labels and signs with a reference, so that an explorer's colours are stable."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from ...arrays import Array
from .colors import MAX_COLOR_COUNT


def match_labels(labels: Array, reference: Array) -> Array:
    """Permute the values of `labels` so that as many pixels as possible equal `reference`."""
    k = 1 + max(int(labels.max()), int(reference.max()))
    if k > MAX_COLOR_COUNT:
        return labels
    contingency = np.bincount((labels * k + reference).ravel(), minlength=k * k).reshape(k, k)
    return linear_sum_assignment(contingency, maximize=True)[1][labels]


def match_sign(values: Array, reference: Array) -> Array:
    """Negate `values` if its inner product with `reference` is negative."""
    return -values if np.nansum(values * reference) < 0 else values
