"""The network's outputs for three images, stored so that its lesson needs no download."""

import numpy as np

from ..arrays import Array
from ..images.files import load_image
from ..paths import DATA_DIRECTORY
from ..segment.cues import add_learned_cue, measure
from ..segment.cut_tree import CutTree
from ..segment.tree import build_superpixel_tree
from ..validation import as_choice

FEATURES_PATH = DATA_DIRECTORY / "features.npz"  # Written by `python -m tools.store_features`.
IMAGE_NAMES = "astronaut", "coffee", "rocket"
QUANTIZATION_STEP = 0.25  # The features are stored as int8 multiples of this.


def picture(name: str) -> Array:
    """Return an image for which the network's outputs are stored.

    Parameters
    ----------
    name : {"astronaut", "coffee", "rocket"}

    Returns
    -------
    (H, W, 3) ndarray of float32
        Its longer side is 400 pixels.
    """
    return load_image(as_choice("name", name, IMAGE_NAMES), max_side=400)


def features(name: str) -> Array:
    """Return the stored result of `learned_features(picture(name))`.

    Parameters
    ----------
    name : {"astronaut", "coffee", "rocket"}

    Returns
    -------
    (h, w, 384) ndarray
        Rounded to multiples of 0.25.
    """
    return load_array(name, "features") * QUANTIZATION_STEP


def tree(name: str) -> CutTree:
    """Return `ncut_tree(picture(name), cues=[*CUES, "learned"])`, from the stored cue.

    Parameters
    ----------
    name : {"astronaut", "coffee", "rocket"}

    Returns
    -------
    CutTree
        No split is precomputed.
    """
    return build_superpixel_tree(add_learned_cue(measure(picture(name)), load_array(name, "cue")))


def queries_and_keys() -> tuple[Array, Array]:
    """Return the inputs of one attention head in block 7, for the astronaut's patches.

    Returns
    -------
    Q, K : (784, 64) ndarray
    """
    return load_array("astronaut", "queries"), load_array("astronaut", "keys")


def load_array(name: str, kind: str) -> Array:
    with np.load(FEATURES_PATH) as arrays:
        return arrays[f"{as_choice('name', name, IMAGE_NAMES)} {kind}"].astype(float)
