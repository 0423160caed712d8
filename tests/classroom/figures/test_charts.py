import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from segmentation_lab.classroom import draw, examples
from segmentation_lab.classroom.figures.colors import COLORS, HIGHLIGHT_COLOR


def draw_axes(panel):
    ax = Figure().add_subplot()
    panel.draw_on(ax)
    return ax


def get_texts(artists):
    return [artist.get_text() for artist in artists]


def test_curves_have_a_legend_reference_lines_and_limits():
    series = {"a": [3, 4], "b": [5, 6]}
    ax = draw_axes(draw.curves([1, 2], series, "", across={"h": 7}, upright={"v": 2}, ylim=(0, 9)))
    assert [list(line.get_ydata()) for line in ax.lines[:3]] == [[3, 4], [5, 6], [7, 7]]
    assert list(ax.lines[3].get_xdata()) == [2, 2]
    assert get_texts(ax.get_legend().texts) + get_texts(ax.texts) == ["a", "b", "h", "v"]
    assert ax.get_ylim() == (0, 9)
    assert not (ax.get_xticks() % 1).any()


def test_logarithmic_tick_labels_are_compact():
    ax = draw_axes(draw.curves([1, 2], [1e-4, 2e-3], "", log="y"))
    assert {"10⁻⁴", "5·10⁻⁴", "0.001"} <= set(get_texts(ax.get_yticklabels()))


def test_histograms_use_the_same_bins():
    ax = draw_axes(draw.histogram({"a": [[0, 0]], "b": [0, 4, 4, 4]}, "", bins=2))
    assert [list(bars.datavalues) for bars in ax.containers] == [[2, 0], [1, 3]]


def test_bars_run_from_top_to_bottom():
    ax = draw_axes(draw.bars({"a": 1, "b": 2.26}, "", digits=1))
    assert get_texts(ax.get_yticklabels()) + get_texts(ax.texts) == ["a", "b", "1.0", "2.3"]
    assert ax.yaxis_inverted()


def test_a_number_line_labels_its_marks():
    ax = draw_axes(draw.number_line([1, 2], "", {"best": 1.5}, xlim=(1, 3)))
    assert (get_texts(ax.texts), ax.get_xlim()) == ([" best = 1.500"], (1, 3))


def test_clustered_lines_color_each_point_by_its_nearest_centroid():
    ax = draw_axes(draw.clustered_lines(np.array([0.0, 2, 9]), {"a": np.array([8.0, 1])}, ""))
    colors = map(to_hex, ax.collections[0].get_facecolors())
    assert [COLORS.index(color) for color in colors] == [1, 1, 0]


def test_the_radii_of_an_ellipse_end_on_it():
    ellipse, radius = draw_axes(draw.ellipse([1, 4], "", diagonal=[1, 1])).lines
    points = np.vstack([ellipse.get_xydata(), radius.get_xydata()[1]])
    np.testing.assert_allclose(points**2 @ [1, 4], 1)


def test_a_small_matrix_prints_its_entries():
    ax = draw_axes(draw.matrix([[0, -1.234]], ""))
    assert [(text.get_position(), text.get_text()) for text in ax.texts] == [
        ((0, 0), "0"),
        ((1, 0), "-1.23"),
    ]


def test_scatter_colors_points_and_voronoi_cells_by_cluster():
    points = np.array([[0, 0], [4, 0], [5, 1]])
    ax = draw_axes(draw.scatter(points, "", labels=[0, 1, 1], centroids=points[:2], cells=True))
    clusters = {to_hex(line.get_color()): sorted(line.get_xdata()) for line in ax.lines[:2]}
    assert clusters == {COLORS[0]: [0], COLORS[1]: [4, 5]}
    assert ax.images[0].get_array()[0, [0, -1]].tolist() == [[204, 226, 239], [250, 235, 204]]


def test_a_network_highlights_the_edges_of_the_cut():
    ax = draw_axes(examples.small_graph_panel("", labels=np.arange(7) > 2))
    is_highlighted = [to_hex(color) == HIGHLIGHT_COLOR for color in ax.collections[0].get_colors()]
    edges = np.argwhere(np.triu(examples.small_graph()))
    assert edges[is_highlighted].tolist() == [[1, 3], [2, 4]]


def test_springs_join_the_nodes():
    ax = draw_axes(draw.beads(examples.three_nodes(), np.array([1.0, -1, 2]), ""))
    endpoints = [spring[[0, -1]] for spring in ax.collections[0].get_segments()]
    expected = [[(0, 1), (1, -1)], [(0, 1), (2, 2)], [(1, -1), (2, 2)]]
    np.testing.assert_allclose(endpoints, expected)


def test_a_mark_is_drawn_on_a_copy_at_its_data_coordinates():
    chart = draw.curves([], [], "", xlim=(0, 1), ylim=(0, 1))
    marked = chart.marked(1, 1).render_rgb()
    center = np.argwhere((marked != chart.render_rgb()).any(axis=2)).mean(axis=0)
    assert center / marked.shape[:2] == pytest.approx([0.04, 0.96], abs=0.01)
