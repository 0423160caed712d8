import numpy as np
import pytest
from scipy import linalg

import segmentation_lab as sl
from segmentation_lab.classroom import examples, explore


def test_seesaw_equals_the_ncut_only_at_the_volume_ratio():
    W, explorer = examples.small_graph(), explore.seesaw()
    for size, side in zip((3, 2, 4), explorer.controls["side"].options, strict=True):
        A = np.arange(7) < size
        quotients = {b: explorer.set(b=b, side=side).panels[1].mark[1] for b in (0, 0.6, 1, 1.5)}
        _, chart = explorer.set(b=W[A].sum() / W[~A].sum()).panels
        assert max(quotients.values()) < chart.mark[1] == pytest.approx(sl.ncut_value(W, A))
        assert explorer.panels[0].title.endswith(" 0.00")


def test_plane_contains_every_partition_and_the_fiedler_vector():
    W, explorer = examples.three_nodes(), explore.plane()
    D, quotients, partition_quotients = np.diag(W.sum(axis=1)), [], []
    for angle in explorer.controls["angle"].options:
        quotients.append(explorer.set(angle=angle).panels[2].mark[1])
        if "Two values" in explorer.screen.frame.note:
            partition_quotients.append(quotients[-1])
    assert sorted(partition_quotients) == pytest.approx(sl.all_cuts(W)[1].repeat(2))
    assert min(quotients) == pytest.approx(linalg.eigvalsh(D - W, D)[1])


@pytest.mark.parametrize("j", [2, 7])
def test_springs_oscillate_at_the_square_root_of_the_eigenvalue(j):
    W = examples.small_graph()
    D = np.diag(W.sum(axis=1))
    frequency = np.sqrt(linalg.eigvalsh(D - W, D)[j - 1])
    chart = explore.springs().set(j=j, time=3).panels[1]
    assert chart.mark == pytest.approx((3, np.cos(3 * frequency)))
