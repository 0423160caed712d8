"""Read an image from a path, bytes, a binary file or the bundled images."""

import io
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from ..arrays import Array
from ..paths import DATA_DIRECTORY
from ..validation import as_count, as_numbers, validate_parameters
from .contrast import find_inlier_range
from .decoding.orientation import TRANSPOSING_ORIENTATIONS, apply_orientation
from .intensity import rescale_range, scale_intensities, split_alpha, to_float32, to_rgb
from .resizing import shrink_rgb

#: The path of each bundled image, by the name that `load_image` accepts.
PICTURES = {path.stem: path for path in sorted((DATA_DIRECTORY / "images").glob("*.*g"))}
TIFF_SIGNATURES = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"
MIN_RELATIVE_RANGE = 1e-6  # Just below 1, float32 has 17 values in a range this wide.

type Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


class ImageFile(NamedTuple):
    """A decoded image file.

    Attributes
    ----------
    channels : (H, W, C) ndarray
        The upright samples. An 8-bit file gives uint8 sRGB over white, reduced to `max_side`. Any
        other gives full-size grey or RGB in its own units, with alpha last if it has any.
    shape : tuple of int
        The upright (height, width) at full size.
    name : str or None
        The file's base name, if the source has one.
    byte_count : int
        The length of the file.
    """

    channels: Array
    shape: tuple[int, int]
    name: str | None
    byte_count: int


@validate_parameters(max_side=as_count)
def load_image(source: Source, *, max_side: int | None = None) -> Array:
    """Read an image: upright, in sRGB, first frame only, transparency composited over white.

    Parameters
    ----------
    source : str, path, bytes or binary file
        A file, its contents, or a name in `PICTURES` such as ``"coffee"``.
    max_side : int, optional
        Shrink the image so that neither side is longer than this.

    Returns
    -------
    (H, W, 3) ndarray of float32 in 0..1
        Samples of over 8 bits are scaled as by `as_image`, so take measurements from your own
        array, such as ``tifffile.imread(path)``. Integers of over 8 bits are scaled even if they
        are all below 256, so that a longer exposure never loads darker.

    Raises
    ------
    ValueError
        If the file is missing, damaged, not an image, or a camera's raw data. If it is a stack:
        the message names the axes, and gives the code that selects a plane. If float32 cannot
        resolve its data beside a no-data value such as -3.4e38. If it has over 210 megapixels, or
        over 65 after shrinking. With over 8 bits per sample, the limits of the file are 65
        megapixels and 1.1 GB of samples.

    Notes
    -----
    TIFF is read by tifffile, at any bit depth and compression, and other formats by Pillow and
    imagecodecs. The first such call registers the HEIC format with Pillow.

    - Three bands per pixel, or two or three 8-bit ImageJ or OME channels, are red, green and blue.
    - A Z or time axis, several OME images, any other channels, or several pages of over 8 bits
      make a stack.
    - Of several 8-bit pages with no declared axis, the first is read. Of 8-bit RGB with further
      channels, the RGB is read. Both log a warning. A thumbnail before the image is skipped.
    - A JPEG may lack its EOI marker. A progressive JPEG that ends exactly between two scans is
      read at the precision that it has.
    - Colours are converted by the file's ICC profile. A damaged profile or EXIF block is ignored.
      A HEIC or AVIF file that names Display P3 only in an ``nclx`` box is taken as sRGB.
    """
    channels = read_image_file(source, max_side).channels
    if channels.dtype == np.uint8:
        return to_float32(channels)
    with wrap_read_errors(source):
        return to_float32(shrink_rgb(scale_samples(channels), max_side))


def read_image_file(source: Source, max_side: int | None = None) -> ImageFile:
    """Decode `source` without scaling its samples. A ValueError names the file and the cause."""
    with wrap_read_errors(source), open_source(source) as file:
        file.seek(0)
        # Importing the decoders on first use keeps the package's import fast.
        if file.read(4) in TIFF_SIGNATURES:
            from .decoding.tiff import decode_tiff as decode_file
        else:
            from .decoding.pillow import decode_with_pillow as decode_file
        samples, shape, orientation = decode_file(file, max_side)
        path = getattr(file, "name", None)
        return ImageFile(
            channels=apply_orientation(as_numbers("image", samples), orientation),
            shape=shape[::-1] if orientation in TRANSPOSING_ORIENTATIONS else shape,
            name=Path(path).name if isinstance(path, str | os.PathLike) else None,
            byte_count=file.seek(0, io.SEEK_END),
        )


@contextmanager
def wrap_read_errors(source: Source) -> Iterator[None]:
    """Replace any error but MemoryError by a ValueError that names `source` and the cause."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # Each decoder has its own exception types for damaged data.
        name = (
            os.fspath(source)
            if isinstance(source, str | os.PathLike)
            else getattr(source, "name", "the data")
        )
        cause = str(error).strip() or f"the file is damaged ({type(error).__name__})"
        raise ValueError(f"Cannot read {name!r}: {cause}") from None


def open_source(source: Source) -> AbstractContextManager[BinaryIO]:
    """Return `source` as a seekable binary file. The caller's own file is left open."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if isinstance(source, str) and not path.is_file():
            path = PICTURES.get(source, path)
        if not path.exists():
            raise ValueError(f"there is no such file. The bundled images are {', '.join(PICTURES)}")
        return path.open("rb")
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(source)
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise ValueError(
            f"source must be a path, bytes or a binary file, not {type(source).__name__}"
        )
    return nullcontext(source) if source.seekable() else io.BytesIO(source.read())


def scale_samples(samples: Array) -> Array:
    """Return a file's samples of over 8 bits as `rgb`."""
    color, opacity = split_alpha(samples)
    minimum, maximum = float(color.min()), float(color.max())
    low, high, _ = find_inlier_range(color, minimum, maximum)
    if high - low < MIN_RELATIVE_RANGE * (maximum - minimum):
        raise ValueError(
            f"its data lies in {low:g}..{high:g}, which scaling {minimum:g}..{maximum:g} to 0..1 "
            "would erase. Pass the samples themselves: segment_ncut(tifffile.imread(path))"
        )
    if color.dtype.kind != "f" and maximum <= 255:  # A short exposure, not an 8-bit image.
        return to_rgb(rescale_range(color, minimum, maximum), opacity)
    return to_rgb(scale_intensities(color), opacity)
