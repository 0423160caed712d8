"""TIFF files as microscopes, satellites and scanners write them."""

import io
import re

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps

import segmentation_lab as sl
from segmentation_lab.images.decoding import tiff

PLANES = np.random.default_rng(0).integers(0, 256, (6, 24, 32), dtype=np.uint8)
RGB = np.dstack(PLANES[:3])


def encode_tiff(*arrays, **options):
    file = io.BytesIO()
    writer_options = {name: options.pop(name) for name in ("imagej", "ome") if name in options}
    with tifffile.TiffWriter(
        file, byteorder=options.pop("byteorder", None), **writer_options
    ) as writer:
        for array in arrays:
            writer.write(array, **options)
    return file.getvalue()


def load_levels(data):
    return np.rint(255 * sl.load_image(data))


@pytest.mark.parametrize("dtype", ["i1", "i2", "u2", "i4", "u4", "i8", "f4", "f8"])
@pytest.mark.parametrize("byteorder", "<>")
@pytest.mark.parametrize("compression", [None, "zlib", "lzw", "zstd"])
def test_every_sample_type_loads(dtype, byteorder, compression):
    limits = np.iinfo(dtype.replace("f", "i"))
    ramp = np.tile(np.linspace(0, 1, 16), (4, 1))
    values = (limits.min + ramp * (limits.max - limits.min) * 0.999).astype(dtype)
    data = encode_tiff(values, byteorder=byteorder, compression=compression)
    assert np.abs(sl.load_image(data)[..., 0] - ramp).max() < 0.01


@pytest.mark.parametrize("scale", [np.uint8(1), np.uint16(257), np.float32(1 / 255), 1 / 255])
@pytest.mark.parametrize("photometric", ["rgb", "minisblack"])
def test_three_bands_load_in_either_layout(scale, photometric):
    for array, layout in ((RGB, "contig"), (PLANES[:3], "separate")):
        data = encode_tiff(array * scale, photometric=photometric, planarconfig=layout)
        assert (load_levels(data) == RGB).all()


@pytest.mark.parametrize("bit_depth", [1, 2, 4])
@pytest.mark.parametrize("photometric", ["minisblack", "miniswhite"])
def test_packed_samples_are_scaled(bit_depth, photometric):
    levels, white = PLANES[0] >> (8 - bit_depth), 2**bit_depth - 1
    data = encode_tiff(levels, bitspersample=bit_depth, photometric=photometric)
    expected = levels / white if photometric == "minisblack" else 1 - levels / white
    np.testing.assert_allclose(sl.load_image(data)[..., 0], expected, atol=1e-6)


@pytest.mark.parametrize("mode", ["1", "P", "LA", "RGBA", "CMYK", "YCbCr"])
@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_every_pillow_mode_loads(mode, compression):
    image = Image.fromarray(np.dstack(PLANES[:4]) if "A" in mode else RGB).convert(mode)
    image.save(file := io.BytesIO(), "TIFF", compression=compression)
    assert np.abs(sl.load_image(file) - sl.as_image(image)).max() < 3 / 255


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("scale", [np.uint8(1), np.uint16(257)])
def test_orientation_is_applied(orientation, scale):
    image = Image.fromarray(RGB)
    image.getexif()[274] = orientation
    data = encode_tiff(RGB * scale, extratags=[(274, "H", 1, orientation)])
    assert (load_levels(data) == np.asarray(ImageOps.exif_transpose(image))).all()


@pytest.mark.parametrize("flavor", ["imagej", "ome"])
@pytest.mark.parametrize("channel_count", [2, 3])
def test_8_bit_channels_become_colors(flavor, channel_count):
    data = encode_tiff(PLANES[:channel_count], **{flavor: True}, metadata={"axes": "CYX"})
    assert (load_levels(data) == RGB * (np.arange(3) < channel_count)).all()


@pytest.mark.parametrize(
    ("array", "axes", "options"),
    [
        (PLANES, "ZYX", {"imagej": True}),
        (PLANES, "TYX", {"ome": True}),
        (PLANES, "CYX", {"ome": True}),
        (PLANES[:2] * np.uint16(9), "CYX", {"imagej": True}),
        (PLANES.reshape(3, 2, 24, 32), "ZCYX", {"imagej": True}),
        (np.stack([RGB, RGB]), "ZYXS", {"ome": True}),
        (PLANES * np.uint16(9), "QYX", {}),
        (np.dstack(PLANES) * np.uint16(9), "YXS", {"planarconfig": "contig"}),
        (PLANES[:2] * np.uint16(9), "SYX", {"planarconfig": "separate"}),
    ],
)
def test_a_stack_is_refused_with_code_that_selects_a_plane(array, axes, options, tmp_path):
    path = tmp_path / "stack.tif"
    path.write_bytes(encode_tiff(array, **options, metadata={"axes": axes}))
    with pytest.raises(ValueError, match=f"stack.tif.*axes are {axes}") as error:
        sl.load_image(path)
    exec(re.search("import tifffile.*", str(error.value))[0], namespace := {"path": path})
    assert sl.as_image(namespace["image"]).shape == RGB.shape


def test_several_ome_images_are_refused():
    with pytest.raises(ValueError, match="has 2 series"):
        sl.load_image(encode_tiff(*PLANES[:2], ome=True))


@pytest.mark.parametrize("metadata", [None, {}])
def test_the_first_page_of_a_document_is_read_with_a_warning(metadata, caplog):
    assert (load_levels(encode_tiff(*PLANES, metadata=metadata))[..., 0] == PLANES[0]).all()
    assert "Only the first was read" in caplog.text


@pytest.mark.parametrize("subfile_type", [0, 1])
@pytest.mark.parametrize("subifd_count", [0, 1])
def test_a_leading_thumbnail_is_skipped(subfile_type, subifd_count):
    with tifffile.TiffWriter(file := io.BytesIO()) as writer:
        writer.write(RGB[::4, ::4], subfiletype=subfile_type, subifds=subifd_count, metadata=None)
        writer.write(RGB, metadata=None)
    assert (load_levels(file) == RGB).all()


def test_a_dng_is_refused_as_raw():
    with tifffile.TiffWriter(file := io.BytesIO()) as writer:
        writer.write(RGB[::4, ::4], subfiletype=1, subifds=1, metadata=None)
        writer.write(PLANES[0] * np.uint16(16), photometric="cfa", metadata=None)
    with pytest.raises(ValueError, match="raw sensor data"):
        sl.load_image(file)


@pytest.mark.parametrize("options", [{}, {"compression": "zlib"}, {"tile": (16, 16)}])
@pytest.mark.parametrize("fraction", [0.01, 0.3, 0.9])
def test_a_truncated_file_is_refused(options, fraction):
    data = encode_tiff(RGB, **options)
    with pytest.raises(ValueError, match="Cannot read"):
        sl.load_image(data[: int(fraction * len(data))])


def test_a_no_data_value_that_would_erase_the_data_is_named():
    elevation = np.pad(PLANES[0].astype(np.float32), 4, constant_values=np.finfo(np.float32).min)
    with pytest.raises(ValueError, match=r"-3.40282e\+38.*segment_ncut\(tifffile.imread"):
        sl.load_image(encode_tiff(elevation))


def test_further_channels_of_8_bit_rgb_are_dropped_with_a_warning(caplog):
    data = encode_tiff(np.dstack(PLANES[:5]), photometric="rgb", extrasamples=[0, 0])
    assert (load_levels(data) == RGB).all()
    assert "2 more channels" in caplog.text


def test_a_measured_band_declared_as_alpha_is_refused():
    data = encode_tiff(np.dstack([RGB, PLANES[3] // 20]), photometric="rgb", extrasamples=[2])
    with pytest.raises(ValueError, match="not opaque enough to be alpha"):
        sl.load_image(data)


def test_the_byte_count_of_the_samples_is_limited(monkeypatch):
    monkeypatch.setattr(tiff, "MAX_DECODED_BYTES", RGB.nbytes - 1)
    with pytest.raises(ValueError, match="samples exceed the limit"):
        sl.load_image(encode_tiff(RGB))


def test_an_array_of_bands_saved_as_pages_is_refused():
    with pytest.raises(ValueError, match="axes are QYX"):
        sl.load_image(encode_tiff(np.dstack(PLANES)))


def test_premultiplied_alpha_is_composited():
    rgba = np.full((8, 8, 4), (102, 0, 0, 153), np.uint8)
    data = encode_tiff(rgba, photometric="rgb", extrasamples=["assocalpha"])
    assert (load_levels(data) == (204, 102, 102)).all()


def test_a_flagged_thumbnail_is_skipped_at_any_size():
    with tifffile.TiffWriter(file := io.BytesIO()) as writer:
        writer.write(RGB[2:, 2:], subfiletype=1, metadata=None)
        writer.write(RGB, metadata=None)
    assert (load_levels(file) == RGB).all()
