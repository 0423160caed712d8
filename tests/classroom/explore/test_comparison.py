import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import explore
from tests.classroom.explore.helpers import render_panels


def test_ground_truth_is_scored():
    scene = sl.make_scene("twins", height=300)
    explorer = explore.compare(*scene, k=4)
    titles = [panel.title for panel in explorer.panels]
    assert float(titles[1][-4:]) < 0.7 < 0.97 < float(titles[2][-4:])
    ground_truth = explorer.values["photo"].ground_truth
    kmeans, ncut = (
        sl.score(panel.outline, ground_truth) for panel in explorer.set(look="outlines").panels[1:]
    )
    assert (
        f"Rand index {kmeans.rand_index:.2f} against {ncut.rand_index:.2f};"
        in explorer.screen.frame.note
    )
    with pytest.raises(ValueError, match="truth has shape"):
        explore.compare(scene.image, scene.truth.T)


def test_cues_change_the_ncut():
    image = sl.load_image("astronaut", max_side=120)
    default, custom = (explore.compare(image, cues=cues) for cues in (sl.CUES, ["boundary"]))
    assert render_panels(default)[2] != render_panels(custom)[2]


def test_labels_are_those_of_the_segment_functions():
    image = (255 * sl.load_image("coffee", max_side=100)).round().astype(np.uint8)
    _, kmeans, ncut = explore.compare(image, k=5).set(look="outlines", spatial_weight=1.0).panels
    assert (kmeans.outline == sl.segment_kmeans(image, 5, spatial_weight=1.0)).all()
    assert (ncut.outline == sl.segment_ncut(image, 5)).all()


def test_unknown_cue_is_rejected():
    with pytest.raises(ValueError, match="cues"):
        explore.compare(np.eye(4), cues=["colour"])
