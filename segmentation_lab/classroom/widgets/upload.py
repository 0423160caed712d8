"""The upload button."""

import io
from dataclasses import replace
from typing import Any

import anywidget
import traitlets

from ...images.resizing import shrink_rgb
from .assets import read_assets
from .preview import MAX_DETAIL_SIDE, Preview, load_preview
from .screen import Screen
from .upload_store import get_upload_path, read_upload, write_upload

MAX_UPLOAD_BYTES = 200_000_000


class Upload(anywidget.AnyWidget):
    """A control whose value is the `Preview` of an uploaded image file, or else `default`.

    The file arrives in chunks, since Jupyter drops the connection on a message over 10 MB.
    """

    _esm = read_assets("kernel.js", "upload.js")
    label = traitlets.Unicode().tag(sync=True)
    value = traitlets.Instance(Preview)

    def __init__(self, label: str, default: Preview, max_side: int) -> None:
        super().__init__(label=label, value=default)
        self.input = self.widget = self  # The interface of `Control`.
        self.default = default
        self._max_side = max_side
        self._path = get_upload_path(default)
        self.on_msg(self._handle_message)

    def attach_screen(self, screen: Screen) -> None:
        """Report to `screen` from now on, and restore the stored upload if there is one."""
        self._screen = screen
        if self._path and self._path.exists():
            with screen.report_errors():
                upload = read_upload(self._path)
                size = "{width} × {height} pixels".format_map(upload.file_info)
                hint = f"To remove it, delete uploads/{self._path.name}."
                self._set_value(upload, f"Restored your upload, at {size}. {hint}")

    def _handle_message(self, _: Any, message: dict[str, Any], buffers: list[bytes]) -> None:
        with self._screen.report_errors("Upload error: "):
            self._receive_chunk(*buffers, **message)
        self.send({"max_bytes": MAX_UPLOAD_BYTES})  # The browser waits for this acknowledgement.

    def _receive_chunk(self, chunk: bytes = b"", *, name: str, offset: int, size: int) -> None:
        if size > MAX_UPLOAD_BYTES:
            raise ValueError(f"{name!r} exceeds the limit of {MAX_UPLOAD_BYTES // 10**6} MB")
        if offset == 0:
            self._file = io.BytesIO()
            self._file.name = name  # For `file_info`, and for the decoder's errors.
        self._file.write(chunk)
        if self._file.tell() >= size:
            with self._file:
                upload = load_preview(self._file, MAX_DETAIL_SIDE)
            self._set_value(upload, f"Loaded {name!r}")
            if self._path:
                write_upload(self._path, upload)

    def _set_value(self, upload: Preview, message: str) -> None:
        # Only `detail` is stored. Reducing it gives the same segments again after a restart.
        rgb = shrink_rgb(upload.detail, self._max_side)
        self.value = replace(upload, rgb=rgb, adapted=rgb)
        if not self._screen.message:  # Otherwise the view has failed on this image.
            self._screen.show_message(message)
