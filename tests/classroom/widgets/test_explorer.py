import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import Explorer, Slider, draw, explore
from tests.classroom.widgets.frontend import (
    DEFAULT_IMAGE,
    WIDGET_MIME_TYPE,
    encode_image,
    get_buttons,
    load_photograph,
    save_results,
    send_message,
    upload_file,
)


def make_explorer(calls, **options):
    def draw_panels(row, column):
        calls.append((row, column))
        return [draw.picture(np.eye(2), f"{row}, {column}")]

    rows, columns = Slider("row", range(4), 1), Slider("column", range(0, 20, 2))
    return Explorer(draw_panels, row=rows, column=columns, **options)


def test_each_change_calls_the_view_once():
    calls = []
    explorer = make_explorer(calls)
    explorer.set(row=3, column=4.0)
    assert [control.input.value for control in explorer.controls.values()] == [3, 4]
    explorer.controls["row"].input.set_state({"index": 2})
    get_buttons(explorer)["Reset"].click()
    assert calls == [(1, 0), (3, 4), (2, 4), (1, 0)]
    assert explorer.panels[0].title == "1, 0"


def test_an_invalid_value_changes_no_control():
    explorer = make_explorer([])
    with pytest.raises(ValueError, match="not one of the options of 'column'"):
        explorer.set(row=3, column=5)
    assert explorer.controls["row"].input.value == 1


def test_signs_follow_the_previous_frame_until_reset():
    def draw_panels(degrees):
        angle = np.radians(degrees)
        return [draw.field(np.array([[np.cos(angle), np.sin(angle), -0.1]]), "", steady=True)]

    explorer = Explorer(draw_panels, degrees=Slider("angle", [0, 60, 120, 180]))
    assert explorer.set(degrees=180).panels[0].values[0, 0] == 1
    for degrees in (0, 60, 120, 180):
        explorer.set(degrees=degrees)
    assert explorer.panels[0].values[0, 0] == -1
    get_buttons(explorer)["Reset"].click()
    assert explorer.panels[0].values[0, 0] == 1


@pytest.mark.parametrize(
    ("y_fraction", "x_fraction", "expected"),
    [(0.7, 0.19, (2, 2)), (1, 1, (3, 18)), (-0.3, 0, (0, 0))],
)
def test_a_click_selects_the_options_at_its_position(y_fraction, x_fraction, expected):
    calls = []
    screen = make_explorer(calls, clicks=("row", "column")).screen
    assert screen.is_clickable
    send_message(screen, type="click", y_fraction=y_fraction, x_fraction=x_fraction)
    assert calls[1:] == [expected]


def test_a_keyword_must_be_a_control():
    with pytest.raises(ValueError, match="k must be a control"):
        Explorer(lambda k: [], k=(2, 5))


def test_only_an_explorer_with_results_has_a_save_button():
    assert list(get_buttons(make_explorer([]))) == ["Reset"]


def test_settings_have_the_file_and_every_parameter():
    data, name = encode_image(load_photograph(500, 300)), "<b>写真: $x$.png"
    explorer = upload_file(explore.compare(DEFAULT_IMAGE, cues={"color", "boundary"}), data, name)
    assert "<b>" not in explorer.screen.html
    _, settings = save_results(explorer.set(k=3, color_space="rgb"))
    assert settings == {
        "k": 3,
        "look": "mean colours",
        "spatial_weight": 0.0,
        "color_space": "rgb",
        "photo": {"name": name, "width": 500, "height": 300, "bytes": len(data)},
        "cues": ["boundary", "color"],
        "seed": 0,
        "restarts": 4,
    }


def test_saving_the_same_frame_twice_creates_one_directory():
    explorer = explore.compare(DEFAULT_IMAGE)
    for _ in range(2):
        get_buttons(explorer)["Save"].click()
    assert [path.name for path in Path("results").iterdir()] == ["segmentation-1"]
    shutil.rmtree("results")
    assert save_results(explorer)[1]["k"] == 8


def test_saving_never_overwrites():
    data = encode_image(np.uint8(np.arange(600).reshape(20, 30)))
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), data, "$\\frac{$ 写真.png")
    for k in (2, 3):
        get_buttons(explorer.set(k=k))["Save"].click()
    for number, k in ((1, 2), (2, 3)):
        directory = Path(f"results/segmentation-{number}")
        assert sl.load_image(directory / "figure.png").shape[1] > 1500
        assert json.loads((directory / "settings.json").read_text())["k"] == k
        with np.load(directory / "arrays.npz") as arrays:
            assert (arrays["ncut"] == sl.segment_ncut(arrays["image"], k)).all()


def test_after_an_error_the_values_of_the_displayed_frame_are_saved():
    explorer = Explorer(
        lambda n: [draw.picture(np.eye(6 // n))],
        results=lambda n: {"n": np.array(n)},
        n=Slider("n", range(3), 2),
    )
    get_buttons(explorer.set(n=0))["Save"].click()
    assert json.loads(Path("results/segmentation-1/settings.json").read_text()) == {"n": 2}
    with np.load("results/segmentation-1/arrays.npz") as arrays:
        assert arrays["n"] == 2


def test_a_failed_save_is_reported():
    Path("results").touch()
    explorer = make_explorer([], results=lambda **_: {})
    get_buttons(explorer)["Save"].click()
    assert explorer.screen.message.startswith("Could not save: ")


def get_notebook_content(explorer):
    """Return what Jupyter may save: the cell's output, and the widgets' synced state."""
    data, metadata = explorer._repr_mimebundle_()
    del data[WIDGET_MIME_TYPE]  # A random id.
    state = explorer.screen.get_state() | explorer.controls["photo"].get_state()
    del state["layout"]
    assert "image/png" in data
    assert "sl-panels" in state["public_html"]
    return data, metadata, state


@pytest.mark.parametrize("is_readable", [True, False])
def test_an_upload_never_enters_the_notebook(is_readable, cell_metadata):
    measurement = np.arange(3000, 3600, dtype=np.uint16).reshape(20, 30)  # Its range is in a title.
    expected = get_notebook_content(explore.compare(DEFAULT_IMAGE))
    data = encode_image(measurement) if is_readable else b"text"
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), data, "private.png")
    assert "private.png" in explorer.screen.html
    assert explorer.screen.public_html == ""
    assert get_notebook_content(explorer) == expected

    restored = explore.compare(DEFAULT_IMAGE)
    assert ("scaled from 3000" in restored.screen.html) == is_readable
    assert get_notebook_content(restored) == expected


def test_the_static_figure_follows_the_controls_but_not_the_upload(cell_metadata):
    expected = get_notebook_content(explore.compare(DEFAULT_IMAGE).set(k=3))
    assert "k = 3" in expected[0]["text/plain"]
    upload_file(explore.compare(DEFAULT_IMAGE), encode_image(load_photograph(60, 40)))
    assert get_notebook_content(explore.compare(DEFAULT_IMAGE).set(k=3)) == expected
