"""LOBPCG: locally optimal block preconditioned conjugate gradient (Knyazev, 2001)."""

import numpy as np
from scipy import linalg

from ..arrays import Array
from .laplacian import NormalizedLaplacian, Operator

type Eigenpairs = tuple[Array, Array]

CHUNK_COLUMN_COUNT = 2000  # Vectors are combined in chunks, to stay in the CPU cache.


def run_lobpcg(
    M: NormalizedLaplacian,
    preconditioner: Operator | None,
    initial_vectors: Array,
    count: int,
    tolerance: float,
    max_iterations: int,
) -> Eigenpairs | None:
    """Find the `count` smallest eigenpairs of M that are orthogonal to `M.null_space`.

    Each iteration minimises the Rayleigh quotient over the span of the current vectors, their
    conjugate directions and their preconditioned residuals. Rows of `initial_vectors` beyond
    `count` are guard vectors, in case one of them converges to a smaller eigenvalue.

    Returns the eigenvalues and the eigenvectors, as rows, once the estimated relative error of the
    eigenvalues is below `tolerance`; or None after `max_iterations`.
    """
    block_size, n = initial_vectors.shape
    # The rows of S: the Ritz vectors, the conjugate directions, the preconditioned residuals.
    S, MS = workspace = np.empty((2, 3 * block_size, n))
    initial_vectors = project_out(M.null_space, initial_vectors)
    new_vectors = linalg.qr(initial_vectors.T, mode="economic", check_finite=False)[0].T
    retained_row_count, active = 0, np.arange(0)
    for _ in range(max_iterations):
        end = retained_row_count + len(new_vectors)
        S[retained_row_count:end] = project_out(M.null_space, new_vectors)
        MS[retained_row_count:end] = M.multiply_vectors(S[retained_row_count:end])
        values, coefficients = solve_rayleigh_ritz(S[:end], MS[:end], block_size)
        # A conjugate direction is a Ritz vector with its first `block_size` coefficients zeroed.
        conjugate_coefficients = coefficients[active] * (np.arange(end) >= block_size)
        coefficients = np.vstack([coefficients, conjugate_coefficients])
        retained_row_count = len(coefficients)
        for start in range(0, n, CHUNK_COLUMN_COUNT):
            workspace_chunk = workspace[..., start : start + CHUNK_COLUMN_COUNT]
            workspace_chunk[:, :retained_row_count] = coefficients @ workspace_chunk[:, :end]

        # Refine a guard vector only if its Ritz value is under twice the last requested one.
        values = values[: max(count, int((values < 2 * values[count - 1]).sum()))]
        residuals = MS[: len(values)] - values[:, None] * S[: len(values)]
        if preconditioner:
            new_vectors = preconditioner(residuals)
        else:  # Near an eigenvector, the inverse divides by its eigenvalue.
            new_vectors = residuals / values[:, None].clip(min=1e-8)
        new_vectors = project_out(S[:block_size], project_out(M.null_space, new_vectors))
        eigenvalue_errors = np.einsum("ij,ij->i", residuals, new_vectors)
        active = np.flatnonzero(eigenvalue_errors > tolerance * values + 1e-16)
        if not (active < count).any():
            return values[:count], S[:count]
        new_vectors = new_vectors[active]
    return None


def project_out(basis: Array, vectors: Array) -> Array:
    """Subtract from each row of `vectors` its projection on the orthonormal rows of `basis`."""
    return vectors - np.dot(vectors @ basis.T, basis)


def solve_rayleigh_ritz(S: Array, MS: Array, count: int) -> Eigenpairs:
    """Return the `count` smallest Ritz values, and their vectors' coefficients in the rows of S."""
    gram = S @ S.T
    scale = np.diag(gram).clip(min=1e-200) ** -0.5
    gram_values, gram_vectors = np.linalg.eigh(scale[:, None] * gram * scale)
    is_independent = gram_values > 1e-8
    basis = scale[:, None] * gram_vectors[:, is_independent] / np.sqrt(gram_values[is_independent])
    values, vectors = np.linalg.eigh(basis.T @ (S @ MS.T) @ basis)
    return values[:count], (basis @ vectors[:, :count]).T
