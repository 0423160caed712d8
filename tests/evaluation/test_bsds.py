import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

import segmentation_lab as sl

HALVES = np.repeat([[1] * 8 + [2] * 8], 8, axis=0).astype("uint16")


@pytest.fixture
def bsds_directory(tmp_path):
    """The data set's layout, with one image that has two annotations and one that has one."""
    root = tmp_path / "BSR/BSDS500/data"
    for name, ground_truths in {"10": [HALVES, HALVES**0], "2": [HALVES.T]}.items():
        for directory_name in ("images", "groundTruth"):
            (root / directory_name / "val").mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.uint8(100 * ground_truths[0])).save(root / f"images/val/{name}.jpg")
        cells = np.array([[{"Segmentation": ground_truth} for ground_truth in ground_truths]])
        savemat(root / f"groundTruth/val/{name}.mat", {"groundTruth": cells})
    (root / "images/val/Thumbs.db").touch()
    return tmp_path


def test_any_level_of_the_archive_is_read(bsds_directory):
    for subdirectory in (".", "BSR", "BSR/BSDS500", "BSR/BSDS500/data"):
        (image, ground_truths), (portrait, _) = sl.read_bsds(
            str(bsds_directory / subdirectory), "val"
        )
        assert (image.shape, portrait.shape) == ((8, 16, 3), (16, 8, 3))
        np.testing.assert_array_equal(ground_truths, [HALVES, HALVES**0])


def test_covering_is_pooled_over_the_ground_truths(bsds_directory, capsys):
    def threshold_intensity(image):
        return image[..., 0] > 0.6

    assert sl.score_bsds(threshold_intensity, bsds_directory).ods.covering == pytest.approx(
        (1 + 0.5 + 1) / 3
    )
    assert "2/2" in capsys.readouterr().err
    assert sl.score_bsds(
        threshold_intensity, bsds_directory, first=1
    ).ods.covering == pytest.approx(0.75)
    summary = sl.score_bsds(
        lambda image: [image[..., 0] > 9, threshold_intensity(image)], bsds_directory
    )
    assert summary.by_level[:, 0] == pytest.approx([2 / 3, 2.5 / 3])


def test_errors_name_the_cause(bsds_directory):
    with pytest.raises(ValueError, match="does not hold the train split"):
        sl.read_bsds(bsds_directory)
    with pytest.raises(ValueError, match=r"(?s)has shape.*10\.jpg"):
        sl.score_bsds(lambda image: np.zeros((4, 8), int), bsds_directory)
    with pytest.raises(ValueError, match="same number"):
        sl.score_bsds(lambda image: [image[..., 0] > 0] * len(image), bsds_directory)
    next(bsds_directory.rglob("2.mat")).write_bytes(b"MATLAB")
    with pytest.raises(ValueError, match=r"2\.mat is damaged"):
        list(sl.read_bsds(bsds_directory, "val"))
