import pytest
from sklearn.cluster import SpectralClustering

import segmentation_lab as sl
from segmentation_lab.classroom import draw, examples, explore


def test_moving_cut_reports_the_costs_of_its_line(rng):
    points = rng.normal(size=(30, 2))
    W, explorer = sl.point_graph(points, 0.8).weights.toarray(), explore.moving_cut(points)
    for angle, projection in {0: points[:, 0], 90: points[:, 1], -45: points @ [1, -1]}.items():
        _, cut, ncut = explorer.set(angle=angle, position=50).panels
        A = projection > (projection.min() + projection.max()) / 2
        assert cut.mark[1] == pytest.approx(W[A][:, ~A].sum())
        assert ncut.mark[1] == pytest.approx(sl.ncut_value(W, A))
    collinear = explore.moving_cut([[0, 0], [1, 0], [2, 0]]).set(angle=90)
    assert collinear.panels[0].title.startswith("No line")


@pytest.mark.parametrize("scale", [1e-3, 1, 400])
def test_spectral_scales_sigma_to_the_points(scale):
    X = examples.ring_and_blobs()
    explorer = explore.spectral(scale * X)
    sigma = min(explorer.controls["sigma"].options, key=lambda sigma: abs(sigma - 0.5 * scale))
    labels = SpectralClustering(4, gamma=0.5**-2, random_state=0).fit_predict(X)
    actual = explorer.set(sigma=sigma, k=4).panels[0].render_rgb()
    expected = draw.scatter(scale * X, "", labels=sl.arrays.renumber_labels(labels))
    assert (actual == expected.render_rgb()).all()


def test_spectral_starts_with_the_lessons_settings():
    assert explore.spectral().values == {"sigma": 1.5, "k": 3}
