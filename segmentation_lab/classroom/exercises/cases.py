"""Deterministic inputs that the exercises of several topics use as test cases."""

import numpy as np

from ...arrays import Array
from ..examples import small_graph, three_nodes


def sample_uniform(*shape: int) -> Array:
    """Return uniform random numbers in [0, 1). The shape is the seed."""
    return np.random.default_rng(shape).random(shape)


def make_graphs() -> list[Array]:
    """Return the lessons' 3-node and 7-node weight matrices, then three random ones.

    The random graphs have very uneven degrees, so that a wrong normalisation changes the result.
    """
    rng = np.random.default_rng(3)
    triangles = [np.triu(rng.random((n, n)) ** 5 * rng.random(n) ** 2, 1) for n in (9, 12, 14)]
    return [three_nodes(), small_graph(), *(upper + upper.T for upper in triangles)]


def make_partitions() -> list[tuple[Array, Array]]:
    """Return pairs of a weight matrix W and a boolean mask A."""
    return [
        (three_nodes(), np.array([True, True, False])),
        (small_graph(), np.arange(7) < 3),
        (small_graph().astype(int), np.arange(7) == 3),
        *((W, sample_uniform(len(W)) < 0.4) for W in make_graphs()[2:]),
    ]
