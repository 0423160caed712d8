"""The copy of an upload in `uploads/`, from which the same cell restores it after a restart."""

import hashlib
import json
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from IPython import get_ipython
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ...paths import write_file_atomically
from ..figures.encoding import encode_image
from .preview import MAX_DETAIL_SIDE, Preview, load_preview

METADATA_KEY = "segmentation_lab"  # Of the PNG text chunk.


def get_upload_path(default: Preview) -> Path | None:
    """Return the path for the running cell and its `default` image, or None outside JupyterLab.

    Only JupyterLab sends a cell id, so an export never restores a private upload.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    cell_id = kernel and kernel.get_parent().get("metadata", {}).get("cellId")
    if not cell_id:
        return None
    key = hashlib.sha256(cell_id.encode() + default.image.tobytes()).hexdigest()[:8]
    return Path("uploads", f"photograph-{key}.png").resolve()


def write_upload(path: Path, upload: Preview) -> None:
    """Write `upload.detail` as a PNG, with the description of its source in a text chunk."""
    metadata = {"title_suffix": upload.title_suffix, "file_info": upload.file_info}
    png_info = PngInfo()
    png_info.add_text(METADATA_KEY, json.dumps(metadata))
    # On a photograph, Z_RLE is as fast as the lowest compression level, and a third smaller.
    png = encode_image(upload.detail, pnginfo=png_info, compress_type=zlib.Z_RLE)
    write_file_atomically(path, png)


def read_upload(path: Path) -> Preview:
    """Read what `write_upload` wrote. A PNG without valid metadata describes itself."""
    upload = load_preview(path, MAX_DETAIL_SIDE)
    with suppress(KeyError, TypeError, ValueError), Image.open(path) as png:
        upload = replace(upload, **json.loads(png.info[METADATA_KEY]))
    return upload
