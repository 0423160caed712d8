from dataclasses import replace

import numpy as np

from segmentation_lab.classroom import draw


def test_a_shared_canvas_renders_as_a_new_one_does():
    points = np.eye(2)
    charts = [
        draw.curves([0, 1], {"a": [0, 9], "b": [9, 0]}, "", across={"h": 1}),
        draw.curves([0, 1], [9, 0], ""),
        draw.curves([0, 1], [0, 1], ""),
        draw.scatter(points, "", shade=points[0]),
        draw.scatter(points, "", centroids=points, cells=True),
        draw.scatter(points, ""),
    ]
    for chart in charts:
        np.testing.assert_array_equal(chart.render_rgb(), replace(chart, layout=None).render_rgb())
