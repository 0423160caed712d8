"""Decode JPEG, PNG, HEIC and the other formats that Pillow opens."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO

import imagecodecs
import numpy as np
import pillow_heif
import simplejpeg
from PIL import ExifTags, Image, UnidentifiedImageError

from ...arrays import Array
from ..resizing import fit_size
from .color import apply_16_bit_profile, render_8_bit
from .limits import MAX_FILE_MEGAPIXELS, check_image_size

PILLOW_SAFE_PIXEL_COUNT = 40_000_000  # Every format loads this many under Pillow's default limit.
EOI_MARKER = b"\xff\xd9"

_pixel_limit_lock = threading.Lock()

pillow_heif.register_heif_opener()


def decode_with_pillow(
    file: BinaryIO, max_side: int | None, frame_index: int | None = None
) -> tuple[Array, tuple[int, int], int]:
    """Decode `file`, accepting a JPEG whose only defect is a missing EOI marker."""
    image = open_image(file)
    if frame_index is not None:
        image.seek(frame_index)
    shape = image.height, image.width
    # Pillow has modes of over 8 bits for grey only, and would reduce 16-bit colour to 8 bits.
    is_16_bit_png = (
        image.format == "PNG" and imagecodecs.spng_info(read_bytes(file))["bitspersample"] == 16
    )
    is_8_bit = not (is_16_bit_png or image.mode[0] in "IF")
    check_image_size(shape, is_8_bit, max_side)
    if max_side is not None:  # A JPEG decodes faster at a fraction of its size.
        image.draft(None, fit_size(image.size, 2 * max_side))
    try:
        with (
            override_pixel_limit() if math.prod(shape) > PILLOW_SAFE_PIXEL_COUNT else nullcontext()
        ):
            image.load()
    except OSError:
        data = read_bytes(file)
        if image.format not in ("JPEG", "MPO") or data.endswith(EOI_MARKER):
            raise
        # Pillow would fill in missing scan data before the marker. A strict decoder raises.
        simplejpeg.decode_jpeg(data + EOI_MARKER, min_width=1, strict=True)
        return decode_with_pillow(io.BytesIO(data + EOI_MARKER), max_side)

    profile = image.info.get("icc_profile") or b""
    if is_8_bit:
        return render_8_bit(image, profile, max_side), shape, get_orientation(image)
    samples = image if image.mode[0] in "IF" else imagecodecs.png_decode(read_bytes(file))
    return apply_16_bit_profile(np.atleast_3d(samples), profile), shape, get_orientation(image)


def open_image(file: BinaryIO) -> Image.Image:
    """Read the header of `file`."""
    try:
        with override_pixel_limit():
            return Image.open(file)
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        raise ValueError(
            f"image size exceeds the limit of {MAX_FILE_MEGAPIXELS} megapixels"
        ) from None
    except UnidentifiedImageError:
        raise ValueError("it is not an image, is damaged, or has an unsupported format") from None


@contextmanager
def override_pixel_limit() -> Iterator[None]:
    """Raise Pillow's process-wide limit temporarily, as the largest phone photographs exceed it."""
    with _pixel_limit_lock:
        previous_limit = Image.MAX_IMAGE_PIXELS
        Image.MAX_IMAGE_PIXELS = 2 * MAX_FILE_MEGAPIXELS * 10**6  # The AVIF decoder halves it.
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = previous_limit


def read_bytes(file: BinaryIO) -> bytes:
    """Return the contents of `file`, regardless of its position."""
    file.seek(0)
    return file.read()


def get_orientation(image: Image.Image) -> int:
    """Return the EXIF orientation, or 1 if it is missing or damaged."""
    with suppress(Exception):  # Pillow raises many types for damaged EXIF data.
        value = image.getexif().get(ExifTags.Base.Orientation, 1)
        return value[0] if isinstance(value, bytes) else int(value)
    return 1
