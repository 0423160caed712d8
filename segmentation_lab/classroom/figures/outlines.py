"""Draw the boundaries of labels over an image."""

import numpy as np

from ...arrays import Array


def draw_outline(rgb: Array, labels: Array) -> Array:
    """Return `rgb` with yellow boundaries, whose dark border shows on any background."""
    boundaries = find_boundaries(labels)
    outlined = rgb.copy()
    outlined[find_boundaries(boundaries)] //= 3
    outlined[boundaries] = 255, 235, 60
    return outlined


def find_boundaries(labels: Array) -> Array:
    """Return a mask of the pixels whose label differs from that of a 4-neighbour."""
    padded = np.pad(labels, 1, mode="edge")
    neighbors = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    return np.any([neighbor != labels for neighbor in neighbors], axis=0)
