import numpy as np
import pytest


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(params=range(8))
def W(request):
    """A small connected graph with non-uniform weights, some missing edges and some self-loops."""
    rng = np.random.default_rng(request.param)
    n = rng.integers(4, 11)
    upper = np.triu(rng.random((n, n)) ** 3 * (rng.random((n, n)) < 0.6)) + np.eye(n, k=1) / 20
    return upper + upper.T
