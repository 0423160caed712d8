"""`eigenpairs` beside one of scikit-learn's solvers. ARPACK is exact, and takes 10 minutes."""

import argparse
import warnings

import numpy as np
from scipy import linalg
from sklearn.manifold import spectral_embedding

import segmentation_lab as sl

from .timing import compute_geometric_mean, load_test_image, print_row, time_call

IMAGE_NAMES = ("astronaut", "coffee", "rocket")


def embed_with_sklearn(graph, count, solver):
    with warnings.catch_warnings(action="ignore"):  # AMG often warns that it has not converged.
        return spectral_embedding(
            graph.weights, n_components=count, eigen_solver=solver, drop_first=False, random_state=0
        )


def compute_ritz_values(graph, V):
    """Return the Rayleigh-Ritz eigenvalue estimates on the span of V's columns."""
    return linalg.eigvalsh(V.T @ (graph.laplacian @ V), V.T @ (graph.degrees[:, None] * V))


def compare_solvers(graph, count, solver):
    """Return the time, the baseline's time ratio, and the largest relative eigenvalue error."""
    (values, _), seconds = time_call(sl.eigenpairs, graph.weights, count, repeats=3)
    vectors, baseline_seconds = time_call(embed_with_sklearn, graph, count, solver)
    return (
        seconds,
        baseline_seconds / seconds,
        abs(compute_ritz_values(graph, vectors)[1:] / values[1:] - 1).max(),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solver", choices=["amg", "arpack"])
    solver = parser.parse_args().solver
    print_row("Image", "Pairs", "Ours", solver, "Largest difference", header=True)
    for width, height in ((128, 85), (481, 321)):
        graphs = [sl.pixel_graph(load_test_image(name, width, height)) for name in IMAGE_NAMES]
        for count in (2, 8):
            results = np.array([compare_solvers(graph, count, solver) for graph in graphs])
            seconds, ratio = compute_geometric_mean(results[:, :2])
            times = f"{1000 * seconds:.0f} ms", f"{ratio:.1f}×"
            print_row(f"{width}×{height}", count, *times, f"{results[:, 2].max():.3%}")
