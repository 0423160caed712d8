import numpy as np
import pytest

from segmentation_lab.classroom import draw

BLUE, ORANGE, YELLOW = [0, 114, 178], [230, 159, 0], [255, 235, 60]
HALVES = np.repeat([[0, 0, 1, 1]], 2, axis=0)


def get_corner_colors(panel):
    """Return the colours of the top-left and top-right pixels."""
    return panel.render_rgb()[0, [0, -1]].tolist()


@pytest.mark.parametrize(
    ("shape", "expected"),
    [((2, 4), (156, 312)), ((200, 400), (200, 400)), ((700, 1120), (350, 560))],
)
def test_an_image_is_rendered_within_the_size_range(shape, expected):
    assert draw.picture(np.zeros(shape)).render_rgb().shape == (*expected, 3)


def test_an_outline_is_yellow_with_a_dark_border():
    panel = draw.picture(np.full((320, 4), 90, np.uint8), outline=np.arange(1280) >= 640)
    expected = [[90] * 3, [30] * 3, YELLOW, YELLOW, [30] * 3, [90] * 3]
    assert panel.render_rgb()[157:163, 0].tolist() == expected
    assert (panel.values == 90).all()


def test_a_marker_is_centered_on_its_pixel():
    rgb = draw.picture(np.zeros((400, 400)), marker=(100, 300)).render_rgb()
    center = np.argwhere((rgb == YELLOW).all(axis=2)).mean(axis=0)
    np.testing.assert_allclose(center, [100, 300], atol=0.6)


def test_a_panel_does_not_change_with_the_callers_array():
    image = np.full((2, 2, 3), 90, np.uint8)
    panel = draw.picture(image)
    image[:] = 0
    assert (panel.render_rgb() == 90).all()


def test_painted_segments_have_their_mean_color():
    image = np.uint8([[10, 30, 100, 200]] * 2)
    assert get_corner_colors(draw.painted(image, 7 - 9 * HALVES, "")) == [[20] * 3, [150] * 3]


def test_tinted_blends_the_palette_with_the_image():
    colors = get_corner_colors(draw.tinted(HALVES * 1.0, HALVES, ""))
    expected = 0.55 * np.array([BLUE, ORANGE]) + 0.45 * np.array([[0], [255]])
    np.testing.assert_allclose(colors, expected, atol=0.5)


@pytest.mark.parametrize(("steady", "expected"), [(True, [BLUE, ORANGE]), (False, [ORANGE, BLUE])])
def test_steady_segments_keep_the_previous_colors(steady, expected):
    previous = draw.segments(HALVES, "", steady=steady)
    panel = draw.segments(1 - HALVES, "", steady=steady).align_with(previous)
    assert get_corner_colors(panel) == expected


@pytest.mark.parametrize(
    "previous",
    [draw.segments(HALVES.T, ""), draw.field(HALVES - 0.5, "", steady=True), draw.bars({}, "")],
)
def test_a_panel_is_not_aligned_with_another_shape_or_type(previous):
    panel = draw.segments(1 - HALVES, "")
    assert panel.align_with(previous) is panel


def test_a_signed_field_has_a_symmetric_diverging_colormap():
    panel = draw.field(np.array([[-2, np.nan, 1]]), "")
    negative, missing, positive = panel.render_rgb()[0, [0, 150, -1]].tolist()
    assert (np.argmax(negative), missing, np.argmax(positive)) == (2, [85] * 3, 0)
    assert "<span>−2</span><span>0</span><span>2</span>" in panel.live_html


def test_a_steady_field_keeps_the_previous_sign():
    previous = draw.field(HALVES - 0.5, "", steady=True)
    panel = draw.field(0.5 - HALVES, "", steady=True).align_with(previous)
    assert get_corner_colors(panel) == get_corner_colors(previous)


def test_a_weaker_edge_is_darker():
    superpixels = np.array([[0, 0, 1, 1, 2, 2]])
    panel = draw.weak_edges(superpixels, np.array([0.01, 1]), np.array([[0, 1], [1, 2]]), "")
    np.testing.assert_allclose(panel.values[0, :, 0], [1, 0, 0, 0.94, 0.94, 1])


def test_only_large_photographs_are_sent_as_jpeg():
    labels = np.eye(201, dtype=int)
    assert "data:image/jpeg" in draw.picture(labels).live_html
    assert "data:image/png" in draw.picture(labels[1:, 1:]).live_html
    assert "data:image/png" in draw.segments(labels, "").live_html


def test_a_title_is_escaped_in_html():
    assert "<figcaption>&lt;b&gt;&quot;</figcaption>" in draw.picture(HALVES, '<b>"').live_html
