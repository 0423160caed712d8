"""Functions that create panels with one value per pixel."""

from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from numpy.typing import ArrayLike

from ...arrays import Array, average_by_group, rank_values
from ...images.intensity import (
    as_channels,
    convert_channels_to_rgb,
    describe_scaling,
    to_float32,
    to_uint8,
)
from ...segment.superpixels import find_boundary_pairs
from ...validation import as_labels
from .alignment import match_labels, match_sign
from .colors import as_color_indices, get_palette
from .panels import ColorbarPanel, ImagePanel, as_title


def picture(
    image: ArrayLike,
    title: str = "The picture",
    *,
    outline: Array | None = None,
    marker: tuple[int, int] | None = None,
) -> ImagePanel:
    """Draw an image, optionally with segment boundaries.

    Parameters
    ----------
    image : array_like or Pillow image
        Converted as by `as_image`. If it is rescaled, its range is appended to the title.
    title : str, optional
    outline : (H, W) or (H * W,) array_like of int, optional
        Labels whose boundaries are drawn as yellow lines.
    marker : (int, int), optional
        The row and column of a pixel to circle.

    Returns
    -------
    ImagePanel

    Raises
    ------
    ValueError
        If `title` is not a string, or `outline` does not have one integer per pixel.
    """
    rgb, title = convert_titled_image(image, title)
    outline = None if outline is None else as_pixel_labels(outline, rgb)
    return ImagePanel(title, rgb.copy(), outline, marker)  # The caller may modify its array.


def painted(image: ArrayLike, labels: Array, title: str, *, lines: bool = False) -> ImagePanel:
    """Draw each segment in its mean colour.

    Parameters
    ----------
    image : array_like or Pillow image
        As for `picture`.
    labels : (H, W) or (H * W,) array_like of int
    title : str
    lines : bool, optional
        Whether to draw the boundaries too.

    Returns
    -------
    ImagePanel
    """
    rgb, title = convert_titled_image(image, title)
    return paint_segments(rgb, as_pixel_labels(labels, rgb), title, lines=lines)


def paint_segments(rgb: Array, labels: Array, title: str, *, lines: bool = False) -> ImagePanel:
    """Like `painted`, for a converted image and (H, W) labels."""
    labels = rank_values(labels)
    means = average_by_group(to_float32(rgb).reshape(-1, 3), labels.ravel(), labels.max() + 1)
    colorize = partial(to_uint8(means).take, axis=0)
    return ImagePanel(title, labels, outline=labels if lines else None, colorize=colorize)


def segments(labels: ArrayLike, title: str, *, steady: bool = True) -> ImagePanel:
    """Draw each label in a distinct colour.

    Parameters
    ----------
    labels : (H, W) array_like of int
        Any integers. Colours repeat beyond 2,048 distinct labels.
    title : str
    steady : bool, optional
        In an explorer, permute the colours to match those of the previous panel.

    Returns
    -------
    ImagePanel
    """
    indices = as_plane("labels", as_color_indices(labels))
    align = match_labels if steady else None
    return ImagePanel(
        title, indices, colorize=lookup_label_colors, align=align, is_photograph=False
    )


def tinted(image: ArrayLike, labels: Array, title: str) -> ImagePanel:
    """Draw the labels' colours and boundaries over a greyscale copy of the image.

    Parameters
    ----------
    image : array_like or Pillow image
        As for `picture`.
    labels : (H, W) or (H * W,) array_like of int
    title : str

    Returns
    -------
    ImagePanel
    """
    rgb, title = convert_titled_image(image, title)
    return blend_segment_colors(rgb, as_pixel_labels(labels, rgb), title)


def blend_segment_colors(rgb: Array, labels: Array, title: str) -> ImagePanel:
    """Like `tinted`, for a converted image and (H, W) labels."""
    indices = as_color_indices(labels)
    light_gray = to_float32(rgb).mean(axis=2, keepdims=True) ** 0.6
    blended = 0.55 * get_palette(indices.max() + 1)[indices] + 0.45 * light_gray
    return ImagePanel(title, blended, outline=indices)


def field(
    values: Array,
    title: str,
    *,
    outline: Array | None = None,
    marker: tuple[int, int] | None = None,
    limits: tuple[float, float] | None = None,
    steady: bool = False,
) -> ColorbarPanel:
    """Draw one number per pixel in false colour, with a colour bar.

    Parameters
    ----------
    values : (H, W) array_like
        NaN is drawn grey.
    title : str
    outline : (H, W) or (H * W,) array_like of int, optional
        Labels whose boundaries are drawn.
    marker : (int, int), optional
        The row and column of a pixel to circle.
    limits : (float, float), optional
        The range of the colour bar. By default it ends at the maximum magnitude, and starts at 0
        or, if any value is negative, is symmetric. With a negative lower limit the colormap runs
        from blue through white to red; otherwise it is viridis.
    steady : bool, optional
        In an explorer, choose the sign that agrees with the previous panel. Use it for
        eigenvectors, whose sign is arbitrary.

    Returns
    -------
    ColorbarPanel
    """
    values = as_plane("values", np.asarray(values, float))
    max_magnitude = float(np.nanmax(np.abs(values))) or 1.0
    low, high = limits or (-max_magnitude if np.nanmin(values) < 0 else 0, max_magnitude)
    colormap = colormaps["RdBu_r" if low < 0 else "viridis"].with_extremes(bad="#555555")
    scale = ScalarMappable(Normalize(low, high), colormap)
    return ColorbarPanel(
        title,
        values,
        outline=None if outline is None else as_pixel_labels(outline, values),
        marker=marker,
        colorize=lambda array: scale.to_rgba(array, bytes=True)[..., :3],
        align=match_sign if steady and low < 0 else None,
        is_photograph=False,
        scale=scale,
    )


def weak_edges(superpixels: Array, weights: Array, pairs: Array, title: str) -> ImagePanel:
    """Draw the boundaries between superpixels, darker where the edge weight is lower.

    Parameters
    ----------
    superpixels : (H, W) ndarray of int
    weights : (m,) ndarray
        The positive weight of each edge.
    pairs : (2, m) ndarray of int
        The superpixels that each edge joins.
    title : str

    Returns
    -------
    ImagePanel
    """
    log_weights = np.log(weights)
    darkness = np.interp(log_weights, np.percentile(log_weights, [2, 50]), [1, 0.06])
    pair_darkness = np.zeros((superpixels.max() + 1,) * 2)
    pair_darkness[*pairs] = pair_darkness[*pairs[::-1]] = darkness
    pixel_pairs = find_boundary_pairs(superpixels)
    gray = np.ones(superpixels.size)
    for pixels in pixel_pairs:
        np.minimum.at(gray, pixels, 1 - pair_darkness[*superpixels.take(pixel_pairs)])
    return ImagePanel(title, gray.reshape(*superpixels.shape, 1).repeat(3, axis=2))


def convert_titled_image(image: ArrayLike, title: str) -> tuple[Array, str]:
    """Return `image` as `rgb`, and `title` with the intensity range if that was rescaled."""
    channels = as_channels(image)
    return convert_channels_to_rgb(channels), as_title(title) + describe_scaling(channels)


def as_plane(name: str, values: Array) -> Array:
    """Return `values` if it is two-dimensional."""
    if values.ndim != 2:
        raise ValueError(f"{name} must have one entry a pixel, shape (H, W), not {values.shape}")
    return values


def as_pixel_labels(labels: ArrayLike, rgb: Array) -> Array:
    """Return flat or (H, W) `labels` with the height and width of `rgb`."""
    array = as_labels("labels", labels)
    if array.shape not in (rgb.shape[:2], (rgb.shape[0] * rgb.shape[1],)):
        raise ValueError(f"labels have shape {array.shape}, but the image has {rgb.shape[:2]}")
    return array.reshape(rgb.shape[:2])


def lookup_label_colors(indices: Array) -> Array:
    """Return the uint8 palette colour of each index."""
    return to_uint8(get_palette(indices.max() + 1)).take(indices, axis=0)
