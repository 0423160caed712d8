"""The eigenproblem (D − W)v = λDv (lesson 04).

With z = D^½ v it is Mz = λz, where the normalised Laplacian M = I − D^-½ W D^-½ is symmetric.
"""

import numpy as np
from scipy import linalg, sparse

from ..arrays import Array
from ..solvers.eigen import insert_null_space, normalize_signs, solve_sparse, validate_size
from ..solvers.laplacian import compute_null_space
from ..solvers.threads import limit_blas_threads
from ..validation import as_count, as_positive, validate_parameters
from .graphs import Graph, convert_graph


def solve_dense(W: sparse.csr_array, d: Array, count: int) -> tuple[Array, Array]:
    """Return the `count` smallest eigenvalues of M, and their eigenvectors z as rows."""
    scale = 1 / np.sqrt(d)  # The diagonal of D^-½.
    M = np.eye(len(d)) - W.toarray() * scale * scale[:, None]

    # λ = 0 occurs once for each connected component, and `eigh` would return an arbitrary basis
    # for it. So take the known one, and move it to λ = 3, above the others, which are at most 2.
    N = compute_null_space(W, d, count)
    if len(N) == count:
        return np.zeros(count), N
    M += 3 * N.T @ N
    values, Z = linalg.eigh(M.T, subset_by_index=(0, count - len(N) - 1), overwrite_a=True)
    return insert_null_space(N, values, Z.T)


def add_self_loops_to_isolated_nodes(graph: Graph) -> Graph:
    """Make every degree positive, as D^-½ requires. A self-loop does not change D − W."""
    is_isolated = graph.degrees < 1e-300  # Zero, or too small to divide by.
    if not is_isolated.any():
        return graph
    epsilon = 1.0 if is_isolated.all() else 1e-12 * graph.degrees.max()
    return Graph(graph.weights + sparse.diags_array(epsilon * is_isolated), graph.shape)


@validate_parameters(graph=convert_graph, count=as_count, tolerance=as_positive)
@limit_blas_threads()
def eigenpairs(graph: Graph, count: int, *, tolerance: float = 1e-3) -> tuple[Array, Array]:
    """Return the `count` smallest solutions of (D − W)v = λDv.

    Parameters
    ----------
    graph : Graph, or a dense or sparse W
        At most 1.5 million nodes. An isolated node is given a self-loop of negligible weight.
    count : int
        At most the number of nodes, n. If n is over 5,000: at most 200, and 10 million / n.
    tolerance : float
        The relative error of the values if n is over 2,000: estimated, not proved, and ValueError
        is raised if it is not reached. Otherwise the values are correct to about eight digits.

    Returns
    -------
    values : (count,) ndarray
        In ascending order from 0, which occurs once for each connected component.
    vectors : (n, count) ndarray
        Column 0 is constant and column 1 is the Fiedler vector. Each has vᵀDv = 1, and the
        first entry of its z that is not close to zero is positive.
    """
    validate_size(len(graph), count)
    graph = add_self_loops_to_isolated_nodes(graph)
    W, d = graph.weights, graph.degrees
    # `solve_sparse` returns None for a small graph.
    values, Z = solve_sparse(W, d, count, tolerance) or solve_dense(W, d, count)
    return values, normalize_signs(Z).T / np.sqrt(d)[:, None]  # v = D^-½ z
