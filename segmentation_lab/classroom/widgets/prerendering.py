"""An explorer for the exported site: pre-rendered frames, and sliders that select one."""

import itertools
import math
import os
from collections.abc import Callable, Mapping
from typing import Any

import jinja2
import numpy as np

from .assets import read_assets
from .controls import Control, Player, format_label, format_option
from .frames import EXPORT_OPTION_COUNT_ENV

MAX_COMBINATIONS = 105  # Above this, vary one control at a time from the initial values.
MAX_SECONDARY_OPTIONS = 5  # In that case, for each control after the first.


def render_static_explorer(
    controls: Mapping[str, Control], render_frame: Callable[..., str], **template_flags: bool
) -> str:
    """Return the HTML of an explorer that needs no kernel.

    `render_frame` takes one keyword argument per control, and returns the HTML of that frame.
    `template_flags` are `is_clickable` and `has_upload`: the interactions that need a kernel.
    """
    is_full_grid = math.prod(len(c.options) for c in controls.values()) <= MAX_COMBINATIONS
    max_count = int(os.environ[EXPORT_OPTION_COUNT_ENV])
    secondary_count = max_count if is_full_grid else min(max_count, MAX_SECONDARY_OPTIONS)
    options = [
        _sample_options(control, max_count if axis == 0 else secondary_count)
        for axis, control in enumerate(controls.values())
    ]

    # A combination is a tuple with one index into `options` per control.
    start = tuple(o.index(c.input.value) for o, c in zip(options, controls.values(), strict=True))
    if is_full_grid:
        combinations = set(itertools.product(*(range(len(o)) for o in options)))
    else:
        combinations = {
            (*start[:axis], index, *start[axis + 1 :])
            for axis in range(len(options))
            for index in range(len(options[axis]))
        }
    frames: dict[tuple[int, ...], str] = {}
    for combination in [*sorted(combinations), start]:  # The last call restores the controls.
        values = {name: o[i] for name, o, i in zip(controls, options, combination, strict=True)}
        frames.setdefault(combination, render_frame(**values))

    sliders = [
        {
            "label_html": format_label(control.label),
            "option_labels": list(map(format_option, slider_options)),
            "has_play_button": isinstance(control, Player),
        }
        for control, slider_options in zip(controls.values(), options, strict=True)
    ]
    return jinja2.Template(read_assets("prerendered.html.j2"), autoescape=True).render(
        sliders=sliders, frames=frames, start=start, is_full_grid=is_full_grid, **template_flags
    )


def _sample_options(control: Control, max_count: int) -> list[Any]:
    """Return up to `max_count` evenly spaced options, and the selected one."""
    indices = np.linspace(0, len(control.options) - 1, max_count).round().astype(int)
    return [control.options[index] for index in np.union1d(indices, control.input.index)]
