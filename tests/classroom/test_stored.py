import nbformat
import numpy as np
import pytest

from segmentation_lab.classroom import Explorer, draw
from segmentation_lab.classroom.present import Presenter
from segmentation_lab.classroom.stored import before_saving
from tests.classroom.widgets.frontend import WIDGET_MIME_TYPE


@pytest.mark.parametrize(
    ("make_widget", "fallback_type", "fallback_start"),
    [
        (lambda: Explorer(lambda: [draw.picture(np.eye(2))]), "image/png", "iVBOR"),
        (Presenter, "text/plain", "Run all cells"),
    ],
)
def test_only_a_widget_with_a_fallback_is_removed(make_widget, fallback_type, fallback_start):
    data, metadata = make_widget()._repr_mimebundle_()
    assert metadata["segmentation_lab_still"]
    outputs = [
        nbformat.v4.new_output("display_data", data, metadata=metadata),
        nbformat.v4.new_output("display_data", data),
        nbformat.v4.new_output("stream", text="printed"),
    ]
    cells = [nbformat.v4.new_markdown_cell(), nbformat.v4.new_code_cell(outputs=outputs)]
    before_saving({"type": "notebook", "content": {"cells": cells}}, path="a.ipynb")
    marked, unmarked, _ = cells[1].outputs
    assert WIDGET_MIME_TYPE not in marked.data
    assert marked.data[fallback_type].startswith(fallback_start)
    assert WIDGET_MIME_TYPE in unmarked.data


def test_other_files_are_unchanged():
    model = {"type": "file", "content": "text"}
    before_saving(model)
    assert model == {"type": "file", "content": "text"}
