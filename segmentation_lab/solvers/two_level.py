"""A two-level preconditioner. The further lesson "A solver on two levels" derives it."""

from functools import cached_property

import numpy as np
from scipy import sparse

from ..arrays import Array, build_membership_matrix
from .aggregation import coarsen_graph
from .laplacian import NormalizedLaplacian, Operator, compute_null_space
from .threads import map_in_parallel

# Aggregation overestimates a smooth vector's λ by about this factor. It affects only the speed.
OVERCORRECTION = 1.9


class TwoLevelHierarchy:
    """The Laplacians of a `fine` graph W and its `coarse` graph PᵀWP, and the transfer operators.

    Each has up to `count` vectors of its null space, which is cheaper to find on the coarse graph.
    """

    def __init__(self, W: sparse.csr_array, d: Array, count: int) -> None:
        aggregates, self.PtW = coarsen_graph(W, d)
        coarse_W = self.PtW @ build_membership_matrix(aggregates)
        coarse_d = np.bincount(aggregates, d)
        self.sqrt_d, self.sqrt_coarse_d = np.sqrt(d), np.sqrt(coarse_d)
        V = compute_null_space(coarse_W, coarse_d, count) / self.sqrt_coarse_d
        N = V[:, aggregates] * self.sqrt_d
        coarse_N = np.array([np.bincount(aggregates, z * self.sqrt_d) for z in N])
        self.fine = NormalizedLaplacian(W, d, N)
        self.coarse = NormalizedLaplacian(coarse_W, coarse_d, coarse_N / self.sqrt_coarse_d)

    def prolong_vectors(self, Z: Array) -> Array:
        """Give each node the weighted mean v of its neighbours' aggregates."""
        WP, V = self.PtW.T, Z / self.sqrt_coarse_d
        return np.array(map_in_parallel(lambda v: WP @ v / self.sqrt_d, V, WP.nnz))

    def restrict_vectors(self, Z: Array) -> Array:
        """Apply the transpose of `prolong_vectors`."""
        sums = map_in_parallel(lambda z: self.PtW @ (z / self.sqrt_d), Z, self.PtW.nnz)
        return np.array(sums) / self.sqrt_coarse_d

    @cached_property
    def coarse_inverse(self) -> Operator:
        return self.coarse.compute_inverse()

    def apply_preconditioner(self, R: Array) -> Array:
        """Approximate the inverse of the fine M: the identity plus a coarse-graph correction."""
        correction = OVERCORRECTION * self.coarse_inverse(self.restrict_vectors(R))
        return R + self.prolong_vectors(correction)
