import numpy as np
import pytest

from segmentation_lab.classroom import draw
from segmentation_lab.classroom.widgets.frames import compute_frame

PANEL = draw.picture(np.eye(2))


def test_strings_form_an_escaped_note():
    frame = compute_frame(lambda tag: [tag, PANEL, "text"], {"tag": "<b>"})
    assert frame.panels == [PANEL]
    assert '"sl-note">&lt;b&gt; text<' in frame.render_html()


@pytest.mark.parametrize("result", [None, PANEL, [], ["text"], [PANEL, np.eye(2)]])
def test_a_view_must_return_a_list_of_panels(result):
    with pytest.raises(ValueError, match="list of panels"):
        compute_frame(lambda: result, {})


def test_the_panel_count_may_change():
    for previous_count in (1, 3):
        assert len(compute_frame(lambda: [PANEL] * 2, {}, [PANEL] * previous_count).panels) == 2


def test_a_faulty_chart_raises_with_the_line_that_created_it():
    with pytest.raises(ValueError, match=r"In your line \d+: .*draw.curves"):
        compute_frame(lambda: [draw.curves([1, 2], range(3), "")], {})
