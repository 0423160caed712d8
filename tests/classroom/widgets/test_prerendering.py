import json

import numpy as np
import pytest
from bs4 import BeautifulSoup

from segmentation_lab.classroom import Choice, Explorer, Player, Slider, draw, explore
from segmentation_lab.classroom.widgets.frames import EXPORT_OPTION_COUNT_ENV


@pytest.fixture(autouse=True)
def export_environment(monkeypatch):
    monkeypatch.setenv(EXPORT_OPTION_COUNT_ENV, "7")


def draw_values(**values):
    return [draw.picture(np.eye(2), " ".join(map(str, values.values())))]


def export_explorer(explorer):
    """Return the parsed HTML, each slider's labels, and each frame's title by combination."""
    data, _ = explorer._repr_mimebundle_()
    page = BeautifulSoup(data["text/html"], "html.parser")
    option_labels = [json.loads(slider["data-option-labels"]) for slider in page.select("input")]
    titles = {
        frame["data-combination"]: frame.figcaption.text for frame in page.select(".sl-frame")
    }
    return page, option_labels, titles


def test_a_small_grid_has_every_combination():
    explorer = Explorer(draw_values, n=Player("n", [5, 6], 6), tag=Choice("<i>", ["<b>", '"']))
    page, option_labels, titles = export_explorer(explorer)
    assert option_labels == [["5", "6"], ["<b>", '"']]
    assert titles == {"0,0": "5 <b>", "0,1": '5 "', "1,0": "6 <b>", "1,1": '6 "'}
    assert [frame["data-combination"] for frame in page.select(".sl-frame:not([hidden])")] == [
        "1,0"
    ]
    assert [(slider["value"], slider["max"]) for slider in page.select("input")] == [
        ("1", "1"),
        ("0", "1"),
    ]
    assert [output.text for output in page.select("output")] == ["6", "<b>"]
    assert (len(page.select("button")), page.select("b, i")) == (1, [])
    assert page.img["src"].startswith("data:image/webp")
    assert page.select_one(".sl-limitations").text == ""
    assert explorer.values == {"n": 6, "tag": "<b>"}


def test_in_a_large_grid_one_control_varies_at_a_time():
    explorer = Explorer(draw_values, a=Slider("a", range(13)), b=Slider("b", range(9))).set(b=3)
    page, option_labels, titles = export_explorer(explorer)
    assert option_labels == [["0", "2", "4", "6", "8", "10", "12"], ["0", "2", "3", "4", "6", "8"]]
    expected = {f"{index},2": f"{a} 3" for index, a in enumerate(option_labels[0])}
    expected |= {f"0,{index}": f"0 {b}" for index, b in enumerate(option_labels[1])}
    assert titles == expected
    assert "one control moves at a time" in page.text


def test_a_frame_whose_view_fails_has_the_message():
    explorer = Explorer(lambda n: draw_values(n=1 / n), n=Slider("n", [1, 0]))
    page, _, _ = export_explorer(explorer)
    assert "ZeroDivisionError" in page.select_one("[data-combination='1'] .sl-failure").text


def test_interactions_that_need_a_kernel_are_named():
    controls = {name: Slider(name, [0]) for name in ("row", "column")}
    page, _, _ = export_explorer(Explorer(draw_values, clicks=("row", "column"), **controls))
    assert page.select_one(".sl-limitations").text == "Clicking on a pixel needs the notebook."
    page, _, _ = export_explorer(explore.compare(np.eye(2)))
    assert "Uploading or saving needs the notebook." in page.select_one(".sl-limitations").text
