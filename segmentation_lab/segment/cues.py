"""An image's superpixels, and the cues between them: colour, texture, boundary and learned."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from ..arrays import Array
from ..images.contrast import as_adapted_rgb
from ..images.resizing import resize_array
from ..solvers.threads import limit_blas_threads
from ..validation import as_choice, validate_type
from .blobs import split_off_blobs
from .connectivity import connect_label_map
from .filters import apply_gaussian, compute_gradient_magnitude, scale_shape
from .learned.cue import LearnedCue, build_learned_cue, compute_readout_grid, pool_grid
from .structure import compute_gate, compute_structure
from .superpixels import (
    TINY_IMAGE_PIXELS,
    compute_superpixel_means,
    compute_watershed,
    find_boundary_pairs,
)
from .textons import (
    TEXTON_COUNT,
    assign_textons,
    compute_cooccurrence,
    compute_texture_features,
    count_textons,
)
from .upsampling import upsample_labels

CUES = ("color", "texture", "boundary")  # The default. "learned" is opt-in: it needs a download.

# These were chosen, not fitted. Colours and gradients have a scale where black to white is 100.
WORKING_PIXELS = 40_000  # The maximum size of the working image, on which cues are measured.
TONE_CURVE = (np.arange(256, dtype=np.float32) / 255 + 0.02) ** 0.6  # Adds contrast to shadows.
# To luminance, red − green and yellow − blue. Chroma has a high weight, as shading preserves it.
RGB_TO_OPPONENT = np.array([[30, 320, 160], [59, -320, 160], [11, 0, -320]], np.float32)
COLOR_SIGMA, GRADIENT_SIGMA = 0.7, 0.5  # Enough that a single pixel makes no watershed marker.
BOUNDARY_EPSILON = 0.5  # Keeps the boundary cues positive.
COOCCURRENCE_EPSILON = 0.04  # Relative to a uniform distribution. It bounds the inverse.


@dataclass(frozen=True)
class Measures:
    """The result of `measure`, for an image with n superpixels and m pairs of adjacent ones.

    The working image is the input, reduced from (H, W) to (h, w): at most 40,000 pixels.

    Attributes
    ----------
    superpixels : (H, W) ndarray
        The labels 0..n − 1, in order of first appearance. Each superpixel is 4-connected.
    working_superpixels : (h, w) ndarray
        The same superpixels in the working image.
    area : (n,) ndarray
        Each superpixel's fraction of the image.
    colors : (n, 3) ndarray
        Each superpixel's mean RGB in about 0..1, with low weights on edge pixels.
    words : (h, w) ndarray
        Each pixel's texton: its K-Means cluster by colour and texture, in 0..95.
    counts : (n, 96) ndarray
        Each superpixel's texton histogram, in pixels.
    histograms : (n, 96) ndarray
        `counts`, normalised and smoothed over textons that co-occur.
    pairs : (2, m) ndarray
        The superpixels that are adjacent in the working image, with the lower label first.
    full_size_pairs : (2, about m) ndarray
        Those that are adjacent in `superpixels`, whose boundaries were snapped to the edges.
    length : (m,) ndarray
        The length of each pair's boundary, in units that give the image an area of 1.
    inverse_cooccurrence : (m,) ndarray
        High if the textons of the two superpixels are seldom close together in this image.
    structure : (m,) ndarray
        About 1 on a boundary that survives a blur, and about 0.1 inside fine texture or noise.
    boundary_gradient : (m,) ndarray
        The mean luminance gradient magnitude along the boundary.
    step : (m,) ndarray
        The mean colour difference across the boundary.
    learned : LearnedCue or None
        The pretrained network's cue, if `cues` includes "learned".
    """

    superpixels: Array
    working_superpixels: Array
    area: Array
    colors: Array
    words: Array
    counts: Array
    histograms: Array
    pairs: Array
    full_size_pairs: Array
    length: Array
    inverse_cooccurrence: Array
    structure: Array
    boundary_gradient: Array
    step: Array
    learned: LearnedCue | None = None


def as_cues(cues: Any) -> frozenset[str]:
    """Return one cue's name, or any iterable of names, as a set."""
    validate_type("cues", cues, Iterable, "a list of names")
    names = [cues] if isinstance(cues, str) else cues
    return frozenset(as_choice("each cue in cues", name, (*CUES, "learned")) for name in names)


def measure(image: ArrayLike, cues: Collection[str] = CUES) -> Measures:
    """Compute an image's superpixels, and the cues between adjacent ones.

    Parameters
    ----------
    image : array_like
        Unless it is 8-bit, its contrast is adapted, so its units do not matter.
    cues : collection of {"color", "texture", "boundary", "learned"}
        "color" and "texture" select the features of the textons. Without "boundary", the boundary
        cues are constant. "learned" runs the network of `learned_features`. The superpixels do
        not depend on `cues`.

    Returns
    -------
    Measures
        The input of `superpixel_graph`. A photograph has about 1,000 superpixels. In an image of
        up to 1,024 pixels, each pixel is one.
    """
    return measure_cues(as_adapted_rgb(image), as_cues(cues))


def measure_cues(rgb: Array, cues: Collection[str] = CUES) -> Measures:
    """Return `measure` of the contrast-adapted uint8 array `rgb`, without validation."""
    measures = measure_low_level_cues(rgb, cues)
    return add_learned_cue(measures, compute_readout_grid(rgb)) if "learned" in cues else measures


def add_learned_cue(measures: Measures, readout_grid: Array) -> Measures:
    """Return `measures` with the cue from `compute_readout_grid` of the same image."""
    readouts = pool_grid(readout_grid, measures.working_superpixels)
    return replace(measures, learned=build_learned_cue(readouts, measures.area, measures.pairs))


def build_working_image(rgb: Array) -> tuple[Array, Array]:
    """Return the opponent colours, and the luminance gradient magnitude at twice their size."""
    detail_shape, working_shape = (
        scale_shape(rgb.shape, min(size, rgb[..., 0].size))
        for size in (4 * WORKING_PIXELS, WORKING_PIXELS)
    )
    # A box filter would alias fine stripes into broad bands.
    color = TONE_CURVE.take(resize_array(rgb, detail_shape, "LANCZOS")) @ RGB_TO_OPPONENT
    return resize_array(color, working_shape, "BICUBIC"), compute_gradient_magnitude(color[..., :1])


@limit_blas_threads()
def measure_low_level_cues(rgb: Array, cues: Collection[str]) -> Measures:
    """Compute the superpixels, and the cues that need no network."""
    color, fine_detail = build_working_image(rgb)
    detail = resize_array(fine_detail, color.shape)
    color_gradient = compute_gradient_magnitude(apply_gaussian(color, COLOR_SIGMA))
    gradient_magnitude = apply_gaussian(color_gradient + detail, GRADIENT_SIGMA)
    gradient = (ndimage.sobel(color[..., 0], 0) + 1j * ndimage.sobel(color[..., 0], 1)) / 8
    structure = compute_structure(color, fine_detail, gradient)

    # Suppressing the gradient inside a texture keeps superpixels from crossing its boundary.
    labels = compute_watershed(gradient_magnitude * compute_gate(2 * structure))
    labels = split_off_blobs(labels, color, gradient_magnitude)
    superpixels, renumbering, full_size_pairs = connect_label_map(upsample_labels(labels, rgb))
    labels, n = renumbering.astype(np.intp)[labels], len(renumbering)
    mean_colors = compute_superpixel_means(color, labels, gradient_magnitude)

    pixel_pairs = find_boundary_pairs(labels)
    a, b = labels.take(pixel_pairs)
    keys, pair_indices, length = np.unique(
        np.minimum(a, b) * n + np.maximum(a, b), return_inverse=True, return_counts=True
    )
    i, j = np.divmod(keys, n)
    color_differences = np.subtract(*color.reshape(-1, 3).take(pixel_pairs, axis=0))

    def compute_boundary_cue(values: Array) -> Array:
        means = BOUNDARY_EPSILON + np.bincount(pair_indices, values) / length
        # Without the cue every boundary has the median, which preserves the scale of W.
        return means if "boundary" in cues or n == 1 else np.full_like(means, np.median(means))

    has_texture = "texture" in cues and labels.size > TINY_IMAGE_PIXELS
    texture = compute_texture_features(gradient, detail)
    textons = assign_textons(np.dstack([color * ("color" in cues), texture * has_texture]))
    counts = count_textons(textons, labels, n)
    histograms = counts / counts.sum(axis=1, keepdims=True)
    joint = compute_cooccurrence(textons, scale=(labels.size / WORKING_PIXELS) ** 0.5)
    conditional = joint / joint.sum(axis=1, keepdims=True)
    cooccurrence = np.einsum("et,et->e", (histograms @ joint)[i], histograms[j]) * TEXTON_COUNT**2
    return Measures(
        superpixels=superpixels,
        working_superpixels=labels,
        area=counts.sum(axis=1) / labels.size,
        colors=mean_colors @ np.linalg.inv(RGB_TO_OPPONENT),
        words=textons,
        counts=counts,
        histograms=(histograms @ (conditional @ conditional)).astype(np.float32),
        pairs=np.array([i, j]),
        full_size_pairs=full_size_pairs,
        length=length / np.sqrt(labels.size),
        inverse_cooccurrence=1 / (cooccurrence + COOCCURRENCE_EPSILON),
        structure=np.bincount(pair_indices, structure.take(pixel_pairs).mean(axis=0)) / length,
        boundary_gradient=compute_boundary_cue(detail.take(pixel_pairs).mean(axis=0)),
        step=compute_boundary_cue(np.linalg.norm(color_differences, axis=1)),
    )
