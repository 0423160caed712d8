"""Adapt an image's contrast, so that the `segment_*` functions give the same segments in any units.

8-bit images are unchanged. In any other, the range of the inliers is mapped linearly to 0..1.
Outliers (hot pixels, a no-data value, stars) are compressed but never clipped.
"""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, apply_in_blocks
from .intensity import (
    BLOCK_ROW_COUNT,
    as_channels,
    rescale_range,
    split_alpha,
    to_exact_bytes,
    to_float32,
    to_rgb,
    to_uint8,
)

MIN_8_BIT_RANGE = 16  # Integers with a smaller range are counts or class numbers, unless uint8.
SAMPLE_PIXEL_COUNT = 40_000
OUTLIER_PERCENT = 0.5  # At most this much of each tail is outliers, besides the extreme values.
INLIER_MARGIN = 0.5  # An inlier is within this fraction of the central range from it.
NOISE_LAG = 4  # Pixels this far apart have independent noise, even after a blur or a resize.
NOISE_RANGE_IN_SIGMAS = 12  # Inliers within this range are only noise, on a uniform background.
WIDENED_RANGE_IN_SIGMAS = 30  # Then the outliers are the foreground, and need the contrast.
MAX_TAIL_LENGTH = 2  # As a multiple of the linear range.
HOT_PIXEL_COUNT = 12  # This many outliers are too few for a segment, and get no 8-bit level.
TAIL_LENGTH_PER_FRACTION = 1000  # In 8 bits, 0.1 % of the pixels get as many levels as the inliers.

BACKGROUNDS = np.array(list(itertools.product((1, 0), repeat=3)), np.float32)  # White first.
SUFFICIENT_CONTRAST = 0.3


def as_adapted_rgb(image: ArrayLike, *, quantize: bool = True) -> Array:
    """Return `image` as `rgb` with its contrast adapted, over a background that contrasts with it.

    With `quantize` the result is uint8. Without, outliers lie outside 0..1 and cost the inliers
    no contrast.
    """
    return adapt_channels(as_channels(image), quantize)


def adapt_channels(channels: Array, quantize: bool = True) -> Array:
    """Like `as_adapted_rgb`, for the result of `as_channels`."""
    color, opacity = split_alpha(channels)
    levels = to_exact_bytes(color)
    is_counts = (
        color.dtype != np.uint8
        and levels is not None
        and color.max() > 1
        and np.ptp(color) < MIN_8_BIT_RANGE
    )
    color = adapt_contrast(color, quantize) if levels is None or is_counts else levels
    if opacity is not None:
        color = to_rgb(color, opacity, choose_background(color, opacity))
    return to_rgb(to_uint8(color) if quantize else color)


def adapt_contrast(values: Array, keep_unit_range: bool) -> Array:
    """Map the linear range to 0..1, and compress each tail to a bounded length beyond it.

    With `keep_unit_range`, the result and its tails are then scaled to 0..1.
    """
    minimum, maximum = float(values.min()), float(values.max())
    low, high = find_linear_range(values, minimum, maximum)
    if (low, high) == (minimum, maximum):
        return rescale_range(values, low, high)

    lower_length = upper_length = MAX_TAIL_LENGTH
    if keep_unit_range:
        outlier_counts = np.array([np.count_nonzero(values < low), np.count_nonzero(values > high)])
        fractions = (outlier_counts - HOT_PIXEL_COUNT * values.shape[2]) / values.size
        lower_length, upper_length = np.clip(TAIL_LENGTH_PER_FRACTION * fractions, 1e-6, 1)

    @np.errstate(over="ignore")  # A no-data value may be the largest float.
    def compress_tails(rows: Array) -> Array:
        x = np.subtract(rows, low, dtype=float) / (high - low)
        lower_tail = lower_length * (1 - 1 / (1 + (-x).clip(min=0) / lower_length))
        upper_tail = upper_length * (1 - 1 / (1 + (x - 1).clip(min=0) / upper_length))
        return (x.clip(0, 1) - lower_tail + upper_tail).astype(np.float32)

    adapted = apply_in_blocks(compress_tails, values, BLOCK_ROW_COUNT)
    if keep_unit_range:
        adapted -= adapted.min()
        adapted /= adapted.max()
    return adapted


def find_linear_range(values: Array, minimum: float, maximum: float) -> tuple[float, float]:
    """Return the range of the inliers, widened if it holds only noise."""
    low, high, noise_sigma = find_inlier_range(values, minimum, maximum)
    if high - low > NOISE_RANGE_IN_SIGMAS * noise_sigma:
        return low, high
    width = WIDENED_RANGE_IN_SIGMAS * noise_sigma
    if width >= maximum - minimum:
        return minimum, maximum
    low = min(max((low + high - width) / 2, minimum), maximum - width)
    return low, low + width


def find_inlier_range(values: Array, minimum: float, maximum: float) -> tuple[float, float, float]:
    """Estimate the minimum, the maximum and the noise σ of the inliers of an (H, W, C) array."""
    # A no-data or saturated value may fill any area, and resizing blends it into its neighbours.
    samples = sample_neighborhoods(values)
    samples = samples[:, ((samples > minimum) & (samples < maximum)).all(axis=0)]
    if samples.size == 0:
        return minimum, maximum, 0
    low, high = np.percentile(samples[0], [OUTLIER_PERCENT, 100 - OUTLIER_PERCENT])
    if low == high:  # A single level has no range. The nearer extreme is the other level.
        low, high = (minimum, high) if low - minimum < maximum - high else (low, maximum)
    candidates = np.append(samples[0], [minimum, maximum])
    margin = INLIER_MARGIN * (high - low)
    inliers = candidates[(candidates >= low - margin) & (candidates <= high + margin)]
    # The lower half ignores edges and texture. For Gaussian noise its mean is 0.46 σ.
    differences = np.sort(np.abs(samples[1] - samples[0]))
    noise_sigma = differences[: len(differences) // 2 + 1].mean() / 0.46
    return float(inliers.min()), float(inliers.max()), float(noise_sigma)


def sample_neighborhoods(values: Array) -> Array:
    """Return a (5, n) array: a regular sample of the values, and their four diagonal neighbours."""
    height, width = values.shape[:2]
    step = math.ceil(math.sqrt(height * width / SAMPLE_PIXEL_COUNT))
    lag = min(NOISE_LAG, 1 + max(height, width) // 32)
    offsets = (0, 0), (lag, lag), (-1, -1), (-1, 1), (1, -1)
    rows, columns = np.arange(0, height, step), np.arange(0, width, step)
    grids = (
        np.ix_((rows + dy).clip(0, height - 1), (columns + dx).clip(0, width - 1))
        for dy, dx in offsets
    )
    return np.array([values[grid].ravel() for grid in grids], float)


def choose_background(color: Array, opacity: Array) -> Array:
    """Return the first of `BACKGROUNDS` that is distinct from the visible colours."""
    step = math.ceil(math.sqrt(opacity.size / SAMPLE_PIXEL_COUNT))
    visible = to_float32(color[::step, ::step][opacity[::step, ::step, 0] >= opacity.max() / 2])
    if len(visible) == 0:  # The sample missed a small object.
        visible = to_float32(color[opacity[..., 0] >= opacity.max() / 2])
    distances = np.abs(visible[:, None] - BACKGROUNDS).max(axis=2)
    contrast = np.percentile(distances, 1, axis=0)
    return BACKGROUNDS[contrast.clip(max=SUFFICIENT_CONTRAST).argmax()]
