import hashlib
from pathlib import Path

import numpy as np
import pytest
from PIL.PngImagePlugin import PngInfo

import segmentation_lab as sl
from segmentation_lab.classroom import explore
from segmentation_lab.classroom.widgets.upload_store import METADATA_KEY
from tests.classroom.widgets.frontend import (
    DEFAULT_IMAGE,
    encode_image,
    load_photograph,
    upload_file,
)


def get_file_name(explorer):
    return explorer.figure().settings["photo"]["name"]


@pytest.mark.parametrize("metadata", [None, "{", "[]", "{}", '{"unknown": 1}'])
def test_a_png_without_valid_metadata_is_restored(metadata, cell_metadata):
    """Release 0.2 stores an upload under this name, without metadata."""
    key = hashlib.sha256(b"cell-1" + sl.load_image("coffee", max_side=400).tobytes()).hexdigest()
    path = Path(f"uploads/photograph-{key[:8]}.png")
    image, png_info = load_photograph(60, 40), PngInfo()
    if metadata:
        png_info.add_text(METADATA_KEY, metadata)
    path.parent.mkdir()
    byte_count = path.write_bytes(encode_image(image, pnginfo=png_info))
    explorer = explore.compare("coffee")
    np.testing.assert_array_equal(explorer.values["photo"].image, sl.as_image(image))
    expected = {"name": path.name, "width": 60, "height": 40, "bytes": byte_count}
    assert explorer.figure().settings["photo"] == expected
    assert f"delete uploads/{path.name}" in explorer.screen.message


def test_an_upload_is_restored_only_for_its_cell_and_default_image(cell_metadata):
    upload_file(explore.compare(DEFAULT_IMAGE), encode_image(load_photograph(60, 40)))
    assert get_file_name(explore.compare(DEFAULT_IMAGE)) == "photo.png"
    assert get_file_name(explore.compare(np.eye(5))) is None
    cell_metadata["cellId"] = "cell-2"
    assert get_file_name(explore.compare(DEFAULT_IMAGE)) is None


def test_without_a_cell_id_nothing_is_stored(cell_metadata):
    cell_metadata.clear()
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), encode_image(load_photograph(60, 40)))
    assert explorer.screen.message == "Loaded 'photo.png'"
    assert not Path("uploads").exists()


def test_a_damaged_copy_is_reported_and_kept(cell_metadata):
    upload_file(explore.compare(DEFAULT_IMAGE), encode_image(load_photograph(60, 40)))
    (path,) = Path("uploads").iterdir()
    path.write_text("damaged")
    explorer = explore.compare(DEFAULT_IMAGE)
    assert "Cannot read" in explorer.screen.message
    assert (get_file_name(explorer), path.read_text()) == (None, "damaged")


def test_an_upload_that_cannot_be_stored_is_displayed_with_an_error(cell_metadata):
    Path("uploads").touch()
    explorer = upload_file(explore.compare(DEFAULT_IMAGE), encode_image(load_photograph(60, 40)))
    assert "sl-failure" in explorer.screen.html
    assert get_file_name(explorer) == "photo.png"
