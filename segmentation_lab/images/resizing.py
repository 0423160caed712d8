"""Resize images, feature grids and label maps."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from ..arrays import Array
from ..validation import as_count, validate_parameters
from .intensity import as_rgb, to_float32


@validate_parameters(max_side=as_count)
def shrink(image: ArrayLike, max_side: int) -> Array:
    """Convert an image as `as_image` does, and downsample it by area averaging.

    Parameters
    ----------
    image : array_like or Pillow image
    max_side : int
        The maximum height and width of the result. A smaller image is not enlarged.

    Returns
    -------
    (h, w, 3) ndarray of float32 in 0..1
        A new array with the aspect ratio of `image`.
    """
    return to_float32(shrink_rgb(as_rgb(image), max_side), copy=True)


def shrink_rgb(rgb: Array, max_side: int | None) -> Array:
    """Like `shrink`, for a converted image. It keeps the dtype, and may return `rgb` itself."""
    shape = fit_size(rgb.shape, max_side)
    return rgb if shape == rgb.shape[:2] else resize_array(rgb, shape)


def fit_size(shape: tuple[int, ...], max_side: int | None) -> tuple[int, int]:
    """Return the first two sides of `shape`, scaled down so that neither exceeds `max_side`."""
    scale = 1 if max_side is None else min(1, max_side / max(shape[:2]))
    return max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))


def resize_array(array: Array, shape: tuple[int, ...], method: str = "BOX") -> Array:
    """Resample by one of Pillow's methods: "BOX" averages, and "NEAREST" suits labels."""
    if array.ndim == 3 and array.dtype != np.uint8:  # Pillow has no floating-point colour.
        return np.dstack(
            [resize_array(channel, shape, method) for channel in array.transpose(2, 0, 1)]
        )
    return np.asarray(Image.fromarray(array).resize((shape[1], shape[0]), Image.Resampling[method]))
