"""Decode TIFF, with the axes that ImageJ, OME and GeoTIFF files declare."""

import logging
from typing import BinaryIO

import numpy as np
from PIL import Image
from tifffile import (
    COMPRESSION,
    EXTRASAMPLE,
    PHOTOMETRIC,
    TiffFile,
    TiffPage,
    TiffPageSeries,
    transpose_axes,
)

from ...arrays import Array
from ..intensity import split_alpha
from .color import apply_16_bit_profile, render_8_bit
from .limits import check_image_size
from .pillow import decode_with_pillow

MAX_DECODED_BYTES = 1_100_000_000  # 65 megapixels of float32 RGBA.
GRAY = PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE
UNDECLARED_AXES = {"I", "Q"}  # tifffile's codes for a sequence of pages with no metadata.

logger = logging.getLogger(__name__)


def decode_tiff(file: BinaryIO, max_side: int | None) -> tuple[Array, tuple[int, int], int]:
    """Decode the one image of `file`. Raise ValueError for a stack or raw sensor data."""
    with TiffFile(file, name="image.tif", offset=0) as tiff:
        all_series = list_full_size_series(tiff)
        page = all_series[0].keyframe
        if page.photometric in (PHOTOMETRIC.CFA, PHOTOMETRIC.LINEAR_RAW):
            raise ValueError("it contains a camera's raw sensor data. Export it as TIFF or JPEG")
        shape = page.imagelength, page.imagewidth
        check_image_size(shape, page.bitspersample <= 8, max_side)
        pages = select_pages(all_series)
        if not is_gray_or_rgb(page):  # Pillow converts palettes, CMYK and Lab.
            return decode_with_pillow(file, max_side, page.treeindex[0])
        samples = select_channels(read_samples(pages), all_series)
        profile = page.iccprofile or b""
        orientation = page.tags.valueof("Orientation", 1)

    if page.bitspersample < 8:
        samples = samples * np.uint8(255 // (2**page.bitspersample - 1))
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        samples[..., 0] = 1 - samples[..., 0] if samples.dtype.kind == "f" else ~samples[..., 0]
    if samples.dtype != np.uint8:
        return apply_16_bit_profile(samples, profile), shape, orientation
    split_alpha(samples[::8, ::8])  # Called for its ValueError if alpha is a data channel.
    image = Image.fromarray(samples[..., 0] if samples.shape[2] == 1 else samples)
    return render_8_bit(image, profile, max_side), shape, orientation


def list_full_size_series(tiff: TiffFile) -> list[TiffPageSeries]:
    """List the file's images, without thumbnails and masks."""
    if not tiff.series:
        raise ValueError("it is truncated, or contains no image")
    candidates = [
        series
        for series in tiff.series
        if not (series.keyframe.is_reduced or series.keyframe.is_mask)
    ] or list(tiff.series)
    areas = [series.keyframe.imagewidth * series.keyframe.imagelength for series in candidates]
    # A thumbnail need not be flagged as one. It has at most half the image's width and height.
    return [series for series, area in zip(candidates, areas, strict=True) if area > max(areas) / 4]


def is_gray_or_rgb(page: TiffPage) -> bool:
    """Return whether tifffile decodes `page` to grey or RGB that is not premultiplied by alpha."""
    is_jpeg = page.photometric == PHOTOMETRIC.YCBCR and page.compression == COMPRESSION.JPEG
    is_premultiplied = EXTRASAMPLE.ASSOCALPHA in page.extrasamples
    return (is_jpeg or page.photometric in (*GRAY, PHOTOMETRIC.RGB)) and not is_premultiplied


def select_pages(all_series: list[TiffPageSeries]) -> list[TiffPage]:
    """Return the pages that form one image. Raise ValueError if the caller must choose a plane."""
    series = all_series[0]
    page = series.keyframe
    sizes = dict(zip(series.axes, series.shape, strict=True))
    stack_axes = {axis for axis, size in sizes.items() if size > 1 and axis not in "YXS"}
    if not stack_axes and len(all_series) == 1:
        return [page]
    # Channels of over 8 bits each have their own gain, so no one intensity range suits all.
    if page.bitspersample > 8 or (series.kind == "ome" and len(all_series) > 1):
        raise make_selection_error(all_series)
    is_gray = page.photometric in GRAY and page.samplesperpixel == 1
    if stack_axes == {"C"} and is_gray and sizes["C"] == len(series) <= 3:
        return [frame.aspage() for frame in series if frame is not None]
    # A saved (H, W, bands) array has a page for each row, and is not a multi-page document.
    if stack_axes <= UNDECLARED_AXES and len(series) <= page.imagewidth:
        logger.warning("This TIFF has several pages. Only the first was read.")
        return [page]
    raise make_selection_error(all_series)


def read_samples(pages: list[TiffPage]) -> Array:
    """Return all bands of `pages` as one (H, W, C) array."""
    if pages[0].nbytes > MAX_DECODED_BYTES:
        raise ValueError(f"its samples exceed the limit of {MAX_DECODED_BYTES / 1e9} GB")
    data_end = max(np.add(page.dataoffsets, page.databytecounts).max() for page in pages)
    if data_end > pages[0].parent.filehandle.size:  # tifffile would zero-fill missing strips.
        raise ValueError("the file is truncated")
    planes = [transpose_axes(page.asarray(), page.axes, "YXS") for page in pages]
    return planes[0] if len(planes) == 1 else np.dstack(planes)


def select_channels(samples: Array, all_series: list[TiffPageSeries]) -> Array:
    """Return the bands of `samples` that are grey or RGB, and alpha if the file declares it."""
    page = all_series[0].keyframe
    color_count = 1 if page.photometric in GRAY else 3
    expected_channel_count = color_count + (page.extrasamples[:1] == (EXTRASAMPLE.UNASSALPHA,))
    stored_channel_count = samples.shape[2]
    if stored_channel_count in (expected_channel_count, 3):
        return samples
    if samples.dtype == np.uint8 and stored_channel_count == 2:
        return np.pad(samples, ((0, 0), (0, 0), (0, 1)))  # Red and green, as in ImageJ.
    if samples.dtype == np.uint8 and color_count == 3:
        logger.warning(
            "This RGB TIFF has %d more channels, which were not read.", stored_channel_count - 3
        )
        return samples[..., :expected_channel_count]
    raise make_selection_error(all_series)


def make_selection_error(all_series: list[TiffPageSeries]) -> ValueError:
    """Return an error that names the axes, and gives the code that selects one plane."""
    series = all_series[0]
    sizes = ", ".join(f"{name} {size}" for name, size in series.sizes.items())
    index_expression = ", ".join(
        ":" if axis in "YX" or (axis == "S" and size == 3) else "0"
        for axis, size in zip(series.axes, series.shape, strict=True)
    )
    return ValueError(
        f"it has {len(all_series)} series, and in series 0 the axes are {series.axes} ({sizes}). "
        "Select one plane with: import tifffile; "
        f"image = tifffile.imread(path, series=0)[{index_expression}]"
    )
