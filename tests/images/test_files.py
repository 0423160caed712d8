import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image

import segmentation_lab as sl
from segmentation_lab.images.files import read_image_file
from tests.images.encoding import GRAY, RGB, assert_loads_as, encode_16_bit, encode_image


def test_every_source_type_loads(tmp_path):
    path = tmp_path / "née & 写真.jpg"
    path.write_bytes(encode_image(RGB, "PNG"))
    with path.open("rb") as file:
        for source in (path, str(path), memoryview(path.read_bytes()), file, file):
            assert_loads_as(source, RGB)


@pytest.mark.parametrize("name", sl.PICTURES)
def test_bundled_images_load_by_name(name):
    assert max(sl.load_image(name, max_side=100).shape) == 100


def test_small_images_are_not_enlarged():
    assert_loads_as(encode_image(RGB, "PNG"), RGB, max_side=1000)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (None, "no such file"),
        (b"", "not an image"),
        (b"plain text", "not an image"),
        (encode_image(RGB, "JPEG")[:-150], "truncated"),
        (encode_image(RGB, "PNG")[:-60], "truncated"),
        (encode_image(RGB, "HEIF")[:-40], "end of file"),
    ],
    ids=["missing", "empty", "text", "jpeg", "png", "heic"],
)
def test_error_names_the_file_and_the_cause(tmp_path, contents, cause):
    path = tmp_path / "photo.jpg"
    if contents is not None:
        path.write_bytes(contents)
    with pytest.raises(ValueError, match=f"(?i)photo.jpg.*{cause}"):
        sl.load_image(path)


@pytest.mark.parametrize(
    ("values", "file_format"),
    [
        (GRAY, "PNG"),
        (GRAY * np.uint16(257), "PNG"),
        (GRAY * np.uint16(257), "TIFF"),
        (GRAY / np.float32(255), "TIFF"),
        (GRAY.astype(np.float32), "TIFF"),
    ],
)
def test_gray_loads_at_every_bit_depth(values, file_format):
    assert_loads_as(encode_image(values, file_format), GRAY)
    assert_loads_as(encode_image(values, file_format), GRAY[::2, ::2], max_side=48)


@pytest.mark.parametrize("gain", [1, 16, 200])
@pytest.mark.parametrize("options", [None, {}, {"byteorder": ">"}, {"compression": "zlib"}])
@pytest.mark.parametrize("levels", [GRAY, RGB], ids=["gray", "rgb"])
def test_16_bit_samples_are_scaled_from_their_range(gain, options, levels):
    image = sl.load_image(encode_16_bit(levels * np.uint16(gain), options))
    expected = (np.atleast_3d(levels) - levels.min()) / np.ptp(levels)
    assert np.abs(image - expected).max() < 1e-6


@pytest.mark.parametrize("options", [None, {}])
@pytest.mark.parametrize("offset", [0, 100])
def test_a_longer_exposure_never_loads_darker(options, offset):
    scene = sl.load_image("cell", max_side=100)[..., 0]
    exposures = 100, 250, 300, 900, 1100, 4000, 12_000, 20_000, 65_000
    files = [encode_16_bit(np.uint16(offset + scene * e + 0.5), options) for e in exposures]
    assert np.diff([sl.load_image(file).mean() for file in files]).min() > -0.005


@pytest.mark.parametrize("options", [None, {"photometric": "rgb", "extrasamples": [2]}])
@pytest.mark.parametrize("opaque", [4095, 65535])
def test_16_bit_alpha_is_composited(options, opaque):
    alpha = np.uint16(opaque * (GRAY > 60))
    expected = np.where(alpha[..., None], RGB, 255)
    assert_loads_as(encode_16_bit(np.dstack([RGB * np.uint16(257), alpha]), options), expected)


def test_the_decoders_are_imported_on_first_use():
    code = "import sys, segmentation_lab; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"tifffile", "imagecodecs", "pillow_heif"} & set(modules)


def test_a_local_file_has_precedence_over_a_bundled_image(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cat").write_bytes(encode_image(RGB, "PNG"))
    Path("cell").mkdir()
    assert_loads_as("cat", RGB)
    assert (sl.load_image("cell") == sl.load_image(sl.PICTURES["cell"])).all()


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe on Windows claims to be seekable")
def test_a_stream_need_not_be_seekable():
    read_descriptor, write_descriptor = os.pipe()
    os.write(write_descriptor, encode_image(RGB, "PNG"))
    os.close(write_descriptor)
    with open(read_descriptor, "rb") as stream:
        assert_loads_as(stream, RGB)


@pytest.mark.parametrize("source", [RGB, io.StringIO("text"), None])
def test_other_source_types_are_refused(source):
    with pytest.raises(ValueError, match="source must be a path, bytes or a binary file"):
        sl.load_image(source)


def test_a_scaling_error_names_the_file(tmp_path):
    path = tmp_path / "elevation.tif"
    tifffile.imwrite(path, np.pad(np.float32(GRAY), 4, constant_values=-3e38))
    with pytest.raises(ValueError, match=r"elevation\.tif.*would erase"):
        sl.load_image(path)


@pytest.mark.parametrize(
    ("file_format", "mode"), [("JPEG", "RGB"), ("PNG", "RGB"), ("TIFF", "RGB"), ("TIFF", "CMYK")]
)
def test_image_file_has_the_upright_full_size_shape(file_format, mode, tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    path = tmp_path / "photo.bin"
    Image.fromarray(RGB).convert(mode).save(path, file_format, exif=exif)
    channels, shape, name, byte_count = read_image_file(path, 12)
    assert (channels.shape, channels.dtype) == ((12, 8, 3), np.uint8)
    assert (shape, name, byte_count) == ((96, 64), "photo.bin", path.stat().st_size)


def test_image_file_keeps_16_bit_samples_at_full_size():
    values = RGB * np.uint16(9)
    image_file = read_image_file(encode_16_bit(values, {}), 12)
    np.testing.assert_array_equal(image_file.channels, values, strict=True)
    assert image_file.name is None
