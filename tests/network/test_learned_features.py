"""Tests with the real weights, which the first test downloads."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cosine
from skimage.draw import disk

import segmentation_lab as sl
from segmentation_lab.segment.learned import weights

ALL_CUES = [*sl.CUES, "learned"]
# Written by `python -m benchmarks.network --sample`: evenly spaced patches of "IMAGE PATCH_COUNT".
with np.load(Path(__file__).with_name("transformers.npz")) as file:
    SAMPLES = dict(file)


@pytest.mark.parametrize("case", SAMPLES)
def test_the_features_are_those_of_transformers(case):
    name, patches = case.split()
    expected = SAMPLES[case].astype(float)
    features = sl.learned_features(sl.load_image(name), patches=int(patches)).reshape(-1, 384)
    features = features[np.linspace(0, len(features) - 1, len(expected)).astype(int)]
    assert max(map(cosine, features, expected, strict=True)) < 0.001
    np.testing.assert_allclose(*np.linalg.norm([features, expected], axis=2), rtol=0.01)


def test_the_weights_load_from_a_configured_directory(tmp_path, monkeypatch):
    expected = sl.learned_features(np.eye(9), patches=4)
    shutil.copy(weights.fetch_weights(), tmp_path)
    monkeypatch.setenv(weights.DIRECTORY_VARIABLE, str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    assert (sl.learned_features(np.eye(9), patches=4) == expected).all()
    assert not (tmp_path / "cache").exists()


def test_the_fiedler_vector_segments_the_complete_astronaut():
    graph = sl.feature_graph(sl.learned_features(sl.load_image("astronaut")))
    mask = sl.sweep(graph, sl.eigenpairs(graph, 2)[1][:, 1]).mask
    hair, face, suit, flag, wall, shuttle = mask[[2, 6, 17, 5, 3, 8], [12, 12, 8, 2, 18, 22]]
    assert hair == face == suit != flag == wall == shuttle


@pytest.mark.parametrize("shape", [(1, 1), (2, 2), (200, 300)])
def test_a_constant_image_is_one_segment(shape):
    assert (sl.segment_ncut(np.full(shape, 0.5), cues=ALL_CUES) == np.zeros(shape)).all()


@pytest.mark.parametrize("shape", [(1, 40), (24, 24), (100, 100), (4000, 12), (60, 3000)])
def test_a_gray_noisy_step_is_cut_once(shape, rng):
    halves = np.indices(shape)[np.argmax(shape)] >= max(shape) // 2
    labels = sl.segment_ncut(rng.normal(0.3 + 0.4 * halves, 0.03), cues=ALL_CUES)
    assert labels.max() == 1
    assert (labels == halves).mean() > 0.99


def test_the_plate_of_discs_keeps_each_disc():
    ground_truth = np.zeros((400, 600), int)
    for number, (row, column) in enumerate(np.ndindex(8, 12), start=1):
        ground_truth[disk((25 + 50 * row, 25 + 50 * column), 15)] = number
    labels = sl.segment_ncut(ground_truth > 0, cues=ALL_CUES)
    assert labels.max() == 96
    assert sl.score(labels, ground_truth).covering > 0.97


def test_the_cue_separates_the_astronauts_head_from_the_wall():
    image = sl.load_image("astronaut", max_side=400)
    positions = [30, 95, 60], [172, 172, 260]
    hair, face, wall = sl.segment_ncut(image, 4)[positions]
    assert hair == face == wall
    hair, face, wall = sl.ncut_tree(image, cues=ALL_CUES).labels(4)[positions]
    assert hair == face != wall
