"""A frame: what an explorer's view returns for one setting of the controls, and its HTML."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..figures.encoding import encode_image, to_data_url
from ..figures.panels import Panel
from .controls import format_label

# Set only in an export, to the maximum number of options that a pre-rendered slider keeps.
EXPORT_OPTION_COUNT_ENV = "SEGMENTATION_LAB_FRAMES"

type ViewResult = Sequence[Panel | str]


@dataclass
class Frame:
    """The `panels` and the `note` that a view returned for the keywords `values`."""

    values: dict[str, Any]
    panels: list[Panel]
    note: str
    saved_directory: Path | None = None

    def render_html(self, message: str = "", is_error: bool = False) -> str:
        """Return the panels in a row, above the note and a status `message`."""
        status_class = "sl-failure" if is_error else "sl-success"
        return (
            f'<div class="sl-panels">{"".join(map(_render_panel, self.panels))}</div>'
            f'<p class="sl-note">{format_label(self.note)}</p>'
            f'<p class="sl-message {status_class}" role="status">{format_label(message)}</p>'
        )


def compute_frame(
    view: Callable[..., ViewResult], values: dict[str, Any], previous_panels: Sequence[Panel] = ()
) -> Frame:
    """Call `view(**values)`, and match its panels' signs and colours to `previous_panels`."""
    items = view(**values)
    panels = [p for p in items if not isinstance(p, str)] if isinstance(items, Sequence) else []
    if not panels or not all(isinstance(panel, Panel) for panel in panels):
        raise ValueError("view must return a list of panels, such as [draw.picture(image)]")
    for index, previous in enumerate(previous_panels[: len(panels)]):
        panels[index] = panels[index].align_with(previous)
    for panel in panels:
        with panel.add_origin_to_errors():
            _render_panel(panel)  # A faulty chart raises only when it is rendered.
    return Frame(values, panels, " ".join(item for item in items if isinstance(item, str)))


@lru_cache(8)  # Often a panel is the same in consecutive frames.
def _render_panel(panel: Panel) -> str:
    if not os.environ.get(EXPORT_OPTION_COUNT_ENV):
        return panel.live_html
    rgb = panel.render_rgb()
    return panel.to_html(_encode_webp(rgb.tobytes(), rgb.shape))


@lru_cache(64)  # Keyed by content, as a view usually creates new panels for the same pixels.
def _encode_webp(pixels: bytes, shape: tuple[int, ...]) -> str:
    rgb = np.frombuffer(pixels, np.uint8).reshape(shape)
    return to_data_url(encode_image(rgb, "webp", quality=85, method=1), "webp")
