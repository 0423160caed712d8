"""The feature vector of each pixel: its colour, and optionally its position."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, apply_in_blocks
from ..validation import as_choice, as_nonnegative, validate_parameters
from .intensity import as_rgb, to_float32

COLOR_SPACES = ("lab", "rgb", "gray")
MAX_SPATIAL_WEIGHT = 1e12  # The features are float32.

as_color_space = partial(as_choice, choices=COLOR_SPACES)
as_spatial_weight = partial(as_nonnegative, maximum=MAX_SPATIAL_WEIGHT)

_LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32)
_RGB_TO_XYZ = np.array(
    [
        [0.412453, 0.357580, 0.180423],
        [0.212671, 0.715160, 0.072169],
        [0.019334, 0.119193, 0.950227],
    ],
    np.float32,
)
_RGB_TO_XYZ /= _RGB_TO_XYZ.sum(axis=1, keepdims=True)  # Relative to the white point.


def convert_rgb_to_lab(rgb: Array) -> Array:
    """Convert (n, 3) sRGB in 0..1 to CIE Lab divided by 100, so that lightness is in 0..1 too.

    scikit-image's `rgb2lab` takes three times as long, which would slow `segment_kmeans`.
    """
    linear = np.where(rgb > 0.04045, (np.abs(rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = _RGB_TO_XYZ @ linear.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.stack([1.16 * y - 0.16, 5 * (x - y), 2 * (y - z)]).T


def convert_color_space(rgb: Array, color_space: str) -> Array:
    """Convert (n, 3) sRGB in 0..1 to one of `COLOR_SPACES`."""
    if color_space == "lab":  # The blocks are so small that BLAS starts no threads.
        return apply_in_blocks(convert_rgb_to_lab, rgb, size=1 << 14)
    return rgb if color_space == "rgb" else (rgb * _LUMA).sum(axis=1, keepdims=True)


@validate_parameters(color_space=as_color_space, spatial_weight=as_spatial_weight)
def pixel_features(
    image: ArrayLike, *, color_space: str = "lab", spatial_weight: float = 0.0
) -> Array:
    """Return one feature vector for each pixel, in row-major order.

    Parameters
    ----------
    image : array_like or Pillow image
        It is scaled as by `as_image`.
    color_space : {"lab", "rgb", "gray"}
        Lab is divided by 100, so that lightness runs from 0 to 1 as the other spaces' axes do.
    spatial_weight : float
        If positive, the row and the column follow the colour, scaled so that the image's longer
        side has this length.

    Returns
    -------
    (H * W, d) ndarray of float32
    """
    rgb = as_rgb(image)  # It may be the caller's array.
    features = compute_pixel_features(rgb, color_space, spatial_weight)
    return features.copy() if np.may_share_memory(features, rgb) else features


def compute_pixel_features(
    rgb: Array, color_space: str, spatial_weight: float = 0.0, rows: slice = slice(None)
) -> Array:
    """Like `pixel_features`, for these `rows` of a converted image. It may return a view."""
    colors = convert_color_space(to_float32(rgb[rows]).reshape(-1, 3), color_space)
    if spatial_weight == 0:
        return colors
    positions = np.indices(rgb[rows].shape[:2], dtype=np.float32).reshape(2, -1)
    positions[0] += rows.start or 0
    positions *= float(spatial_weight) / max(rgb.shape[:2])
    return np.vstack([colors.T, positions]).T
