import numpy as np
import pytest

from segmentation_lab.classroom import Choice, Player, Slider


@pytest.mark.parametrize(
    ("options", "value"),
    [
        (np.linspace(0, 1, 11), 0.3),
        (np.arange(-1, 1, 0.1, np.float32), 0.3),
        (np.arange(-1, 1, 0.1), 0),
    ],
)
def test_a_value_may_differ_from_its_option_by_rounding(options, value):
    assert Slider("t", options, value).input.value == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "value"), [(np.linspace(0, 1, 11), 0.31), ("AB", "C"), ("AB", 1), ([1, 2], "1")]
)
def test_a_value_that_is_not_an_option_is_rejected(options, value):
    with pytest.raises(ValueError, match="not one of the options of 't'"):
        Choice("t", options, value)


@pytest.mark.parametrize("options", [[], 5])
def test_options_must_be_a_non_empty_iterable(options):
    with pytest.raises(ValueError, match="'k' needs a list of its values"):
        Slider("k", options)


def test_a_label_is_escaped_and_has_subscripts():
    assert Slider("<b> σ_I", [1]).input.description == "&lt;b&gt; σ<em>I</em>"


def test_a_players_buttons_are_linked_to_the_sliders_index():
    slider, playback = Player("n", "ABCD", "B").widget.children
    assert (playback.index, playback.last_index) == (1, 3)
    playback.set_state({"index": 3})
    assert slider.value == "D"
    slider.value = "A"
    assert playback.index == 0
