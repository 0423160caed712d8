"""The course's explorers.

An `image` argument is an array, a file or the name of a bundled image. Each explorer works on a
reduced 8-bit copy of it.
"""

from .comparison import compare
from .cut_tree import tree
from .edge_weights import weights
from .eigenvectors import embedding, fiedler, sweep
from .kmeans import kmeans_picture, kmeans_steps
from .points import moving_cut, spectral
from .rayleigh_quotient import plane, seesaw, springs

__all__ = [
    "compare", "embedding", "fiedler", "kmeans_picture", "kmeans_steps", "moving_cut", "plane",
    "seesaw", "spectral", "springs", "sweep", "tree", "weights",
]  # fmt: skip
