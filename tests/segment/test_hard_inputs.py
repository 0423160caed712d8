"""Images and arguments on which segmenters commonly fail."""

from functools import partial

import numpy as np
import pytest
from scipy import sparse

import segmentation_lab as sl

NCUTS = {
    f"{graph}-{method}": partial(sl.segment_ncut, graph=graph, method=method)
    for graph in ("superpixels", "pixels")
    for method in ("recursive", "kmeans", "rotation")
}
METHODS = NCUTS | {"K-Means": sl.segment_kmeans}
parametrize_ncuts = pytest.mark.parametrize("segment", NCUTS.values(), ids=NCUTS)
parametrize_methods = pytest.mark.parametrize("segment", METHODS.values(), ids=METHODS)


@parametrize_methods
@pytest.mark.parametrize("name", ["camera", "coffee"])
def test_every_dtype_gives_the_same_labels(segment, name):
    image = (sl.load_image(name, max_side=48) * 255).round().astype(np.uint8)
    variants = [image * np.uint16(257), image / 255, image / np.float32(255), image.astype(float)]
    variants += [image.astype(np.int64), np.asfortranarray(image), image.tolist()]
    variants += [np.dstack([image, np.full(image.shape[:2], 255, np.uint8)])]
    variants += [image[..., 0], image[..., :1]] if name == "camera" else []
    expected = segment(image, 4)
    for variant in variants:
        assert (segment(variant, 4) == expected).all()


@parametrize_ncuts
@pytest.mark.parametrize("outliers", [[(3, 3), (15, 6)], [(8, 4), (8, 5)], [(0, 0), (19, 19)]])
def test_outlier_pixels_are_not_a_segment(segment, outliers):
    halves = np.arange(20) >= np.full((20, 1), 10)
    image, is_inlier = 0.2 + 0.4 * halves, np.ones((20, 20), bool)
    for position in outliers:
        image[position], is_inlier[position] = 1, False
    labels = segment(image, 2)
    assert ((labels != labels[10, 0]) == halves)[is_inlier].all()


@parametrize_ncuts
@pytest.mark.parametrize("width", [5, 10, 60])
def test_four_stripes(segment, width):
    stripes = np.tile(np.arange(4).repeat(width), (4 * width, 1))
    assert (segment(stripes % 2, 4) == stripes).all()


@pytest.mark.parametrize("method", ["recursive", "kmeans", "rotation"])
@pytest.mark.parametrize("floor", [0, 1e-3])
def test_noise_at_small_sigma(method, floor, rng):
    options = {"graph": "pixels", "method": method, "sigma_color": 0.05, "floor": floor}
    assert sl.segment_ncut(rng.random((40, 40, 3)), 4, **options).max() == 3


@pytest.mark.parametrize("side", [3, 8, 30, 64, 200])
@pytest.mark.parametrize("graph", ["superpixels", "pixels"])
def test_a_constant_image_is_one_segment(side, graph):
    assert sl.segment_ncut(np.full((side, side), 0.5), graph=graph).max() == 0


@parametrize_ncuts
def test_a_constant_image_is_cut_deterministically(segment):
    first, second = (segment(np.full((30, 30), 0.5), 3) for _ in range(2))
    assert first.max() == 2
    assert (first == second).all()


@parametrize_methods
def test_many_segments_in_noise(segment, rng):
    assert list(dict.fromkeys(segment(rng.random((16, 16)), 24).ravel())) == list(range(24))


@parametrize_methods
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 30), (30, 1), (2, 2), (1, 3000)])
@pytest.mark.parametrize("k", [1, 2, 5])
def test_tiny_images(segment, shape, k, rng):
    labels = segment(rng.random(shape), k)
    assert labels.shape == shape
    assert set(labels.ravel()) == set(range(min(k, labels.size)))


@parametrize_methods
def test_a_read_only_image_gives_a_deterministic_result(segment):
    image = sl.load_image("cat", max_side=80)
    image.flags.writeable = False
    assert (segment(image, 6) == segment(image, 6)).all()


@parametrize_ncuts
def test_twelve_megapixels_give_full_size_labels(segment):
    image = np.zeros((3000, 4000, 3), np.uint8)
    image[:, 1000:] = 200
    assert (segment(image, 2) == (image[..., 0] > 0)).all()


IMAGE, EDGE = np.eye(4), [[0, 1], [1, 0]]


@parametrize_methods
@pytest.mark.parametrize(
    ("image", "k", "cause"),
    [
        (IMAGE * np.nan, 2, "NaN"),
        (IMAGE + np.inf, 2, "infinite"),
        (np.zeros((0, 4)), 2, "empty"),
        (np.zeros(4), 2, "shape"),
        (np.zeros((3, 8, 8)), 2, "shape"),
        (np.ma.masked_equal(IMAGE, 1), 2, "masked"),
        (IMAGE * 1j, 2, "real numbers"),
        ("coffee", 2, "load_image"),
        (IMAGE, 0, "k must"),
        (IMAGE, 2.5, "k must"),
    ],
)
def test_invalid_image_or_k(segment, image, k, cause):
    with pytest.raises(ValueError, match=cause):
        segment(image, k)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sl.pixel_graph(IMAGE, sigma_color=0), "sigma_color"),
        (lambda: sl.pixel_graph(IMAGE, sigma_space=-1), "sigma_space"),
        (lambda: sl.pixel_graph(IMAGE, floor=np.nan), "floor"),
        (lambda: sl.pixel_graph(IMAGE, radius=1), "radius"),
        (lambda: sl.point_graph(np.zeros(20_000), 1), "7,000 points"),
        (lambda: sl.eigenpairs(np.ones((2, 3)), 1), "square"),
        (lambda: sl.eigenpairs([[0, 1], [2, 0]], 1), "symmetric"),
        (lambda: sl.eigenpairs([[0, -1], [-1, 0]], 1), "negative"),
        (lambda: sl.eigenpairs([[0, np.nan], [np.nan, 0]], 1), "NaN"),
        (lambda: sl.eigenpairs(sparse.csr_array([[0, np.inf], [np.inf, 0]]), 1), "infinite"),
        (lambda: sl.kmeans(np.ma.masked_equal([1, 2, 3], 3), 1), "masked"),
        (lambda: sl.eigenpairs(EDGE, 3), "count"),
        (lambda: sl.ncut_value(EDGE, [0, 1, 1]), "labels has shape"),
        (lambda: sl.sweep(EDGE, [1, 1]), "constant"),
        (lambda: sl.all_cuts(np.eye(21)), "nodes in graph .* 2 to 20; got 21"),
        (lambda: sl.kmeans([1, np.nan], 1), "NaN"),
        (lambda: sl.assign([[1], [np.nan]], [[0], [2]]), "NaN"),
        (lambda: sl.assign([[1], [3]], [[0], [np.nan]]), "NaN"),
        (lambda: sl.assign([1, 3], [0, 2]), "points must have shape"),
        (lambda: sl.kmeans([], 1), "empty"),
        (lambda: sl.kmeans(np.ones((4, 4, 3)), 2), "pixel_features"),
        (lambda: sl.kmeans([1, 2], 2, weights=[1, -1]), "weights"),
        (lambda: sl.kmeans([1, 2], 2, start="best"), "start"),
        (lambda: sl.segment_kmeans(IMAGE, 2, color_space="hsv"), "color_space"),
        (lambda: sl.segment_kmeans(IMAGE, 2, spatial_weight=-1), "spatial_weight"),
        (lambda: sl.segment_ncut(IMAGE, method="rotation"), "method='rotation', k must be"),
        (lambda: sl.load_image("coffee", max_side=0), "max_side"),
        (lambda: sl.load_image(IMAGE), "path, bytes"),
    ],
)
def test_invalid_argument(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
