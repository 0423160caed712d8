"""The cue's effect on the graph and on the level, with synthetic readout grids."""

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.segment import cues
from segmentation_lab.segment.learned.cue import build_learned_cue, pool_grid
from segmentation_lab.segment.tree import build_superpixel_tree

ALL_CUES = [*sl.CUES, "learned"]


@pytest.mark.parametrize("method", ["recursive", "rotation"])
def test_the_cut_follows_features_that_color_does_not_show(method, rng, monkeypatch):
    is_right = np.tile(np.arange(30) >= 9, (20, 1))
    grid = np.dstack([rng.normal(size=(2, 32))[is_right.astype(int)], np.zeros(is_right.shape)])
    monkeypatch.setattr(cues, "compute_readout_grid", lambda rgb: grid)
    image, ground_truth = rng.normal(0.5, 0.05, (200, 300)), np.kron(is_right, np.ones((10, 10)))
    assert (
        sl.score(sl.segment_ncut(image, 2, method=method, cues=ALL_CUES), ground_truth).covering
        > 0.93
    )
    assert sl.score(sl.segment_ncut(image, 2, method=method), ground_truth).covering < 0.8


def test_the_cut_follows_a_contour(rng):
    m, grid = sl.measure(rng.normal(0.5, 0.05, (200, 300))), np.ones((20, 30, 33))
    grid[..., -1] = np.arange(20)[:, None] == 6
    labels = build_superpixel_tree(cues.add_learned_cue(m, grid)).labels(2)
    assert (labels[:50] == 0).all()
    assert (labels[80:] == 1).all()


def test_the_first_level_matches_its_formula(rng):
    m = sl.measure(sl.load_image("astronaut", max_side=200))
    m = cues.add_learned_cue(m, rng.random((5, 5, 33)))
    split = build_superpixel_tree(m, initial_k=2).splits[0]
    A, (i, j) = split.mask, m.pairs
    cut = sl.superpixel_graph(m).weights[A][:, ~A].sum()
    a, b = m.counts[A].sum(axis=0), m.counts[~A].sum(axis=0)
    f, g = (np.average(m.learned.features[side], 0, m.area[side]) for side in (A, ~A))
    textons = 1.1 - np.sqrt(a / a.sum() * b / b.sum()).sum()
    features = 1.1 - f @ g / np.sqrt((f @ f) * (g @ g))
    by_area = cut / m.area[A].sum() + cut / m.area[~A].sum()
    level = by_area / m.length[A[i] != A[j]].sum() / (textons * features) ** 2
    assert split.cost == pytest.approx(level, rel=1e-3)


def test_pooling_a_ramp_gives_each_superpixels_center():
    labels = np.pad(1 + np.arange(4).reshape(2, 2).repeat(10, 0).repeat(20, 1), 10)
    centers = np.dstack(np.indices((4, 6))) * 10 + 5
    np.testing.assert_allclose(
        pool_grid(centers, labels)[1:], [[15, 20], [15, 40], [25, 20], [25, 40]]
    )


def test_features_are_half_centered_and_the_contour_probability_is_positive():
    readouts = np.array([[4, -1], [8, 0.2], [0, 0.6]])
    cue = build_learned_cue(readouts, np.array([0.5, 0.25, 0.25]), np.array([[0, 1], [1, 2]]))
    np.testing.assert_allclose(cue.features, [[2], [6], [-2]])
    np.testing.assert_allclose(cue.contour_probability, [0.05, 0.45])
