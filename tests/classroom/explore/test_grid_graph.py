"""The explorers that accept a graph or a weight matrix in place of an image."""

import numpy as np
import pytest
from scipy import sparse

from segmentation_lab.classroom import explore
from tests.classroom.explore.helpers import GRAPH, SHAPE, W, render_panels

NAMES = ["weights", "fiedler", "sweep", "embedding"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "convert", [np.array, np.ndarray.tolist, sparse.csr_array, sparse.coo_matrix]
)
def test_weight_matrix_with_a_shape_is_equivalent_to_a_graph(name, convert):
    explorer = getattr(explore, name)
    assert render_panels(explorer(convert(W), shape=SHAPE)) == render_panels(explorer(GRAPH))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("background", [None, "cat", np.eye(3)])
def test_first_control_changes_the_panels(name, background):
    explorer = getattr(explore, name)(GRAPH, picture=background)
    key, control = next(iter(explorer.controls.items()))
    first, last = (render_panels(explorer.set(**{key: control.options[i]})) for i in (0, -1))
    assert first != last
    assert not explorer.screen.message


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (sparse.csr_array(W), {}, "shape must be"),
        (W, {"picture": "cat"}, "shape must be"),
        (W, {"shape": 80}, "shape must be"),
        (W, {"shape": (8, 9)}, "80 nodes; got .8, 9"),
        (W, {"shape": (-8, -10)}, "80 nodes; got .-8, -10"),
        (W, {"shape": (2.5, 32)}, "shape"),
        (np.triu(W), {"shape": SHAPE}, "not symmetric"),
    ],
)
def test_invalid_graph_is_rejected(name, source, options, message):
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(source, **options)


def test_graph_options_are_rejected_with_a_graph():
    with pytest.raises(ValueError, match="radius applies only to an image"):
        explore.sweep(GRAPH, radius=3)


@pytest.mark.parametrize("name", ["sigma_color", "sigma_space", "radius", "floor", "color_space"])
def test_graph_options_are_validated(name):
    with pytest.raises(ValueError, match=name):
        explore.sweep(np.eye(5), **{name: -1})
