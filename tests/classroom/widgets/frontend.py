"""Operating an explorer through the messages that the browser sends."""

import io
import json
from pathlib import Path

import numpy as np
from PIL import Image

import segmentation_lab as sl
from segmentation_lab.images.resizing import resize_array

DEFAULT_IMAGE = np.eye(9)
WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"


def encode_image(array, image_format="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(array).save(file, image_format, **options)
    return file.getvalue()


def load_photograph(width, height):
    rgb = np.uint8(255 * sl.load_image("coffee") + 0.5)
    return resize_array(rgb, (height, width), "BICUBIC")


def send_message(widget, *buffers, **message):
    widget._handle_custom_msg(message, list(buffers))


def upload_file(explorer, data, name="photo.png"):
    chunk_bytes = len(data) // 3 + 1
    for offset in range(0, len(data) or 1, chunk_bytes):
        chunk = memoryview(data)[offset : offset + chunk_bytes]
        send_message(explorer.controls["photo"], chunk, name=name, offset=offset, size=len(data))
    return explorer


def get_buttons(explorer):
    toolbar = explorer.widget.children[0]
    return {button.description: button for button in toolbar.children[-1].children}


def save_results(explorer):
    """Press Save, and return the arrays and the settings in the newest directory."""
    get_buttons(explorer)["Save"].click()
    directory = max(Path("results").iterdir())
    assert explorer.screen.message == f"Saved in {directory}"
    with np.load(directory / "arrays.npz") as file:
        arrays = dict(file)
    for name in ("kmeans_full_size", "ncut_full_size"):
        with Image.open(directory / f"{name}.png") as png:
            np.testing.assert_array_equal(png, arrays[name])
    return arrays, json.loads((directory / "settings.json").read_text())
