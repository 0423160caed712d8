"""The reduced 8-bit copy of an image that an explorer works on."""

import io
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from ...arrays import Array
from ...images.contrast import adapt_channels
from ...images.files import Source, read_image_file
from ...images.intensity import (
    as_channels,
    convert_channels_to_rgb,
    describe_scaling,
    to_float32,
    to_uint8,
)
from ...images.resizing import shrink_rgb

MAX_DETAIL_SIDE = 4096  # Keeps a 12-megapixel photograph unreduced, and bounds time and memory.


@dataclass(frozen=True, eq=False)
class Preview:
    """An image as an explorer displays it and as it segments it.

    Attributes
    ----------
    rgb : (H, W, 3) ndarray of uint8
        The pixels to display.
    adapted : (H, W, 3) ndarray of uint8
        The pixels to segment, with the contrast that `segment_kmeans` and `segment_ncut` use.
    detail : ndarray of uint8
        `adapted` at the highest resolution that was loaded, for upsampling labels.
    title_suffix : str
        The range that the intensities were scaled from, or "" if they were not scaled.
    file_info : dict
        The source's "name" and "bytes" (None for an array), and its upright "width" and "height".
    ground_truth : (H, W) ndarray, optional
    """

    rgb: Array
    adapted: Array
    detail: Array
    title_suffix: str
    file_info: dict[str, Any]
    ground_truth: Array | None = None

    @cached_property
    def image(self) -> Array:
        """`rgb` as float32 in 0..1."""
        return to_float32(self.rgb)


def load_preview(source: Source | Array, max_side: int) -> Preview:
    """Reduce an array, a file or a bundled image to at most `max_side` pixels a side."""
    if isinstance(source, np.ndarray | list | Image.Image):
        channels = as_channels(source)
        name = byte_count = None
        height, width = channels.shape[:2]
    else:
        channels, (height, width), name, byte_count = read_image_file(source, max_side)
    file_info = {"name": name, "width": width, "height": height, "bytes": byte_count}
    # The copy protects against the caller modifying `source`.
    rgb = adapted = shrink_rgb(adapt_channels(channels), max_side).copy()
    title_suffix = describe_scaling(channels)
    # A scaled image is displayed as `adapted`: in 8 linear bits, one hot pixel would make it black.
    if not title_suffix:
        unadapted = convert_channels_to_rgb(channels)
        if unadapted.dtype != np.uint8:
            rgb = to_uint8(shrink_rgb(unadapted, max_side))
    return Preview(rgb, adapted, adapted, title_suffix, file_info)


def load_detailed_preview(source: Source | Array, max_side: int) -> Preview:
    """Like `load_preview`, with a `detail` of up to `MAX_DETAIL_SIDE` pixels a side."""
    if isinstance(source, io.IOBase) and not source.seekable():  # It is decoded twice.
        source = source.read()
    detail = load_preview(source, MAX_DETAIL_SIDE).adapted
    return replace(load_preview(source, max_side), detail=detail)
