import base64
import io

import numpy as np
import pytest
from PIL import Image

from segmentation_lab.classroom import draw, show
from segmentation_lab.classroom.present import wide


@pytest.mark.parametrize(("panel_count", "expected"), [(1, 1), (4, 4), (5, 3)])
def test_default_column_count(panel_count, expected):
    assert show(*[draw.picture(np.eye(2))] * panel_count).columns == expected


def test_titles_are_literal_text_and_form_the_plain_output():
    figure = show(draw.picture(np.eye(2), r"$\invalid$"), draw.picture(np.eye(2), "B"))
    data, metadata = figure._repr_mimebundle_()
    assert data["text/plain"] == metadata["image/png"]["alt"] == r"$\invalid$ | B"


def test_a_detailed_image_is_stored_as_jpeg(rng):
    data, _ = show(draw.picture(rng.random((300, 300, 3))))._repr_mimebundle_()
    assert set(data) == {"image/jpeg", "text/plain"}


def test_a_slide_of_charts_is_stored_with_a_palette():
    data, _ = wide(draw.curves([0, 1], [0, 1], ""))._repr_mimebundle_()
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).mode == "P"
