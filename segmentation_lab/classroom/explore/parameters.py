"""The preview sizes and the groups of controls that several explorers use."""

from typing import Any

from ...images.features import COLOR_SPACES
from ..widgets.controls import Choice, Slider

DISPLAY_SIDE = 400
PIXEL_GRAPH_SIDE = 128  # For a preview in which each pixel is a node or a point.
MAX_RADIUS = 7


def make_graph_controls() -> dict[str, Any]:
    """Return controls for the keywords of `pixel_graph`."""
    color_scales = [0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1.0]
    return {
        "sigma_color": Slider("colour scale σ_I", color_scales, 0.1),
        "sigma_space": Slider("distance scale σ_X", [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0], 4.0),
        "radius": Slider("radius r", [1.5, *range(2, MAX_RADIUS + 1)], 5),
    }


def make_feature_controls() -> dict[str, Any]:
    """Return controls for the keywords of `pixel_features`."""
    return {
        "spatial_weight": Slider(
            "position weight α", [0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0]
        ),
        "color_space": Choice("colour space", COLOR_SPACES),
    }
