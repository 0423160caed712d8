"""Each public function beside a baseline, at one input size and at ten times that size."""

import argparse
import subprocess
import sys
import tempfile
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from skimage import color, io, metrics, transform, util
from sklearn.cluster import KMeans, spectral_clustering
from sklearn.datasets import make_blobs, make_swiss_roll
from sklearn.manifold import spectral_embedding
from sklearn.metrics import rand_score
from sklearn.neighbors import kneighbors_graph, radius_neighbors_graph

import segmentation_lab as sl

from .baselines import segment_with_skimage_ncut
from .timing import load_test_image, print_row, time_call


def make_image(pixels):
    width = round((1.5 * pixels) ** 0.5)
    return load_test_image("retina", width, width * 2 // 3)


def make_load_case(pixels, max_side, directory):
    path = Path(directory, f"{pixels}.jpg")
    Image.fromarray(make_image(pixels)).save(path, quality=92)

    def run_baseline():
        image = util.img_as_float32(io.imread(path))
        return transform.resize(image, (max_side * 2 // 3, max_side)) if max_side else image

    return partial(sl.load_image, path, max_side=max_side), run_baseline


def make_kmeans_case(n, dimensions):
    X = make_blobs(n, dimensions, centers=20, cluster_std=3, random_state=1)[0]
    return partial(sl.kmeans, X, 10), lambda: KMeans(10, random_state=0).fit(X)


def compare_objectives(n, dimensions):
    """Return the relative difference from scikit-learn's objective, averaged over 30 seeds."""
    X = make_blobs(n, dimensions, centers=20, cluster_std=3, random_state=1)[0]
    objectives = [sl.kmeans(X, 10, seed=seed).objective for seed in range(30)]
    baseline_objectives = [KMeans(10, random_state=seed).fit(X).inertia_ for seed in range(30)]
    return f"{np.mean(objectives) / np.mean(baseline_objectives) - 1:+.1%}"


def make_segment_kmeans_case(pixels, **options):
    image = make_image(pixels)

    def run_baseline():
        convert = color.rgb2gray if options.get("color_space") == "gray" else color.rgb2lab
        X = convert(image).reshape(image[..., 0].size, -1)
        if "spatial_weight" in options:
            X = np.c_[X, 50 * np.argwhere(image[..., 0] >= 0) / image.shape[1]]
        return KMeans(8, random_state=0).fit(X)

    return partial(sl.segment_kmeans, image, 8, **options), run_baseline


def make_pixel_graph_case(pixels):
    image = make_image(pixels)

    def run_baseline():
        F = color.rgb2lab(image).reshape(-1, 3) / 100
        W = radius_neighbors_graph(np.argwhere(image[..., 0] >= 0), 4.99, mode="distance").tocoo()
        return np.exp(-((F[W.row] - F[W.col]) ** 2).sum(axis=1) / 0.01 - W.data**2 / 16)

    return partial(sl.pixel_graph, image), run_baseline


def make_eigenpairs_case(n):
    W = kneighbors_graph(make_swiss_roll(n, noise=0.3, random_state=0)[0], 10)
    W = W + W.T
    return partial(sl.eigenpairs, W, 6), partial(
        spectral_embedding, W, n_components=5, random_state=0
    )


def make_cut_case(pixels, function):
    graph = sl.pixel_graph(make_image(pixels))
    run_baseline = partial(spectral_clustering, n_clusters=6, eigen_solver="amg", random_state=0)
    return partial(function, graph, 6), partial(run_baseline, graph.weights)


def make_segment_ncut_case(pixels, function):
    image = make_image(pixels)
    return partial(function, image), partial(segment_with_skimage_ncut, image)


def make_score_case(pixels):
    a, b = (segment(make_image(pixels), 8) for segment in (sl.segment_kmeans, sl.segment_ncut))

    def run_baseline():
        return rand_score(a.ravel(), b.ravel()), metrics.variation_of_information(a, b)

    return partial(sl.score, a, b), run_baseline


def make_python_call(code):
    return partial(subprocess.run, [sys.executable, "-c", code], check=True)


def iter_benchmarks(directory):
    """Yield a name, the baseline's name, a size, and a function from size to the two calls."""
    sklearn_name, skimage_name, amg_name = "scikit-learn", "scikit-image", "scikit-learn, AMG"
    yield (
        "`load_image`",
        skimage_name,
        1_200_000,
        partial(make_load_case, max_side=None, directory=directory),
    )
    yield (
        "`load_image`, to 400",
        skimage_name,
        1_200_000,
        partial(make_load_case, max_side=400, directory=directory),
    )
    yield "`kmeans`, 2 dimensions", sklearn_name, 1_000, partial(make_kmeans_case, dimensions=2)
    yield "`kmeans`, 8 dimensions", sklearn_name, 20_000, partial(make_kmeans_case, dimensions=8)
    yield "`kmeans`, 64 dimensions", sklearn_name, 5_000, partial(make_kmeans_case, dimensions=64)
    yield "`segment_kmeans`, Lab", sklearn_name, 150_000, make_segment_kmeans_case
    yield (
        "`segment_kmeans`, grey",
        sklearn_name,
        150_000,
        partial(make_segment_kmeans_case, color_space="gray"),
    )
    yield (
        "`segment_kmeans`, position",
        sklearn_name,
        150_000,
        partial(make_segment_kmeans_case, spatial_weight=0.5),
    )
    yield "`pixel_graph`", sklearn_name, 15_000, make_pixel_graph_case
    yield "`eigenpairs`, 10 neighbours", "scikit-learn, ARPACK", 5_000, make_eigenpairs_case
    yield (
        "`recursive_cut`, k = 6",
        amg_name,
        10_000,
        partial(make_cut_case, function=sl.recursive_cut),
    )
    yield "`kway_cut`, k = 6", amg_name, 10_000, partial(make_cut_case, function=sl.kway_cut)
    yield (
        "`segment_ncut`",
        skimage_name,
        150_000,
        partial(make_segment_ncut_case, function=sl.segment_ncut),
    )
    yield (
        "`ncut_tree`",
        skimage_name,
        150_000,
        partial(make_segment_ncut_case, function=sl.ncut_tree),
    )
    yield "`score`", "both", 150_000, make_score_case


def measure_case(function, run_baseline):
    seconds, (_, baseline_seconds) = time_call(function, repeats=3)[1], time_call(run_baseline)
    if baseline_seconds < 1:
        baseline_seconds = time_call(run_baseline, repeats=3)[1]
    tracemalloc.start()
    function()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return f"{1000 * seconds:,.0f} ms, {megabytes:,.0f} MB, **{baseline_seconds / seconds:.1f}×**"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--busy", type=int, default=0, help="keep this many other processes busy")
    parser.add_argument("--only", default="", help="run the rows whose name contains this")
    options = parser.parse_args()
    busy_loop = [sys.executable, "-c", "while True: pass"]
    busy_processes = [subprocess.Popen(busy_loop) for _ in range(options.busy)]
    try:
        with tempfile.TemporaryDirectory() as directory, warnings.catch_warnings(action="ignore"):
            print_row("Call", "Baseline", "Size", "At that size", "At ten times that", header=True)
            imports = "import segmentation_lab", "import sklearn.cluster, skimage.graph"
            print_row("`import`", "both", "", measure_case(*map(make_python_call, imports)), "")
            for name, baseline_name, size, make_case in iter_benchmarks(directory):
                if options.only in name:
                    print_row(
                        name,
                        baseline_name,
                        f"{size:,}",
                        measure_case(*make_case(size)),
                        measure_case(*make_case(10 * size)),
                    )
            if options.only in "`kmeans`":
                sizes = (1_000, 2), (20_000, 8), (5_000, 64)
                excess = [compare_objectives(factor * n, d) for n, d in sizes for factor in (1, 10)]
                print("\nThe objective of `kmeans` against scikit-learn's:", *excess)
    finally:
        for process in busy_processes:
            process.kill()
