"""The functions that create panels, for `show` and `Explorer`."""

from .figures.charts import (
    bars,
    chart,
    clustered_lines,
    curves,
    ellipse,
    histogram,
    matrix,
    number_line,
)
from .figures.images import field, painted, picture, segments, tinted, weak_edges
from .figures.networks import beads, network
from .figures.points import scatter

__all__ = [
    "bars", "beads", "chart", "clustered_lines", "curves", "ellipse", "field", "histogram",
    "matrix", "network", "number_line", "painted", "picture", "scatter", "segments", "tinted",
    "weak_edges",
]  # fmt: skip
