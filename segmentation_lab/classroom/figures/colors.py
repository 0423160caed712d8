"""The colours of every figure, and the palette for labels."""

from functools import cache

import numpy as np
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from ...arrays import Array, rank_values
from ...images.features import convert_rgb_to_lab
from ...validation import as_labels

# Okabe and Ito's colours, then Tol's: both sets stay distinct to colour-blind readers.
COLORS = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#332288",
    "#882255", "#999933", "#44aa99", "#aa4499", "#117733", "#ddcc77", "#661100", "#bbbbbb",
]  # fmt: skip
TEXT_COLOR = "#222222"
LIGHT_GRAY = "#aaaaaa"
HIGHLIGHT_COLOR = "#d55e00"
MAX_COLOR_COUNT = 2048  # More than an image has superpixels.


def as_color_indices(labels: ArrayLike) -> Array:
    """Return `labels` as palette indices: unchanged, or ranked if any is negative or very large."""
    array = as_labels("labels", labels)
    is_in_range = array.min() >= 0 and array.max() < MAX_COLOR_COUNT
    return (array if is_in_range else rank_values(array)).astype(int)


def get_palette(color_count: int) -> Array:
    """Return (color_count, 3) RGB floats. A label's colour does not depend on `color_count`."""
    size = min(1 << int(color_count).bit_length(), MAX_COLOR_COUNT)  # Powers of two are cached.
    return np.resize(compute_palette(size), (color_count, 3))


@cache
def compute_palette(size: int) -> Array:
    """Extend `COLORS` by farthest-point sampling of an RGB grid, with distances in CIELAB."""
    grid = np.stack(np.meshgrid(*[np.linspace(0.08, 0.95, 18)] * 3), axis=-1).reshape(-1, 3)
    candidates = np.vstack([to_rgba_array(COLORS)[:, :3], grid])
    lab = convert_rgb_to_lab(candidates)
    distances = np.full(len(lab), np.inf)
    selected = []
    for index in range(size):
        selected.append(index if index < len(COLORS) else int(distances.argmax()))
        distances = np.minimum(distances, ((lab - lab[selected[-1]]) ** 2).sum(axis=1))
    return candidates[selected]
