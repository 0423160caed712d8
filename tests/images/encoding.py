"""A test image, and functions that encode it and compare what is loaded."""

import io

import imagecodecs
import numpy as np
import pillow_heif
import tifffile
from PIL import Image

import segmentation_lab as sl

# Four blocks of different colours, so that any flip or rotation changes the image.
BLOCKS = np.array([[[220, 50, 50], [50, 180, 60]], [[50, 70, 210], [200, 200, 60]]], np.uint8)
RGB = BLOCKS.repeat(32, axis=0).repeat(48, axis=1)
GRAY = RGB[..., 1]


def encode_image(image, file_format, **options):
    file = io.BytesIO()
    image = Image.fromarray(image) if isinstance(image, np.ndarray) else image
    if file_format == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, file_format, **options)
    return file.getvalue()


def encode_16_bit(values, tiff_options):
    """Encode `values` as a TIFF, or as a PNG if `tiff_options` is None."""
    if tiff_options is None:
        return imagecodecs.png_encode(values)
    file = io.BytesIO()
    tifffile.imwrite(file, values, **tiff_options)
    return file.getvalue()


def assert_loads_as(source, expected, **options):
    image = sl.load_image(source, **options)
    assert image.shape == (*expected.shape[:2], 3)
    assert image.dtype == np.float32
    # Lossy formats blur the edges of the blocks, so compare their interiors.
    assert np.abs(image * 255 - np.atleast_3d(expected))[8::16, 8::16].max() <= 4
