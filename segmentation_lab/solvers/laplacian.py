"""The sparse normalised Laplacian M = I − D^-½ W D^-½. Vectors z are stored as rows."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee
from scipy.sparse.linalg import splu

from ..arrays import Array, renumber_labels
from .threads import map_in_parallel

type Operator = Callable[[Array], Array]

SHIFT = 1e-11  # M is singular, but M + SHIFT·I has an inverse.


def compute_null_space(W: sparse.csr_array, d: Array, count: int) -> Array:
    """Return up to `count` orthonormal solutions of Mz = 0. The first has a constant v."""
    edges = W if W.data.all() else W > 0  # A stored zero is not an edge.
    component_count, components = connected_components(edges, connection="strong")
    if component_count == 1:
        return np.sqrt(d / d.sum())[None]
    components = renumber_labels(components)
    volumes = np.bincount(components, d)
    volume_rank = (-volumes).argsort(kind="stable").argsort()[components]
    Z = [np.sqrt(d / volumes.sum())]
    for j in range(min(count, component_count) - 1):
        # v is positive on the j-th largest component, and negative on all smaller ones.
        d_A, d_B = d * (volume_rank == j), d * (volume_rank > j)
        a, b = d_A.sum(), d_B.sum()
        Z.append(np.sqrt(d_A / a * (b / (a + b))) - np.sqrt(d_B / b * (a / (a + b))))
    return np.array(Z)


def estimate_separator_size(W: sparse.csr_array) -> float:
    """Estimate how many nodes must be removed to bisect the graph: few for a path or a tree.

    A factorisation takes about size³ operations, and stores at most n × size entries.
    """
    positions = reverse_cuthill_mckee(W, symmetric_mode=True).argsort()
    first_neighbors = np.minimum.reduceat(positions[W.indices], W.indptr[:-1])
    cycle_count = (W.nnz - np.count_nonzero(W.diagonal())) / 2 - W.shape[0] + 1
    return max(1, min(float((positions - first_neighbors).mean()), cycle_count))


class NormalizedLaplacian:
    """M as a linear operator, with the known vectors of its `null_space`."""

    def __init__(self, W: sparse.csr_array, d: Array, null_space: Array) -> None:
        self.W, self.null_space = W, null_space
        self.scale = 1 / np.sqrt(d)  # The diagonal of D^-½.

    def multiply_vectors(self, Z: Array) -> Array:
        """Return Mz for each row z."""
        W, scale = self.W, self.scale
        return np.array(map_in_parallel(lambda z: z - scale * (W @ (scale * z)), Z, W.nnz))

    def compute_inverse(self) -> Operator:
        """Return the function that applies (M + SHIFT·I)⁻¹ to rows, by sparse LU factorisation."""
        n, scaled_W = len(self.scale), self.W.copy()
        scaled_W.data *= self.scale[self.W.indices] * self.scale.repeat(np.diff(self.W.indptr))
        M = sparse.diags_array(np.full(n, 1 + SHIFT), format="csr") - scaled_W
        has_dense_row = np.diff(M.indptr).max() > 10 * n**0.5  # Then MMD would take n² steps.
        ordering = "COLAMD" if has_dense_row else "MMD_AT_PLUS_A"
        options = {"SymmetricMode": True}
        lu = splu(M.T, ordering, diag_pivot_thresh=0, relax=1, panel_size=1, options=options)
        return lambda Z: lu.solve(Z.T).T
