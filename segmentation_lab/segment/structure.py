"""Distinguishing a region boundary from an edge inside fine texture or noise, by blurring."""

import numpy as np
from scipy import ndimage

from ..arrays import Array
from ..images.resizing import resize_array
from .filters import apply_gaussian, compute_gradient_magnitude

MIN_STRUCTURE = 0.35  # A boundary has about 1, a constant area 0.25, and fine stripes or noise 0.1.
COARSE_FACTOR, MIN_COARSE_SIDE = 3, 8  # The coarse scale is this much smaller, down to this size.
COARSE_SIGMA = 0.7
DETAIL_WEIGHT = 0.4  # The detail gradient has moiré where stripes are near the resolution limit.
COARSE_OFFSET, FINE_OFFSET = 0.25, 1  # Added to the gradients, which are 0 in a constant area.
NEIGHBOR_WEIGHT = 0.5
BORDER = 2  # In coarse pixels. The last stripe before the image border looks like a boundary.


def compute_structure(color: Array, detail: Array, gradient: Array) -> Array:
    """Return each pixel's ratio of coarse-scale to fine-scale gradient magnitude.

    `gradient` is the luminance gradient as a complex number. `detail` is its magnitude, measured
    at up to twice the resolution of `color`.
    """
    detail = resize_array(detail, color.shape, "HAMMING")  # A box filter would alias.
    orientation = gradient**2 / (np.abs(gradient) + np.float32(1e-6))
    features = np.dstack([color, DETAIL_WEIGHT * detail, orientation.real, orientation.imag])
    factor = np.clip(max(detail.shape) / MIN_COARSE_SIDE, 1, COARSE_FACTOR)
    shape = tuple(int(np.ceil(side / factor)) for side in detail.shape)
    coarse = apply_gaussian(resize_array(features, shape, "BICUBIC"), COARSE_SIGMA)
    fine = resize_array(compute_gradient_magnitude(color) + detail, shape, "BILINEAR")
    fine = apply_gaussian(fine, COARSE_SIGMA)
    # Next to a strong edge, its own blurred gradient is no evidence of a second boundary.
    fine = np.maximum(fine, NEIGHBOR_WEIGHT * ndimage.maximum_filter(fine, 5))
    ratio = (compute_gradient_magnitude(coarse) + COARSE_OFFSET) / (fine + FINE_OFFSET)
    if min(shape) > 10 * BORDER:
        ratio = np.minimum(ratio, np.pad(ratio[BORDER:-BORDER, BORDER:-BORDER], BORDER, "edge"))
    return resize_array(ratio, detail.shape, "BILINEAR")


def compute_gate(structure: Array) -> Array:
    """Return a factor that is 1 at a boundary, and falls to 0.1 in texture or a constant area."""
    return (structure / MIN_STRUCTURE).clip(0.1, 1)
