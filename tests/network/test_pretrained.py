"""The lesson's stored features are what the code computes."""

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import pretrained
from tools.store_features import compute_arrays


def test_the_stored_arrays_are_up_to_date():
    expected = compute_arrays()
    with np.load(pretrained.FEATURES_PATH) as stored:
        assert set(stored) == set(expected)
        for key, array in expected.items():
            error = np.linalg.norm(stored[key].astype(float) - array)
            assert error < 0.01 * np.linalg.norm(array.astype(float)), key


def test_the_stored_results_match_the_public_functions():
    image = pretrained.picture("astronaut")
    assert pretrained.features("astronaut") == pytest.approx(sl.learned_features(image), abs=0.13)
    expected = sl.ncut_tree(image, cues=[*sl.CUES, "learned"])
    assert sl.score(pretrained.tree("astronaut").labels(6), expected.labels(6)).covering > 0.99
