"""The size limits of a file, checked against its header before any pixel is decoded."""

import math

from ..resizing import fit_size

MAX_FILE_MEGAPIXELS = 210  # The largest phone photographs have 200.
MAX_RESULT_MEGAPIXELS = 65  # As float32 RGB, which takes 12 bytes per pixel.


def check_image_size(shape: tuple[int, int], is_8_bit: bool, max_side: int | None) -> None:
    """Raise ValueError if an image of this `shape` cannot be decoded and segmented in 4 GB."""
    prefix = f"image size {shape[1]}×{shape[0]} exceeds the limit of"
    # Samples of over 8 bits are converted to float32 before they are reduced.
    file_limit = MAX_FILE_MEGAPIXELS if is_8_bit else MAX_RESULT_MEGAPIXELS
    if math.prod(shape) > file_limit * 10**6:
        raise ValueError(f"{prefix} {file_limit} megapixels for its bit depth")
    if math.prod(fit_size(shape, max_side)) > MAX_RESULT_MEGAPIXELS * 10**6:
        raise ValueError(f"{prefix} {MAX_RESULT_MEGAPIXELS} megapixels; give a smaller max_side")
