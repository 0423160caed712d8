"""Encode images as file contents and as data URLs."""

import base64
import io
from typing import Any

from PIL import Image

from ...arrays import Array


def encode_image(image: Array | Image.Image, image_format: str = "png", **options: Any) -> bytes:
    """Return the contents of an image file. `options` are passed to Pillow's `Image.save`."""
    pillow_image = image if isinstance(image, Image.Image) else Image.fromarray(image)
    file = io.BytesIO()
    pillow_image.save(file, image_format, **options)
    return file.getvalue()


def to_data_url(data: bytes, image_format: str) -> str:
    """Return a base64 URL of the media type `image/<image_format>`."""
    return f"data:image/{image_format};base64,{base64.b64encode(data).decode()}"
