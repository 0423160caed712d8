import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import explore


def test_superpixel_cuts_are_those_of_ncut_tree():
    image = sl.load_image("coffee", max_side=120)
    cut_tree = sl.ncut_tree(image)
    explorer = explore.tree(image)
    assert explorer.controls["number"].options == list(range(1, 31))
    _, segments, chart = explorer.set(number=5).panels
    assert (segments.outline == cut_tree.labels(6)).all()
    assert chart.mark == (5, pytest.approx(cut_tree.costs[4]))


def test_first_pixel_cut_reports_its_ncut():
    image = sl.load_image("coffee", max_side=32)
    explorer = explore.tree(image, graph="pixels")
    assert explorer.controls["number"].options == list(range(1, 13))
    _, segments, chart = explorer.panels
    expected = sl.ncut_value(sl.pixel_graph(image), segments.outline)
    assert chart.mark[1] == pytest.approx(expected, rel=1e-3)


def test_unknown_graph_is_rejected():
    with pytest.raises(ValueError, match="graph must be one of"):
        explore.tree(graph="patches")
