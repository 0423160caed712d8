import numpy as np
import pytest
from skimage.measure import label

import segmentation_lab as sl
from segmentation_lab.segment.connectivity import connect_label_map


def count_components(labels):
    return label(labels + 1, connectivity=1).max()


@pytest.mark.parametrize("seed", range(20))
def test_a_random_map_keeps_each_labels_largest_component(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 15, 2)
    original = np.unique(rng.integers(0, 5, shape), return_inverse=True)[1].reshape(shape)
    labels, renumbering, adjacent_pairs = connect_label_map(original)
    assert count_components(labels) == labels.max() + 1 == original.max() + 1
    assert list(dict.fromkeys(labels.ravel())) == list(range(labels.max() + 1))
    for old, new in enumerate(renumbering):
        largest_area = np.bincount(label(original == old, connectivity=1).ravel())[1:].max()
        assert ((original == old) & (labels == new)).sum() >= largest_area
    neighbors = [(a[:-1].ravel(), a[1:].ravel()) for a in (labels, labels.T)]
    expected = {
        (min(p), max(p)) for a, b in neighbors for p in zip(a, b, strict=True) if p[0] != p[1]
    }
    assert list(map(tuple, adjacent_pairs.T)) == sorted(expected)


@pytest.mark.parametrize("name", sl.PICTURES)
def test_every_level_of_the_tree_is_connected(name):
    tree = sl.ncut_tree(sl.load_image(name, max_side=640))
    for k in (2, 7, 64, 150):
        assert count_components(tree.labels(k)) == k


@pytest.mark.parametrize("graph", ["superpixels", "pixels"])
@pytest.mark.parametrize("method", ["recursive", "kmeans", "rotation"])
@pytest.mark.parametrize("name", ["astronaut", "galaxies"])
def test_every_method_gives_k_connected_segments(graph, method, name):
    labels = sl.segment_ncut(sl.load_image(name, max_side=250), 9, graph=graph, method=method)
    assert count_components(labels) == labels.max() + 1 == 9


def test_fewer_segments_than_objects_are_connected():
    discs = np.hypot(*(np.mgrid[:300, :300] % 50 - 25)) < 10
    tree = sl.ncut_tree(discs)
    assert [count_components(tree.labels(k)) for k in (2, 10, 37)] == [2, 10, 37]
