import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import explore


def test_clusters_keep_their_colors_as_k_changes():
    explorer = explore.kmeans_picture("coffee")
    for k in (6, 7, 8):
        previous = explorer.panels[1].values
        assert (explorer.set(k=k).panels[1].values == previous).mean() > 0.6


def test_chart_marks_the_objective_after_an_update():
    pixels = sl.load_image("coffee", max_side=128).reshape(-1, 3)[:, :2]
    explorer = explore.kmeans_steps("coffee")
    for step in (2, 4, 10, "end"):
        _, segments, chart = explorer.set(step=step).panels
        labels = segments.values.ravel()
        expected = sl.objective(pixels, labels, sl.update(pixels, labels, 4))
        assert chart.mark[1] == pytest.approx(expected)


def test_each_half_step_lowers_the_objective_and_only_an_assignment_relabels():
    explorer = explore.kmeans_steps("coffee")
    assigned, updated, reassigned = (explorer.set(step=step).panels for step in (1, 2, 3))
    assert assigned[0].title.startswith("Assign") and updated[0].title.startswith("Update")
    assert assigned[2].mark[1] > updated[2].mark[1] > reassigned[2].mark[1]
    assert (assigned[1].values == updated[1].values).all()
    assert (updated[1].values != reassigned[1].values).any()


def test_main_control_is_listed_first():
    explorer = explore.kmeans_picture(np.eye(4), main="spatial_weight")
    assert list(explorer.controls) == ["spatial_weight", "k", "color_space", "seed"]
