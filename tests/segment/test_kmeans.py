import numpy as np
import pytest
from sklearn.cluster import KMeans

import segmentation_lab as sl
from segmentation_lab.segment import kmeans
from segmentation_lab.segment.histogram import build_histogram


def compute_inertia(points, labels):
    return sum(points[labels == j].var(axis=0).sum() * (labels == j).sum() for j in set(labels))


@pytest.mark.parametrize("color_space", ["lab", "rgb", "gray"])
@pytest.mark.parametrize("spatial_weight", [0, 0.5])
def test_images_cluster_as_well_as_in_scikit_learn(color_space, spatial_weight):
    options, ratios = {"color_space": color_space, "spatial_weight": spatial_weight}, []
    for name in ("astronaut", "cat", "coffee", "rocket"):
        image = sl.load_image(name, max_side=160)
        points = sl.pixel_features(image, **options).astype(float)
        labels = sl.segment_kmeans(image, 6, **options).ravel()
        ratios.append(
            compute_inertia(points, labels) / KMeans(6, random_state=0).fit(points).inertia_
        )
    assert np.mean(ratios) < 1.005


def test_every_pixel_gets_its_nearest_centroid():
    image = sl.load_image("coffee")
    pixels = image.reshape(-1, 3)
    colors, counts = np.unique(pixels, axis=0, return_counts=True)
    histogram = build_histogram(colors, counts, kmeans.FINE_BINS * 10)
    centroids = kmeans.fit_centroids(*histogram, 8, seed=0, restarts=4)
    nearest = ((pixels[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)
    labels = sl.segment_kmeans(image, 8, color_space="rgb").ravel()
    assert len(set(zip(labels, nearest, strict=True))) == 8


def test_two_colors_give_two_segments():
    image = np.eye(40)
    assert (sl.segment_kmeans(image, 5) == 1 - image).all()


@pytest.mark.parametrize("noise", [0, 1e-4])
def test_nine_pixels_are_not_missed(noise, rng):
    image = np.zeros((1000, 1000, 3))
    image[:, 500:], image[100:103, 100:103] = (0, 0, 1), (1, 0, 0)
    labels = sl.segment_kmeans(image + noise * rng.random(image.shape), 3)
    assert np.bincount(labels.ravel()).tolist() == [499_991, 500_000, 9]


def test_detail_finer_than_eight_bits_is_kept():
    image = 0.5 + 0.0005 * np.eye(100)
    assert (sl.segment_kmeans(image, 2) == 1 - np.eye(100)).all()


def test_more_than_256_labels_do_not_overflow(rng):
    image = rng.integers(0, 256, (20, 20, 3), np.uint8)
    assert np.unique(sl.segment_kmeans(image, 257, restarts=1)).size == 257


def test_strips_give_the_same_segments(monkeypatch):
    image = sl.load_image("coffee", max_side=40)
    expected = sl.segment_kmeans(image, 4, spatial_weight=1)
    monkeypatch.setattr(kmeans, "STRIP_PIXELS", 300)
    assert (sl.segment_kmeans(image, 4, spatial_weight=1) == expected).all()
