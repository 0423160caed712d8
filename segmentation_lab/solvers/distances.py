"""Squared distances from points to centroids."""

from collections.abc import Callable
from functools import wraps

import numpy as np
from scipy.spatial.distance import cdist

from ..arrays import Array, apply_in_blocks
from .threads import limit_blas_threads

MIN_PRODUCT_SIZE = 300  # From this value of k × d, a matrix product is faster than `cdist`.
BLOCK_ENTRIES = 1 << 17  # This many distances fit in the CPU cache.


def compute_squared_distances(X: Array, mu: Array) -> Array:
    """Return the (k, n) matrix whose entry [j, i] is ‖xᵢ − μⱼ‖²."""
    if np.size(mu) < MIN_PRODUCT_SIZE:
        return cdist(mu, X, "sqeuclidean")
    # ‖x − μ‖² = −2 μ·x + ‖x‖² + ‖μ‖²
    X, mu = np.asarray(X, float), np.asarray(mu, float)
    squared_norms = np.einsum("id,id->i", X, X)
    with limit_blas_threads():
        if len(mu) > 2 * X.shape[1]:  # Augmenting X and mu is faster than two additions.
            padded_mu = np.column_stack([-2 * mu, np.vecdot(mu, mu), np.ones(len(mu))])
            distances = padded_mu @ np.vstack([X.T, np.ones(len(X)), squared_norms])
        else:
            distances = -2 * mu @ X.T
            distances += squared_norms
            distances += np.vecdot(mu, mu)[:, None]
    # Recompute the columns in which cancellation has left mostly rounding error.
    is_inexact = distances.min(axis=0) <= 1e-5 * squared_norms
    if is_inexact.any():
        distances[:, is_inexact] = cdist(mu, X[is_inexact], "sqeuclidean")
    return distances


def compute_column_argmin(matrix: Array) -> Array:
    """Return `matrix.argmin(axis=0)`, several times faster for few rows and many columns."""
    is_minimum = matrix == matrix.min(axis=0)
    last_row = len(matrix) - 1
    reversed_rows = np.arange(last_row, -1, -1, dtype=np.min_scalar_type(last_row))
    return last_row - (is_minimum * reversed_rows[:, None]).max(axis=0).astype(np.intp)


def run_in_blocks(function: Callable[[Array, Array], Array]) -> Callable[[Array, Array], Array]:
    """Decorate `function(X, mu)` to run on blocks of X, of about BLOCK_ENTRIES distances."""

    @wraps(function)
    def call_function(X: Array, mu: Array) -> Array:
        return apply_in_blocks(lambda block: function(block, mu), X, 1 + BLOCK_ENTRIES // len(mu))

    return call_function


@run_in_blocks
def compute_min_squared_distances(X: Array, mu: Array) -> Array:
    """Return each point's squared distance to its nearest centroid."""
    return compute_squared_distances(X, mu).min(axis=0)
