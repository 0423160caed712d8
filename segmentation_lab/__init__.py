"""Image segmentation by K-Means and Normalized Cut, written to be read: start in `methods`.

Every function here works on NumPy arrays. The figures, explorers and exercises that the lessons use
are in `segmentation_lab.classroom`.

`PICTURES` has the names of the bundled images for `load_image`, and `SCENES` those of the synthetic
scenes for `make_scene`. `CUES` is the default of `cues`: "color", "texture" and "boundary".
"""

from .evaluation.bsds import read_bsds, score_bsds
from .evaluation.scenes import SCENES, Scene, make_scene
from .evaluation.scores import Score, Summary, score, summarize
from .images.features import pixel_features
from .images.files import PICTURES, load_image
from .images.intensity import as_image
from .images.resizing import shrink
from .methods.eigen import eigenpairs
from .methods.graphs import Graph, as_graph, feature_graph, pixel_graph, point_graph
from .methods.kmeans import Clustering, assign, kmeans, objective, update
from .methods.kway import kway_cut, rotate_to_axes
from .methods.ncut import Sweep, all_cuts, brute_force_cut, ncut_value, sweep
from .methods.recursive import recursive_cut, smoothness
from .segment.affinities import superpixel_graph
from .segment.cues import CUES, measure
from .segment.cut_tree import CutTree
from .segment.kmeans import segment_kmeans
from .segment.learned.features import learned_features
from .segment.ncut import segment_ncut
from .segment.tree import ncut_tree

__all__ = [
    "CUES", "PICTURES", "SCENES", "Clustering", "CutTree", "Graph", "Scene", "Score", "Summary",
    "Sweep", "all_cuts", "as_graph", "as_image", "assign", "brute_force_cut", "eigenpairs",
    "feature_graph", "kmeans", "kway_cut", "learned_features", "load_image", "make_scene",
    "measure", "ncut_tree", "ncut_value", "objective", "pixel_features", "pixel_graph",
    "point_graph", "read_bsds", "recursive_cut", "rotate_to_axes", "score", "score_bsds",
    "segment_kmeans", "segment_ncut", "shrink", "smoothness", "summarize", "superpixel_graph",
    "sweep", "update",
]  # fmt: skip
