import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from segmentation_lab.classroom import draw, save, show
from segmentation_lab.classroom.figures.label_map import LabelMap

FIGURE = show(draw.picture(np.eye(2)))


@pytest.mark.parametrize("label_count", [256, 257])
def test_results_are_written_to_an_unused_directory(label_count, tmp_path):
    (tmp_path / "segmentation-1").mkdir()
    labels = np.arange(label_count)[None]
    figure = replace(FIGURE, settings={"k": np.int64(3)})
    directory = save(figure, tmp_path, labels=LabelMap(labels))
    assert directory == tmp_path / "segmentation-2"
    assert json.loads((directory / "settings.json").read_text()) == {"k": 3}
    with np.load(directory / "arrays.npz") as arrays, Image.open(directory / "labels.png") as png:
        np.testing.assert_array_equal(arrays["labels"], labels)
        np.testing.assert_array_equal(png, labels)


def test_an_encoding_failure_creates_no_directory(tmp_path):
    with pytest.raises(ValueError, match="allow_pickle"):
        save(FIGURE, tmp_path / "results", labels=np.array([None]))
    assert not list(tmp_path.iterdir())
