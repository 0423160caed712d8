"""The explorer: a function from control values to panels, connected to widgets."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

import ipywidgets
import numpy as np

from ...arrays import Array
from ..figures.label_map import LabelMap
from ..figures.panels import Panel
from ..figures.saving import save
from ..figures.static_figure import MimeBundle, StaticFigure, show
from ..stored import HAS_STATIC_FIGURE
from .controls import Control
from .frames import EXPORT_OPTION_COUNT_ENV, ViewResult, compute_frame
from .prerendering import render_static_explorer
from .screen import Screen
from .upload import Upload


class Explorer:
    """Panels that are redrawn whenever a control changes.

    As the last expression of a cell, it displays itself. Without a kernel, a notebook shows it as
    a static figure, and the exported site as pre-rendered frames.

    Parameters
    ----------
    view : callable
        Takes one keyword per control, and returns a list of panels and strings. The strings form
        a note under the panels. If a call after the first raises an exception, the explorer
        displays the message and keeps the previous panels.
    clicks : (str, str), optional
        The names of a row control and a column control whose options span the first panel, from
        top to bottom and from left to right. A click on that panel sets both.
    results : callable, optional
        Takes the same keywords as `view`, and returns a dict of arrays. It adds a Save button,
        which passes them to `save` with the current figure.
    **controls : Slider, Choice or Player
        In an export, the first control keeps more of its options than the others.

    Attributes
    ----------
    values : dict
        The value of each control.
    fixed_settings : dict
        Extra entries for the `settings.json` that `save` writes.

    Raises
    ------
    ValueError
        If a keyword is not a control, or `view` does not return a list of panels.
    """

    def __init__(
        self,
        view: Callable[..., ViewResult],
        *,
        clicks: tuple[str, str] | None = None,
        results: Callable[..., Mapping[str, Array | LabelMap]] | None = None,
        **controls: Control | Upload,
    ) -> None:
        for name, control in controls.items():
            if not isinstance(control, Control | Upload):
                raise ValueError(f'{name} must be a control, such as Slider("{name}", range(2, 9))')
        self.controls = controls
        self.values = {name: control.input.value for name, control in controls.items()}
        self.fixed_settings: dict[str, Any] = {}
        self._view = view
        self._clicks = clicks or ()
        self._selectors = {name: c for name, c in controls.items() if isinstance(c, Control)}
        self._uploads = {name: c for name, c in controls.items() if isinstance(c, Upload)}
        self.screen = Screen(
            compute_frame(view, self.values), self.select_pixel if clicks else None
        )

        buttons = [_create_button("Reset", self.reset_controls).add_class("sl-reset")]
        if results:
            buttons.append(_create_button("Save", partial(self._save_results, results)))
        widgets = [control.widget for control in controls.values()]
        toolbar = ipywidgets.Box([*widgets, ipywidgets.HBox(buttons)]).add_class("sl-controls")
        self.widget = ipywidgets.VBox([toolbar, self.screen]).add_class("sl-explorer")
        for name, control in controls.items():
            control.input.observe(partial(self._handle_change, name), "value")
        for upload in self._uploads.values():
            upload.attach_screen(self.screen)

    @property
    def panels(self) -> list[Panel]:
        """The panels on display."""
        return self.screen.frame.panels

    def set(self, **values: Any) -> Self:
        """Set several controls, and redraw once.

        Parameters
        ----------
        **values
            An option for each control to change, by the control's keyword.

        Returns
        -------
        Explorer
            This explorer.

        Raises
        ------
        ValueError
            If a value is not an option of its control, up to rounding. No control then changes.
        """
        options = {name: self._selectors[name].find_option(value) for name, value in values.items()}
        self._update_frame(options, self.panels)
        return self

    def figure(self) -> StaticFigure:
        """Return the panels on display as a static figure.

        Returns
        -------
        StaticFigure
            It records the controls' values, which `save` writes to `settings.json`.
        """
        frame = self.screen.frame
        file_infos = {name: frame.values[name].file_info for name in self._uploads}
        settings = frame.values | file_infos | self.fixed_settings
        return replace(show(*frame.panels, caption=frame.note), settings=settings)

    def reset_controls(self) -> None:
        """Restore the initial options, signs and colours. An uploaded image stays."""
        defaults = {name: control.default for name, control in self._selectors.items()}
        self._update_frame(defaults, previous_panels=[])

    def select_pixel(self, y_fraction: float, x_fraction: float) -> None:
        """Set the `clicks` controls, as a click on the first panel does.

        Parameters
        ----------
        y_fraction, x_fraction : float
            The position, as fractions of the panel's height and width.
        """
        values = {}
        for name, fraction in zip(self._clicks, (y_fraction, x_fraction), strict=True):
            options = self._selectors[name].options
            values[name] = options[np.clip(int(fraction * len(options)), 0, len(options) - 1)]
        self.set(**values)

    def _handle_change(self, name: str, change: Any) -> None:
        if change.new is not self.values[name]:  # Otherwise `_update_frame` made the change.
            self._update_frame({name: change.new}, self.panels)

    def _update_frame(self, changes: dict[str, Any], previous_panels: Sequence[Panel]) -> None:
        with self.screen.lock, self.screen.report_errors():
            self.values = self.values | changes
            for name, value in changes.items():
                self.controls[name].input.value = value
            self.screen.frame = compute_frame(self._view, self.values, previous_panels)
            self.screen.show_message("")

    def _save_results(self, results: Callable[..., Mapping[str, Array | LabelMap]]) -> None:
        with self.screen.lock, self.screen.report_errors("Could not save: "):
            frame = self.screen.frame
            # A double click must not save the frame twice.
            if not (frame.saved_directory and frame.saved_directory.is_dir()):
                self.screen.show_message("Saving…")
                frame.saved_directory = save(self.figure(), **results(**frame.values))
            self.screen.show_message(f"Saved in {frame.saved_directory}")

    def _repr_mimebundle_(self, **_: Any) -> MimeBundle:
        if os.environ.get(EXPORT_OPTION_COUNT_ENV):
            html = render_static_explorer(
                self._selectors,
                lambda **values: self.set(**values).screen.html,
                is_clickable=bool(self._clicks),
                has_upload=bool(self._uploads),
            )
            return {"text/html": html}, {}
        # This output is saved with the notebook, so it must show the default image of an upload.
        frame = self.screen.frame
        public_values = frame.values | {name: u.default for name, u in self._uploads.items()}
        if public_values != frame.values:
            frame = compute_frame(self._view, public_values)
        self.screen.public_html = frame.render_html()
        figure = show(*frame.panels, caption=f"{frame.note} (Run the cell for its controls.)")
        data, metadata = figure.build_mime_bundle(dpi=100, formats=("png",))
        # JupyterLab prefers the widget. A viewer without a kernel falls back to the figure.
        return self.widget._repr_mimebundle_() | data, metadata | {HAS_STATIC_FIGURE: True}


def _create_button(label: str, on_click: Callable[[], None]) -> ipywidgets.Button:
    button = ipywidgets.Button(description=label, layout={"width": "6em"})
    button.on_click(lambda _: on_click())
    return button
