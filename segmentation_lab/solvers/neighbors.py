"""Sparse matrices with an entry for each pair of neighbouring nodes, and their size limits."""

import math
from collections.abc import Callable
from numbers import Real

import numpy as np
from scipy import sparse
from scipy.spatial.distance import pdist, squareform

from ..arrays import Array
from ..validation import MAX_MAGNITUDE, as_positive

MAX_WEIGHTS = 100_000_000
MAX_COMPLETE_NODES = 7000  # The complete graph on this many nodes needs 2 GB.
DEFAULT_COMPLETE_NODES, DEFAULT_RADIUS = 3000, 3  # A larger grid is connected within this radius.
EPSILON = 1e-300  # Represents a distance of 0, which a sparse matrix would drop.


def list_neighbor_offsets(radius: float, shape: tuple[int, ...]) -> Array:
    """List the offsets (dy, dx) from a node of a grid to its neighbours later in row order."""
    radius = as_positive("radius", radius, above=1, maximum=MAX_MAGNITUDE)
    height, width = shape
    dy = np.arange(min(math.ceil(radius), height))
    max_dx = np.minimum(np.ceil(np.sqrt(radius**2 - dy**2)) - 1, width - 1).astype(int)
    weight_count = 2 * int((2 * max_dx + 1).sum() - max_dx[0] - 1) * height * width
    if weight_count > MAX_WEIGHTS:
        max_side = int(max(shape) * (MAX_WEIGHTS / weight_count) ** 0.5)
        raise ValueError(
            f"a {width}×{height} grid at radius {radius:g} needs {weight_count / 1e6:,.0f} million "
            f"weights, and the limit is {MAX_WEIGHTS // 10**6} million. Use a smaller radius, or a "
            f"coarser grid, such as shrink(image, max_side) with max_side at most {max_side}"
        )
    offsets = [(y, x) for y, r in enumerate(max_dx) for x in range(-r if y else 1, r + 1)]
    return np.array(offsets, int).reshape(-1, 2)


def build_neighbor_matrix(
    F: Array, shape: tuple[int, ...], offsets: Array, kernel: Callable[[Array, int], Array]
) -> sparse.csr_array:
    """Return W, with wᵢⱼ = kernel(‖Fᵢ − Fⱼ‖², ‖pᵢ − pⱼ‖²) where pⱼ − pᵢ is in ±`offsets`."""
    n, width = len(F), shape[1]
    channels, columns = F.T.astype(float, order="C"), np.arange(n) % width
    # An offset (dy, dx) shifts every flat index by dy·width + dx, so it fills one diagonal of W.
    shifts = np.unique(offsets @ [width, 1])
    diagonals = np.zeros((2, len(shifts), n))
    for dy, dx in offsets:
        shift = dy * width + dx
        difference = channels[:, shift:] - channels[:, :-shift]
        w = kernel(np.einsum("ci,ci->i", difference, difference), dy**2 + dx**2)
        w *= columns[shift:] - columns[:-shift] == dx  # No edge wraps around the image border.
        lower, upper = diagonals[:, shifts.searchsorted(shift)]
        lower[:-shift] += w
        upper[shift:] += w
    W = sparse.dia_array((diagonals.reshape(-1, n), np.r_[-shifts, shifts]), shape=(n, n))
    return W.tocsr()


def compute_pair_distances(points: Array) -> Array:
    """Return ‖xᵢ − xⱼ‖² for every pair i < j, in SciPy's condensed form."""
    if len(points) > MAX_COMPLETE_NODES:
        raise ValueError(
            f"a complete graph takes at most {MAX_COMPLETE_NODES:,} points, not {len(points):,}. "
            "Use fewer points or, for a grid of features, a finite radius"
        )
    return pdist(points, "sqeuclidean")


def build_distance_matrix(F: Array, radius: float | None) -> sparse.csr_array:
    """Return ‖Fᵢ − Fⱼ‖² for the distinct nodes of an (H, W, d) grid less than `radius` apart."""
    shape, rows = F.shape[:2], F.reshape(-1, F.shape[2])
    if radius is None:
        radius = math.inf if len(rows) <= DEFAULT_COMPLETE_NODES else DEFAULT_RADIUS
    if isinstance(radius, Real) and radius == math.inf:
        distances = sparse.csr_array(squareform(compute_pair_distances(rows) + EPSILON))
    else:
        offsets = list_neighbor_offsets(radius, shape)
        distances = build_neighbor_matrix(rows, shape, offsets, lambda dF2, _: dF2 + EPSILON)
    distances.data -= EPSILON
    return distances
