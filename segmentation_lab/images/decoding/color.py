"""Convert decoded pixels to sRGB by the file's ICC profile.

A profile that is missing, damaged or made for another colour mode is ignored.
"""

import io
from contextlib import suppress

import imagecodecs
import numpy as np
from PIL import Image, ImageCms

from ...arrays import Array
from ..resizing import fit_size


def render_8_bit(image: Image.Image, profile: bytes, max_side: int | None) -> Array:
    """Return (H, W, 3) uint8 sRGB over white, with no side longer than `max_side`."""
    if image.has_transparency_data:
        image = convert_mode(image, "RGBA")
    # An alpha channel of zeros is padding. It has no bounding box.
    has_alpha = image.mode == "RGBA" and image.getbbox() is not None
    if not has_alpha and image.mode not in ("L", "CMYK"):
        image = convert_mode(image, "RGB")
    if max_side and max(image.size) > max_side:
        image = image.resize(fit_size(image.size, max_side), Image.Resampling.BOX)
    # Bytes 16 to 19 of a profile name its colour space.
    color = image.convert("L") if has_alpha and profile[16:20] == b"GRAY" else image
    try:
        srgb = ImageCms.createProfile("sRGB")
        rgb = ImageCms.buildTransform(io.BytesIO(profile), srgb, color.mode, "RGB").apply(color)
    except ImageCms.PyCMSError:
        rgb = convert_mode(image, "RGB")
    if has_alpha:
        rgb = Image.composite(rgb, Image.new("RGB", image.size, "white"), mask=image)
    return np.asarray(rgb)


def convert_mode(image: Image.Image, mode: str) -> Image.Image:
    """Like `image.convert(mode)`, which copies even an image that has this `mode`."""
    return image if image.mode == mode else image.convert(mode)


def apply_16_bit_profile(samples: Array, profile: bytes) -> Array:
    """Convert uint16 RGB or RGBA `samples` in place, and return them. Any others are unchanged."""
    if samples.dtype == np.uint16 and samples.shape[2] >= 3 and profile:
        with suppress(imagecodecs.CmsError, ValueError):
            samples[..., :3] = imagecodecs.cms_transform(
                np.ascontiguousarray(samples[..., :3]),
                profile,
                imagecodecs.cms_profile("srgb"),
                colorspace="rgb",
                planar=False,
            )
    return samples
