import numpy as np
import pytest
from skimage.metrics import variation_of_information
from sklearn.metrics import rand_score

import segmentation_lab as sl


def compute_covering(labels, ground_truth):
    regions, segments = ([a == value for value in np.unique(a)] for a in (ground_truth, labels))
    return sum(R.mean() * max((R & S).sum() / (R | S).sum() for S in segments) for R in regions)


@pytest.mark.parametrize("seed", range(10))
def test_scores_match_their_definitions_for_any_label_values(seed):
    rng = np.random.default_rng(seed)
    labels, ground_truth = rng.integers(0, rng.integers(1, 9, (2, 1, 1)), (2, 9, 7))
    expected = (
        compute_covering(labels, ground_truth),
        rand_score(ground_truth.ravel(), labels.ravel()),
    )
    expected += (variation_of_information(labels, ground_truth).sum(),)
    relabeled = rng.permutation([-5, 0, 3, 7, 99, 10**12, 255, 256])[labels]
    for variant in (labels, relabeled, labels.astype(np.uint8), labels * 1.0):
        assert sl.score(variant, ground_truth) == pytest.approx(expected)


def test_label_zero_is_ordinary():
    assert sl.score([0, 0, 0, 0], [0, 0, 1, 1]) == pytest.approx((0.5, 1 / 3, 1))


def test_several_ground_truths_are_averaged(rng):
    labels, *ground_truths = rng.integers(0, 4, (4, 3, 3))
    expected = np.mean([sl.score(labels, ground_truth) for ground_truth in ground_truths], axis=0)
    assert (
        sl.score(labels, ground_truths)
        == sl.score(labels, np.array(ground_truths))
        == pytest.approx(expected)
    )


def test_ground_truths_may_come_from_an_iterator(rng):
    labels, *ground_truths = rng.integers(0, 4, (4, 3, 3))
    assert sl.score(labels, iter(ground_truths)) == sl.score(labels, ground_truths)


def test_summary_selects_the_best_level_for_each_score():
    scores = [[(0.2, 0.9, 1.0), (0.6, 0.5, 2.0)], [(0.8, 0.1, 4.0), (0.4, 0.7, 1.0)]]
    ods, ois, _ = sl.summarize(scores, weights=[1, 3])
    assert ods == pytest.approx((0.65, 0.6, 1.5))
    assert ois == pytest.approx((0.75, 0.8, 1.0))


@pytest.mark.parametrize(
    ("labels", "ground_truths", "cause"),
    [
        ([0, 1], [0, 1, 1], "shape"),
        ([[0, 1]], [[0], [1]], "shape"),
        ([0, 1], [], "empty"),
        ([0.5, 1], [0, 1], "integers"),
    ],
)
def test_invalid_labels_are_refused(labels, ground_truths, cause):
    with pytest.raises(ValueError, match=cause):
        sl.score(labels, ground_truths)
