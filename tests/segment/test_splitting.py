import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.segment.splitting import (
    SuperpixelSplitter,
    build_area_subgraph,
    compare_sides,
    get_default_level,
)


def test_the_better_of_two_eigenvectors_is_swept():
    image = sl.load_image("cat", max_side=200)
    m, best_indices = sl.measure(image), set()
    for split in sl.ncut_tree(image).splits[:20]:
        subgraph, _ = build_area_subgraph(sl.superpixel_graph(m), m.area, split.nodes)
        ncuts = [sl.sweep(subgraph, v).ncut for v in sl.eigenpairs(subgraph, 3)[1].T[1:]]
        assert sl.ncut_value(subgraph, split.mask) == pytest.approx(min(ncuts))
        best_indices.add(np.argmin(ncuts))
    assert best_indices == {0, 1}


def test_the_first_level_matches_its_formula():
    image = sl.load_image("astronaut", max_side=200)
    m, split = sl.measure(image), sl.ncut_tree(image).splits[0]
    A, (i, j) = split.mask, m.pairs
    cut = sl.superpixel_graph(m).weights[A][:, ~A].sum()
    a, b = m.counts[A].sum(axis=0), m.counts[~A].sum(axis=0)
    dissimilarity = 1 - np.sqrt(a / a.sum() * b / b.sum()).sum()
    by_area = cut / m.area[A].sum() + cut / m.area[~A].sum()
    level = by_area / m.length[A[i] != A[j]].sum() / (dissimilarity + 0.1) ** 2
    assert split.cost == pytest.approx(level, rel=1e-3)


@pytest.mark.parametrize("first_node", [0, 1])
def test_self_loops_change_volumes_but_no_cut(first_node, W, rng):
    area, nodes = rng.uniform(0.1, 1, len(W)), np.arange(first_node, len(W))
    subgraph, density = build_area_subgraph(sl.as_graph(W), area, nodes)
    W = W[first_node:, first_node:]
    np.testing.assert_allclose(subgraph.degrees, density * area[nodes])
    np.testing.assert_allclose(subgraph.laplacian.toarray(), np.diag(W.sum(1)) - W, atol=1e-12)


@pytest.mark.parametrize(
    ("pixel_count", "learned", "expected"),
    [(10**6, False, 150), (20_000, False, 75), (1024, False, 7.5), (40_000, True, 11_000)],
)
def test_the_default_level_is_as_documented(pixel_count, learned, expected):
    assert get_default_level(pixel_count, learned) == expected


def test_the_cost_is_that_of_the_cut_after_its_sides_are_connected(monkeypatch):
    m = sl.measure(sl.load_image("cat", max_side=60))
    splitter, nodes = SuperpixelSplitter(m), np.arange(len(m.area))
    connected_mask = nodes < len(nodes) // 3
    monkeypatch.setattr(splitter, "connect_sides", lambda *_: connected_mask)
    monkeypatch.setattr(splitter, "normalize_cost", lambda nodes, mask, total_cost: total_cost)
    A, B = nodes[connected_mask], nodes[~connected_mask]
    cut = splitter.graph.weights[A][:, B].sum()
    expected = (cut / m.area[A].sum() + cut / m.area[B].sum()) / compare_sides(m, A, B) ** 2
    assert splitter.find_spectral_split(nodes).cost == pytest.approx(expected)
