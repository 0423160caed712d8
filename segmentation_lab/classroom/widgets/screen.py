"""The widget that displays an explorer's current frame and its status message."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets

from ..tracebacks import get_error_line
from .assets import read_assets
from .frames import Frame


class Screen(anywidget.AnyWidget):
    """All the panels in one widget, so that one message updates them together.

    Jupyter can save synced traits in the notebook, and a frame may show a private upload. So
    updates are custom messages, which are never saved. The browser displays `public_html` until
    it receives one.
    """

    _esm = read_assets("kernel.js", "screen.js")
    _css = read_assets("explorer.css")
    public_html = traitlets.Unicode().tag(sync=True)
    is_clickable = traitlets.Bool().tag(sync=True)

    def __init__(self, frame: Frame, on_click: Callable[[float, float], None] | None) -> None:
        super().__init__(is_clickable=on_click is not None)
        self.lock = threading.RLock()  # Widget callbacks may run while a cell is running.
        self._on_click = on_click
        self.on_msg(self._handle_message)
        self.frame = frame
        self.show_message("")

    def show_message(self, message: str, is_error: bool = False) -> None:
        """Display `frame` with `message` under it."""
        self.message = message
        self.html = self.frame.render_html(message, is_error)
        self.send({"html": self.html})

    @contextmanager
    def report_errors(self, prefix: str = "") -> Iterator[None]:
        """Display an exception. Raised from a widget's callback, it would reach only the log."""
        try:
            yield
        except Exception as error:
            if not isinstance(error, ValueError | OSError):
                prefix += f"{type(error).__name__}: "
            line = get_error_line(error)
            # For a chart that fails in library code, a note has the line that created it.
            notes = [f"In your {line}"] if line else getattr(error, "__notes__", [])
            self.show_message("\n".join([f"{prefix}{error}", *notes]), is_error=True)

    def _handle_message(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        if message["type"] == "ping":
            with self.lock:
                self.send({"html": self.html})
        elif self._on_click:
            self._on_click(message["y_fraction"], message["x_fraction"])
