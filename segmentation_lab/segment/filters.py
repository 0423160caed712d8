"""Spatial filters for multichannel images, and the sizes at which they run."""

import numpy as np
from scipy import ndimage

from ..arrays import Array


def apply_gaussian(array: Array, sigma: float) -> Array:
    """Blur each channel of an (h, w) or (h, w, channels) array."""
    return ndimage.gaussian_filter(array, sigma, axes=(0, 1), truncate=3)


def compute_gradient_magnitude(array: Array) -> Array:
    """Return the norm of the central differences of an (h, w, channels) array, as (h, w)."""
    padded = np.pad(array, ((1, 1), (1, 1), (0, 0)), mode="edge")
    dy, dx = padded[2:, 1:-1] - padded[:-2, 1:-1], padded[1:-1, 2:] - padded[1:-1, :-2]
    return np.sqrt(np.einsum("yxc->yx", dy**2 + dx**2)) / 2


def scale_shape(shape: tuple[int, ...], size: int) -> tuple[int, ...]:
    """Return a height and width with the aspect ratio of `shape`, and a product of about `size`."""
    scale = np.sqrt(size / (shape[0] * shape[1]))
    return tuple(int(np.clip(round(side * scale), 1, size)) for side in shape[:2])
