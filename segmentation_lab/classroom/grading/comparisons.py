"""Ways to compare a student's result with the expected one: values for `Code(same=...)`."""

import numpy as np

from ...arrays import Array, rank_values, renumber_labels


def close(a: Array, b: Array) -> bool:
    """Return whether arrays `a` and `b` are equal within a relative tolerance of 1e-4."""
    return bool(np.allclose(a, b, rtol=1e-4, atol=1e-7, equal_nan=True))


def same_partition(a: Array, b: Array) -> bool:
    """Return whether label arrays `a` and `b` define the same partition, in any numbering."""
    return np.array_equal(renumber_labels(rank_values(a)), renumber_labels(rank_values(b)))


def parallel(a: Array, b: Array) -> bool:
    """Return whether vector `a` is a non-zero multiple of vector `b`, of either sign."""
    norm_product = np.linalg.norm(a) * np.linalg.norm(b)
    return bool(norm_product > 0 and abs(np.vdot(a, b)) > (1 - 1e-8) * norm_product)


def has_same_rows(a: Array, b: Array) -> bool:
    """Return whether matrices `a` and `b` have the same rows, in any order."""
    return close(np.array(sorted(a.round(6).tolist())), np.array(sorted(b.round(6).tolist())))
