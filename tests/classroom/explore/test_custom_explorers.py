"""The `Explorer` class and its controls, with view functions that a student could write."""

import numpy as np
import pytest

from segmentation_lab.classroom import Explorer, Slider, draw, show
from tests.classroom.explore.helpers import render_panels


def test_error_in_the_view_function_is_displayed():
    def draw_panels(n):
        return [draw.picture(np.eye(6 // n), f"<{n}>")]

    explorer = Explorer(draw_panels, n=Slider("n", range(4), 2))
    assert "&lt;2&gt;" in explorer.screen.html
    assert explorer.set(n=0).screen.message.startswith("ZeroDivisionError")
    assert "np.eye(6 // n)" in explorer.screen.message
    assert "sl-failure" in explorer.screen.html
    assert explorer.panels[0].title == "<2>"
    data, _ = explorer._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)


@pytest.mark.parametrize(
    ("chart", "line"),
    [
        (lambda n: draw.curves([1, 2], range(n), ""), "range(n)"),
        (lambda n: draw.chart(lambda ax: ax.plot([1 / (n - 3)]), ""), "1 / (n - 3)"),
    ],
)
def test_error_in_a_chart_is_displayed_with_its_line(chart, line):
    explorer = Explorer(lambda n: [chart(n)], n=Slider("n", [2, 3]))
    previous = render_panels(explorer)
    assert line in explorer.set(n=3).screen.message
    assert render_panels(explorer) == previous
    assert not explorer.set(n=2).screen.message


@pytest.mark.parametrize(
    "display",
    [
        lambda draw_panels: Explorer(draw_panels, n=Slider("n", [3, 2])),
        lambda draw_panels: show(*draw_panels(3))._repr_mimebundle_(),
    ],
    ids=["explorer", "static figure"],
)
def test_error_in_the_first_rendering_names_the_students_line(display):
    def draw_panels(n):
        return [draw.curves([1, 2], range(n), "")]

    with pytest.raises(ValueError, match=r"In your line \d+: return \[draw.curves"):
        display(draw_panels)


@pytest.mark.parametrize("options", [np.linspace(0, 1, 11), np.arange(-1, 1, 0.1, np.float32)])
def test_slider_accepts_a_value_that_differs_by_rounding(options):
    explorer = Explorer(lambda t: [draw.picture(np.eye(2))], t=Slider("t", options, 0.3))
    assert explorer.values["t"] == pytest.approx(0.3)
    assert explorer.set(t=0.7).values["t"] == pytest.approx(0.7)
    with pytest.raises(ValueError, match="not one of the options"):
        Slider("t", options, 0.31)


def test_field_keeps_its_sign_by_default():
    values = np.array([[-1.0, 2.0]])
    explorer = Explorer(lambda s: [draw.field(s * values, "")], s=Slider("s", [1, -1]))
    assert (explorer.set(s=-1).panels[0].values == -values).all()


@pytest.mark.parametrize("count", [17, 97, 300])
@pytest.mark.parametrize("step", [1, 16, -1000])
def test_each_label_has_a_distinct_color(count, step):
    labels = step * np.arange(count)[None]
    for panel in (draw.segments(labels, ""), draw.tinted(np.ones((1, count)), labels, "")):
        assert len(np.unique(panel.colorize(panel.values)[0], axis=0)) == count
