"""Invalid arguments to the classroom's functions raise an error that names the cause."""

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import Explorer, Slider, draw, explore, save, show

IMAGE, LABELS = np.ones((4, 6, 3)), np.arange(24).reshape(4, 6) % 5
VECTOR, POINTS, PANEL = (LABELS - 2) / 100, np.eye(5, 2), draw.picture(IMAGE)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: draw.picture(IMAGE, LABELS), "title must be text"),
        (lambda: draw.picture(IMAGE, outline=LABELS.T), "labels have shape"),
        (lambda: draw.picture(IMAGE, outline=VECTOR), "integers"),
        (lambda: draw.segments(VECTOR, ""), "integers"),
        (lambda: draw.segments(LABELS.ravel(), ""), "one entry a pixel"),
        (lambda: draw.field(IMAGE, ""), "one entry a pixel"),
        (lambda: draw.scatter(POINTS[:, 0], ""), "points must have shape"),
        (lambda: draw.scatter(POINTS, "", labels=[0, 1]), "5 points, but 2 labels"),
        (lambda: draw.scatter(POINTS, "", cells=True), "needs centroids"),
        (lambda: show([PANEL, PANEL]), "show takes panels"),
        (lambda: show(PANEL, "A title"), "show takes panels"),
        (lambda: save(PANEL), "save takes a figure"),
        (lambda: Slider("k", 2, 10), "list of its values"),
        (lambda: Explorer(lambda k: [PANEL], k=(2, 5)), "k must be a control"),
        (lambda: Explorer(lambda: [IMAGE]), "list of panels"),
        (lambda: Explorer(lambda: PANEL), "list of panels"),
        (lambda: Explorer(lambda: None), "list of panels"),
        (lambda: explore.kmeans_picture(IMAGE, main="alpha"), "main must be one of"),
        (lambda: explore.moving_cut(np.ones((2001, 2))), "from 2 to 2000"),
        (lambda: sl.segment_ncut(sl.make_scene("twins")), "not a Scene"),
    ],
)
def test_invalid_argument_raises_a_descriptive_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()
