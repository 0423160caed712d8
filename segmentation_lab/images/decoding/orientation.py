"""Apply an EXIF orientation, which is a number from 1 to 8, to an array."""

import numpy as np

from ...arrays import Array

TRANSPOSING_ORIENTATIONS = 5, 6, 7, 8


def apply_orientation(samples: Array, orientation: int) -> Array:
    """Return (H, W, C) `samples` upright and contiguous. An unknown `orientation` is ignored."""
    # NumPy copies whole pixels faster than their separate samples.
    pixels = np.ascontiguousarray(samples).view((np.void, samples[0, 0].nbytes))
    if orientation in TRANSPOSING_ORIENTATIONS:
        pixels = pixels.swapaxes(0, 1)
    row_step = -1 if orientation in (3, 4, 7, 8) else 1
    column_step = -1 if orientation in (2, 3, 6, 7) else 1
    return np.ascontiguousarray(pixels[::row_step, ::column_step]).view(samples.dtype)
