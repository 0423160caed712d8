"""The controls of an explorer that select one value from a list."""

import html
import math
import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from .assets import read_assets


def format_label(text: str) -> str:
    """Return `text` as HTML, with the I of σ_I as a subscript. Widget labels do not allow <sub>."""
    return re.sub(r"σ_(\w)", r"σ<em>\1</em>", html.escape(text))


def format_option(option: Any) -> str:
    """Return the text that a control displays for `option`."""
    return f"{option:.4g}" if isinstance(option, float | np.floating) else str(option)


class Control:
    """The base class of `Choice`, `Slider` and `Player`, which have its parameters.

    Attributes
    ----------
    input : ipywidgets.Widget
        Holds the selected option in its `value`.
    widget : ipywidgets.Widget
        What the explorer displays: `input`, with any buttons.
    """

    input_class: Any = ipywidgets.Dropdown

    def __init__(self, label: str, options: Iterable[Any], value: Any = None) -> None:
        self.label = label
        self.options = list(options) if np.iterable(options) else []
        if not self.options:
            raise ValueError(f"{label!r} needs a list of its values, such as range(2, 9)")
        self.default = self.options[0] if value is None else self.find_option(value)
        self.input = self.widget = self.input_class(
            options=[(format_option(option), option) for option in self.options],
            value=self.default,
            description=format_label(label),
            description_allow_html=True,
            style={"description_width": "9.5em"},
            layout={"width": "auto", "flex": "1"},
        )

    def find_option(self, value: Any) -> Any:
        """Return the option that equals `value` up to rounding, or raise ValueError."""
        if value in self.options:
            return self.options[self.options.index(value)]
        numbers: list[Any] = [option for option in self.options if isinstance(option, Real)]
        if numbers and isinstance(value, Real):
            nearest = min(numbers, key=lambda number: abs(float(number) - float(value)))
            if math.isclose(nearest, value, rel_tol=1e-5, abs_tol=1e-9 * np.ptp(numbers)):
                return nearest
        raise ValueError(f"the value {value!r} is not one of the options of {self.label!r}")


class Choice(Control):
    """A drop-down list for an `Explorer`, as in ``Choice("colour space", ["lab", "rgb"])``.

    Parameters
    ----------
    label : str
    options : iterable
        The values to choose from.
    value : optional
        The initial option, by default the first.

    Raises
    ------
    ValueError
        If `options` is empty or not iterable, or does not contain `value`.
    """


class Slider(Control):
    """A slider for an `Explorer`, as in ``Slider("clusters k", range(2, 9), 4)``.

    Parameters
    ----------
    label : str
    options : iterable
        The values, from left to right. They need not be evenly spaced, or numbers.
    value : optional
        The initial option, by default the first. It may differ from the option by a rounding
        error, as 0.3 does from ``np.linspace(0, 1, 11)[3]``.

    Raises
    ------
    ValueError
        If `options` is empty or not iterable, or does not contain `value`.
    """

    input_class = ipywidgets.SelectionSlider


class Playback(anywidget.AnyWidget):
    """Play, pause and rewind buttons, whose script advances `index` up to `last_index`.

    `ipywidgets.Play` pauses after one step if it has two views, as it has on a slide.
    """

    _esm = read_assets("kernel.js", "playback.js")
    index = traitlets.Int().tag(sync=True)
    last_index = traitlets.Int().tag(sync=True)


class Player(Slider):
    """A `Slider` with buttons that play its options in order, at up to two a second.

    Parameters
    ----------
    label, options, value
        As for `Slider`.
    """

    def __init__(self, label: str, options: Iterable[Any], value: Any = None) -> None:
        super().__init__(label, options, value)
        playback = Playback(last_index=len(self.options) - 1)
        traitlets.link((self.input, "index"), (playback, "index"))
        self.widget = ipywidgets.HBox([self.input, playback])
