"""Validate an image and scale its intensities to 0..1.

The result is called `rgb`: an (H, W, 3) array whose dtype gives its scale, as in scikit-image.
uint8 has the range 0..255 and float32 has 0..1. It is uint8 if that is lossless.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from ..arrays import BLOCK_SIZE, Array, apply_in_blocks
from ..validation import as_numbers

BLOCK_ROW_COUNT = 16  # Images are converted in blocks, as full-size temporaries triple the memory.
WHITE = np.ones(3, np.float32)
MIN_OPAQUE_FRACTION = 0.01  # Alpha has a plateau at its maximum. A measured band has none.


def as_image(image: ArrayLike) -> Array:
    """Return an image as RGB in 0..1, with transparency composited over white.

    Parameters
    ----------
    image : array_like or Pillow image
        Grey, RGB or RGBA, of bool, integers or floats. 8-bit levels (integers in 0..255, also if
        divided by 255 or multiplied by 257) are mapped from 0..255. Other values within 0..1 are
        kept. Any other image is scaled linearly from its minimum to its maximum, without clipping.

    Returns
    -------
    (H, W, 3) ndarray of float32
        A new array.

    Raises
    ------
    ValueError
        If `image` is empty, is not finite, or has another shape, such as channels first. The
        message gives the code that selects from the channels.

    Notes
    -----
    The fourth of four channels is alpha, and is ignored if it is all zero. One that varies but is
    nowhere opaque is refused as a measured band.
    """
    return to_float32(as_rgb(image), copy=True)


def as_rgb(image: ArrayLike) -> Array:
    """Like `as_image`, but uint8 if that is lossless, and possibly a view of `image`."""
    return convert_channels_to_rgb(as_channels(image))


def convert_channels_to_rgb(channels: Array) -> Array:
    """Like `as_rgb`, for the result of `as_channels`."""
    color, opacity = split_alpha(channels)
    return to_rgb(scale_intensities(color), opacity)


def as_channels(image: Any) -> Array:
    """Return `image` as an (H, W, C) array with 1, 3 or 4 channels, in its own units."""
    if isinstance(image, str | bytes):
        raise ValueError("image must be an array; load_image reads one from a file")
    if isinstance(image, Image.Image) and image.mode[0] not in "IF":  # I and F exceed 8 bits.
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    array = as_numbers("image", image)
    if array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (1, 3, 4)):
        return np.atleast_3d(array)
    if array.ndim == 3 and (array.shape[2] < min(array.shape[:2]) or array.shape[2] == 2):
        advice = "Select one channel with image[..., 0], or use all with feature_graph(image)"
    else:
        advice = (
            "If the first axis is a channel, Z or stack axis, select a plane with image[0], or "
            "move RGB channels last with np.moveaxis(image, 0, -1)"
        )
    raise ValueError(
        f"image must have shape (H, W), (H, W, 3) or (H, W, 4), not {array.shape}. {advice}"
    )


def split_alpha(channels: Array) -> tuple[Array, Array | None]:
    """Split `channels` into colour and opacity in 0..1, which is None for an opaque image."""
    if channels.shape[2] in (1, 3):
        return channels, None
    color, alpha = channels[..., :-1], channels[..., -1:]
    if not alpha.any():  # Padding, as in RGBX. As alpha it would hide the image.
        return color, None
    levels = to_exact_bytes(alpha)
    maximum = float(alpha.max())
    maximum_count = np.count_nonzero(alpha == maximum)
    if levels is None and maximum > 1:  # The scale is unknown, so the maximum is taken as opaque.
        opacity = np.divide(alpha, maximum, dtype=np.float32)
        is_alpha = maximum_count >= MIN_OPAQUE_FRACTION * alpha.size
    else:  # Alpha reaches half opacity, or is a uniform watermark.
        opacity = alpha.astype(np.float32) if levels is None else to_float32(levels)
        is_alpha = opacity.max() >= 0.5 or maximum_count == np.count_nonzero(alpha)
    if not is_alpha or opacity.min() < 0:
        raise ValueError(
            f"image has {channels.shape[2]} channels, and the last (maximum {maximum:g}) is not "
            "opaque enough to be alpha. Select channels with image[..., :3] or image[..., 0], or "
            "use all with feature_graph(image)"
        )
    return color, None if opacity.min() == 1 else opacity


def scale_intensities(values: Array) -> Array:
    """Keep 8-bit levels and values within 0..1. Scale any others from their range."""
    levels = to_exact_bytes(values)
    if levels is not None:
        return levels
    low, high = float(values.min()), float(values.max())
    if low >= 0 and high <= 1:
        return values.astype(np.float32, copy=False)
    return rescale_range(values, low, high)


def describe_scaling(channels: Array) -> str:
    """Return a title suffix with the range that `scale_intensities` maps to 0..1, if any."""
    color, _ = split_alpha(channels)
    low, high = float(color.min()), float(color.max())
    is_kept = (low >= 0 and high <= 1) or to_exact_bytes(color) is not None
    return "" if is_kept else f" (scaled from {low:.6g} to {high:.6g})"


def rescale_range(values: Array, low: float, high: float) -> Array:
    """Map `low` to 0 and `high` to 1. A constant image is white if positive, and else black."""
    if low == high:
        return np.full(values.shape, 255 if high > 0 else 0, np.uint8)

    def rescale_rows(rows: Array) -> Array:  # In float64, as a small range may be far from zero.
        return (np.subtract(rows, low, dtype=float) / (high - low)).astype(np.float32)

    scaled = apply_in_blocks(rescale_rows, values, BLOCK_ROW_COUNT)
    levels = to_exact_bytes(scaled)
    return scaled if levels is None else levels


@np.errstate(over="ignore")  # A no-data value may be the lowest float.
def to_exact_bytes(values: Array) -> Array | None:
    """Return 8-bit levels as uint8, also if divided by 255 or multiplied by 257; else None."""
    maximum = float(values.max())
    if values.dtype == np.uint8 and maximum > 1:
        return values
    factor = np.float32(255 if maximum <= 1 else 1 if maximum <= 255 else 1 / 257)
    flat_values, levels = values.ravel(), np.empty(values.size, np.uint8)
    for start in range(0, values.size, 4 * BLOCK_SIZE):
        exact = flat_values[start : start + 4 * BLOCK_SIZE] * factor
        rounded = np.rint(exact).clip(0, 255)
        if (np.abs(exact - rounded) > 1e-6 * rounded).any():
            return None
        levels[start : start + exact.size] = rounded
    return levels.reshape(values.shape)


def to_rgb(color: Array, opacity: Array | None = None, background: Array = WHITE) -> Array:
    """Return scaled grey or RGB `color` as `rgb`, composited over `background`."""
    if opacity is None:
        return color if color.shape[2] == 3 else color.repeat(3, axis=2)
    rgb = np.empty((*color.shape[:2], 3), np.float32)
    for start in range(0, len(rgb), BLOCK_ROW_COUNT):
        rows = slice(start, start + BLOCK_ROW_COUNT)
        rgb[rows] = to_float32(color[rows]) * opacity[rows] + background * (1 - opacity[rows])
    return rgb


def to_float32(rgb: Array, *, copy: bool = False) -> Array:
    """Return `rgb` in 0..1. With `copy`, the result never shares memory with it."""
    return rgb / np.float32(255) if rgb.dtype == np.uint8 else np.array(rgb, copy=copy)


def to_uint8(rgb: Array) -> Array:
    """Return `rgb` in 0..255, rounded to the nearest level."""
    if rgb.dtype == np.uint8:
        return rgb
    return apply_in_blocks(lambda rows: np.rint(255 * rows).astype(np.uint8), rgb, BLOCK_ROW_COUNT)
