import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.segment.splitting import get_default_level


@pytest.mark.parametrize("name", ["cat", "camera", "galaxies"])
def test_levels_nest_and_reading_them_changes_nothing(name):
    image = sl.load_image(name, max_side=300)
    tree = sl.ncut_tree(image)
    assert len(tree.costs) == 63
    coarse = tree.labels(1)
    for k in (*range(2, 12), 64, 100):
        fine = tree.labels(k)
        assert list(dict.fromkeys(fine.ravel().tolist())) == list(range(k))
        assert len(np.unique(1000 * coarse + fine)) == k
        coarse = fine
    assert len(tree.costs) == 63
    assert (sl.segment_ncut(image) == tree.labels(tree.count(get_default_level(fine.size)))).all()


def test_each_split_has_the_lowest_cost_of_all_segments():
    tree = sl.ncut_tree(sl.load_image("cat", max_side=200))
    for k in range(1, 12):
        labels = np.zeros(tree.size, int)
        labels[tree.node_map] = tree.labels(k)
        segments = [np.flatnonzero(labels == label) for label in range(k)]
        costs = [tree.splitter(nodes).cost for nodes in segments if len(nodes) > 1]
        assert tree.splits[k - 1].cost == min(costs)
        assert tree.count(tree.costs[k - 1]) > k >= tree.count(0.999 * tree.costs[k - 1])


def test_a_level_is_the_cumulative_maximum_cost():
    tree = sl.ncut_tree(sl.load_image("astronaut", max_side=200))
    costs = [split.cost for split in tree.splits]
    assert costs != sorted(costs)
    assert tree.costs.tolist() == [max(costs[: i + 1]) for i in range(63)]


def test_a_tree_can_be_pickled():
    tree = sl.ncut_tree(sl.load_image("coffee", max_side=60))
    assert (pickle.loads(pickle.dumps(tree)).labels(70) == tree.labels(70)).all()


def test_a_tree_is_thread_safe():
    image, k_values = sl.load_image("coffee", max_side=100), [90, 70, 5, 120, 80, 100]
    tree, reference = sl.ncut_tree(image), sl.ncut_tree(image)
    with ThreadPoolExecutor(4) as pool:
        for k, labels in zip(k_values, pool.map(tree.labels, k_values), strict=True):
            assert (labels == reference.labels(k)).all()
