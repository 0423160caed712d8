import numpy as np
import pytest
from scipy import linalg
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import confusion_matrix

import segmentation_lab as sl
from segmentation_lab.classroom import explore
from tests.classroom.explore.helpers import BLOCK, GRAPH, W


def test_fiedler_vector_keeps_its_sign():
    explorer = explore.fiedler("astronaut")
    for sigma in explorer.controls["sigma_color"].options:
        previous = explorer.panels[0].values
        assert (explorer.set(sigma_color=sigma).panels[0].values * previous).sum() >= 0


@pytest.mark.parametrize("j", [2, 3, 4])
def test_fiedler_displays_eigenvector_j(j):
    D = np.diag(W.sum(axis=1))
    actual = explore.fiedler(GRAPH).set(j=j).panels[0].values.ravel()
    assert abs(actual @ D @ linalg.eigh(D - W, D)[1][:, j - 1]) == pytest.approx(1)


def test_cut_is_aligned_with_the_background():
    outline = explore.fiedler(GRAPH, picture="cat").panels[2].outline
    assert ((outline != outline[0, 0]) == np.kron(BLOCK, np.ones((40, 40)))).all()


def test_sweep_reports_the_ncut_of_its_mask():
    graph, explorer = sl.pixel_graph(sl.load_image("cell", max_side=128)), explore.sweep("cell")
    for threshold in explorer.controls["threshold"].options[::6]:
        _, chart, panel = explorer.set(threshold=threshold).panels
        assert chart.mark[1] == pytest.approx(sl.ncut_value(graph, panel.outline))


def test_sweep_has_the_best_threshold_and_a_positive_zero():
    image = sl.load_image("cell", max_side=40)
    graph = sl.pixel_graph(image)
    y = sl.eigenpairs(graph, 2)[1][:, 1]
    expected = sl.sweep(graph, y / np.abs(y).max())
    explorer = explore.sweep(graph)
    explorer.set(threshold=expected.threshold)
    assert explorer.panels[1].mark[1] == pytest.approx(expected.ncut)
    assert "lowest N-cut" in explorer.screen.frame.note
    assert "0.0" in map(str, explorer.controls["threshold"].options)


@pytest.mark.parametrize("method", ["kmeans", "rotation"])
def test_embedding_segments_are_the_kway_cut(method):
    labels = explore.embedding(GRAPH).set(k=3, method=method).panels[2].outline
    assert sl.score(labels, sl.kway_cut(GRAPH, 3, method=method)).rand_index == 1


def test_embedding_matches_labels_to_the_previous_k_and_to_the_first_method():
    explorer = explore.embedding(sl.load_image("coffee", max_side=48))
    for changes in ({"k": 5}, {"k": 6}, {"k": 7}, {"method": "rotation"}):
        previous = explorer.panels[2].outline.ravel()
        labels = explorer.set(**changes).panels[2].outline.ravel()
        overlaps = confusion_matrix(previous, labels)
        assert overlaps.trace() == overlaps[linear_sum_assignment(overlaps, maximize=True)].sum()
