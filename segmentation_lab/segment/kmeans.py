"""K-Means on an image's pixels, accelerated by clustering a histogram of weighted points."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, apply_in_blocks, find_run_starts, lookup_values, renumber_labels
from ..images.contrast import as_adapted_rgb
from ..images.features import (
    as_color_space,
    as_spatial_weight,
    compute_pixel_features,
    convert_color_space,
)
from ..methods.kmeans import assign_labels, initialize_centroids, run_lloyd
from ..validation import as_count, as_seed, validate_parameters
from .histogram import build_histogram

MAX_CLUSTERS = 1024
STRIP_PIXELS = 13_000_000  # The features of a larger image are computed in strips, to save memory.
RESTARTS = 4
TRIAL_ITERATIONS = 5  # Usually enough to tell which initialisation will converge lowest.
TOLERANCE = 0.002  # Stop once under this fraction of the fine bins change their label.
COARSE_BINS = 60  # Per cluster, for choosing an initialisation.
FINE_BINS = 300  # Per cluster, for refining it.


@validate_parameters(
    k=partial(as_count, maximum=MAX_CLUSTERS),
    color_space=as_color_space,
    spatial_weight=as_spatial_weight,
    seed=as_seed,
    restarts=as_count,
)
def segment_kmeans(
    image: ArrayLike,
    k: int,
    *,
    color_space: str = "lab",
    spatial_weight: float = 0.0,
    seed: int = 0,
    restarts: int = RESTARTS,
) -> Array:
    """Segment an image by K-Means on its pixels.

    The centroids are fitted to a fine histogram; every pixel is then assigned to the nearest.

    Parameters
    ----------
    image : array_like
        Unless it is 8-bit, its contrast is adapted, so its units do not matter.
    k : int
        The number of segments, at most 1,024. With fewer distinct points, each is a segment.
    color_space : {"lab", "rgb", "gray"}
    spatial_weight : float
        The weight of a pixel's position relative to its colour; see `pixel_features`.
    seed : int
        The seed of the random initialisation.
    restarts : int
        The number of k-means++ initialisations to try.

    Returns
    -------
    (H, W) ndarray of int32
        Labels 0, 1, ... in order of first appearance, row by row. A segment need not be connected.
    """
    rgb = as_adapted_rgb(image, quantize=False)
    return make_kmeans_segmenter(rgb, color_space, spatial_weight)(k, seed, restarts)


def make_kmeans_segmenter(
    rgb: Array, color_space: str, spatial_weight: float
) -> Callable[[int, int, int], Array]:
    """Return a function from (k, seed, restarts) to labels, which reuses the features of `rgb`."""
    if rgb.dtype == np.uint8 and spatial_weight == 0:
        return make_color_segmenter(rgb, color_space)
    strip_height = 1 + STRIP_PIXELS // rgb.shape[1]
    strip_starts = range(0, len(rgb), strip_height)

    @lru_cache(1)
    def get_points(y: int) -> Array:
        return compute_pixel_features(rgb, color_space, spatial_weight, slice(y, y + strip_height))

    def segment_pixels(k: int, seed: int, restarts: int) -> Array:
        strips = [build_histogram(get_points(y), None, FINE_BINS * (k + 2)) for y in strip_starts]
        points, weights = map(np.concatenate, zip(*strips, strict=True))
        centroids = fit_centroids(points, weights, k, seed, restarts)
        labels = [assign_labels(get_points(y), centroids) for y in strip_starts]
        return renumber_labels(np.concatenate(labels, dtype=np.int16)).reshape(rgb.shape[:2])

    return segment_pixels


def make_color_segmenter(rgb: Array, color_space: str) -> Callable[[int, int, int], Array]:
    """Like `make_kmeans_segmenter`, but with one point for each distinct 8-bit colour."""
    pixel_codes = apply_in_blocks(pack_colors, rgb.reshape(-1, 3))
    sorted_codes = np.sort(pixel_codes)  # np.unique makes further passes over the pixels.
    starts = find_run_starts(sorted_codes)
    codes = sorted_codes.take(starts)
    counts = np.diff(starts, append=len(sorted_codes)).astype(float)
    colors = np.array([codes >> 16, codes >> 8 & 255, codes & 255], np.float32).T / 255
    points = convert_color_space(colors, color_space)
    get_lookup_table = cache(partial(np.empty, 1 << 24))  # By dtype, with an entry for each code.

    def segment_colors(k: int, seed: int, restarts: int) -> Array:
        histogram = build_histogram(points, counts, FINE_BINS * (k + 2))
        table = get_lookup_table(np.min_scalar_type(k - 1))
        table[codes] = assign_labels(points, fit_centroids(*histogram, k, seed, restarts))
        return renumber_labels(lookup_values(table, pixel_codes)).reshape(rgb.shape[:2])

    return segment_colors


def pack_colors(pixels: Array) -> Array:
    """Return the 24-bit code 0xRRGGBB of each of the (n, 3) uint8 `pixels`."""
    red, green, blue = pixels.T
    return red.astype(np.int32) << 16 | green.astype(np.int32) << 8 | blue


def fit_centroids(points: Array, weights: Array, k: int, seed: int, restarts: int) -> Array:
    """Try `restarts` initialisations on a coarse histogram, and refine the best on `points`."""
    X, w = build_histogram(points, weights, COARSE_BINS * (k + 2))
    rng = np.random.default_rng(seed)
    initializations = [initialize_centroids(X, k, w, "k-means++", rng) for _ in range(restarts)]
    trials = [run_lloyd(X, mu, w, max_iterations=TRIAL_ITERATIONS) for mu in initializations]
    best = min(trials, key=lambda trial: trial.objective)
    converged = run_lloyd(X, best.centroids, w)
    return run_lloyd(points, converged.centroids, weights, TOLERANCE).centroids
