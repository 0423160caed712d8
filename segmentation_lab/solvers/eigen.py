"""The smallest eigenpairs of a large, sparse normalised Laplacian M, by LOBPCG.

From random vectors, LOBPCG finds the smallest pairs if it runs to `STRICT_TOLERANCE`. From the
eigenvectors of a coarse graph it needs only a few iterations, but could skip a pair that the coarse
graph does not represent. So such a result is accepted only if it is smooth, and has an eigengap.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..validation import as_count
from .laplacian import NormalizedLaplacian, Operator, compute_null_space, estimate_separator_size
from .lobpcg import Eigenpairs, project_out, run_lobpcg
from .two_level import TwoLevelHierarchy

MIN_SPARSE_NODES = 400  # Up to here a dense solve is faster, as it is if count is over n / 16.
MAX_ONE_LEVEL_NODES = 2000
GUARD_VECTOR_COUNT = 2
MAX_ITERATIONS, FALLBACK_MAX_ITERATIONS = 150, 1000
STRICT_TOLERANCE, COARSE_TOLERANCE = 1e-10, 1e-2
ERROR_ESTIMATE_SAFETY_FACTOR = 20  # LOBPCG underestimates its error where eigenvalues cluster.
MAX_SMOOTH_EIGENVALUE = 0.02  # Below this, an eigenvector is nearly constant on each aggregate.
MIN_EIGENGAP_RATIO = 1.6  # Of the last coarse guard vector's λ to the largest λ returned.
PERTURBATION_NORM = 0.04  # Enough for LOBPCG to find an eigenvector that its start lacks.
MAX_FACTOR_WORK_PER_EDGE = 1000  # For the factorisation of the coarse graph.
MAX_FACTOR_ENTRIES = 60_000_000  # For that of the fine graph.

# Within these limits, the solvers need under 4 GB.
MAX_NODES, MAX_DENSE_NODES = 1_500_000, 5000
MAX_COUNT, MAX_ENTRIES = 200, 10_000_000  # Above MAX_DENSE_NODES: for count, and for n × count.


def validate_size(n: int, count: int) -> None:
    """Raise ValueError if `count` eigenpairs of a graph of n nodes exceed a limit."""
    as_count("the number of nodes in graph", n, maximum=MAX_NODES)
    max_count = n if n <= MAX_DENSE_NODES else min(MAX_COUNT, MAX_ENTRIES // n)
    as_count("count", count, maximum=max_count)


def solve_sparse(W: sparse.csr_array, d: Array, count: int, tolerance: float) -> Eigenpairs | None:
    """Return the `count` smallest eigenvalues of M, and their eigenvectors z as rows.

    Return None if the graph needs a dense solve: it is small, or has up to 2,000 nodes and LOBPCG
    does not converge. For a larger graph, that failure raises ValueError.
    """
    if len(d) <= max(MIN_SPARSE_NODES, 16 * count):
        return None
    levels = TwoLevelHierarchy(W, d, count) if len(d) > MAX_ONE_LEVEL_NODES else None
    M = levels.fine if levels else NormalizedLaplacian(W, d, compute_null_space(W, d, count))
    if len(M.null_space) == count:
        return np.zeros(count), M.null_space
    for result in iter_solver_results(M, levels, count - len(M.null_space), tolerance):
        if result:
            return insert_null_space(M.null_space, *result)
    if levels:
        raise ValueError(
            "the eigensolver did not converge: the smallest eigenvalues are too close together. "
            "Use fewer nodes, or a smaller range of weights (a larger sigma or floor)"
        )
    return None


def insert_null_space(null_space: Array, values: Array, Z: Array) -> Eigenpairs:
    """Insert the pairs with λ = 0 before the others, which rounding could make negative."""
    return np.append(np.zeros(len(null_space)), values.clip(min=0)), np.vstack([null_space, Z])


def normalize_signs(Z: Array) -> Array:
    """Choose between each row z and −z, so that its first significant entry is positive."""
    is_significant = np.abs(Z) > 0.01 * np.abs(Z).max(axis=1, keepdims=True)
    return Z * np.sign(Z[np.arange(len(Z)), is_significant.argmax(axis=1)])[:, None]


def iter_solver_results(
    M: NormalizedLaplacian, levels: TwoLevelHierarchy | None, count: int, tolerance: float
) -> Iterator[Eigenpairs | None]:
    """Yield the result of each applicable solver, fastest first, or None if that solver fails."""
    if levels is None:
        yield solve_from_random_start(M, M.compute_inverse(), count)
        return
    coarse_size = levels.coarse.W.shape[0]
    can_factorize = (
        coarse_size <= MAX_ONE_LEVEL_NODES
        or estimate_separator_size(levels.coarse.W) ** 3 <= MAX_FACTOR_WORK_PER_EDGE * M.W.nnz
    )
    if can_factorize and coarse_size > 3 * (len(M.null_space) + count + GUARD_VECTOR_COUNT):
        yield solve_from_coarse_start(levels, count, tolerance)
        yield solve_from_random_start(M, levels.apply_preconditioner, count)
    else:
        yield solve_from_random_start(M, None, count, FALLBACK_MAX_ITERATIONS)
    if M.W.shape[0] * estimate_separator_size(M.W) <= MAX_FACTOR_ENTRIES:
        yield solve_from_random_start(M, M.compute_inverse(), count, FALLBACK_MAX_ITERATIONS)


def solve_from_random_start(
    M: NormalizedLaplacian,
    preconditioner: Operator | None,
    count: int,
    max_iterations: int = MAX_ITERATIONS,
    tolerance: float = STRICT_TOLERANCE,
) -> Eigenpairs | None:
    """Run LOBPCG from random vectors, smoothed by `preconditioner`."""
    noise = np.random.default_rng(0).normal(size=(count + GUARD_VECTOR_COUNT, M.W.shape[0]))
    Z = project_out(M.null_space, noise)
    Z = preconditioner(Z) if preconditioner else Z
    return run_lobpcg(M, preconditioner, Z, count, tolerance, max_iterations)


def solve_from_coarse_start(
    levels: TwoLevelHierarchy, count: int, tolerance: float
) -> Eigenpairs | None:
    """Run LOBPCG from the coarse graph's eigenvectors. Return None if it could have skipped one."""
    coarse_result = solve_from_random_start(
        levels.coarse, levels.coarse_inverse, count + GUARD_VECTOR_COUNT, tolerance=COARSE_TOLERANCE
    )
    if coarse_result is None:
        return None
    coarse_values, Z = coarse_result
    # Perturb the last vector along all the other eigenvectors, in case one has a smaller fine λ.
    noise = project_out(levels.coarse.null_space, np.random.default_rng(1).normal(size=Z[:1].shape))
    perturbation = project_out(Z, levels.coarse_inverse(noise))[0]
    Z[count - 1] += PERTURBATION_NORM * perturbation / np.linalg.norm(perturbation)
    result = run_lobpcg(
        levels.fine,
        levels.apply_preconditioner,
        levels.prolong_vectors(Z),
        count,
        tolerance / ERROR_ESTIMATE_SAFETY_FACTOR,
        MAX_ITERATIONS,
    )
    max_value = min(MAX_SMOOTH_EIGENVALUE, coarse_values[-1] / MIN_EIGENGAP_RATIO)
    return result if result and result[0][-1] < max_value else None
