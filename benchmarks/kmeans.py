"""`segment_kmeans` in RGB beside scikit-learn, OpenCV and faiss."""

import cv2
import faiss
import numpy as np
from sklearn.cluster import KMeans

import segmentation_lab as sl

from .timing import compute_geometric_mean, load_test_image, print_row, time_call

IMAGE_NAMES = ("astronaut", "cat", "coffee", "retina", "rocket")
SIZES = {"0.15": (481, 321), "2": (1732, 1155), "12": (4000, 3000)}
SEED_COUNTS = {"0.15": 10, "2": 3, "12": 1}  # The seed affects objective and iteration count.


def cluster_with_opencv(points, k, seed):
    cv2.setRNGSeed(seed)
    criteria = cv2.TERM_CRITERIA_EPS + cv2.TERM_CRITERIA_MAX_ITER, 100, 0.2
    return cv2.kmeans(points, k, None, criteria, 1, cv2.KMEANS_PP_CENTERS)[1]


def cluster_with_faiss(points, k, seed):
    model = faiss.Kmeans(3, k, seed=seed)
    model.train(points)
    return model.index.search(points, 1)[1]


# The baselines get precomputed float32 points; segment_kmeans starts from the image.
BASELINES = {
    "scikit-learn": lambda points, k, seed: KMeans(k, random_state=seed).fit(points).labels_,
    "OpenCV": cluster_with_opencv,
    "faiss": cluster_with_faiss,
}


def compute_objective(points, labels):
    labels = labels.ravel()
    return sl.objective(points, labels, sl.update(points, labels, labels.max() + 1))


def compare_libraries(image, k, seed):
    """Return the time, then each baseline's time ratio and objective ratio."""
    points, repeats = image.reshape(-1, 3).astype(np.float32), 3 if image.size < 10**6 else 1
    labels, seconds = time_call(
        sl.segment_kmeans, image, k, color_space="rgb", seed=seed, repeats=repeats
    )
    objective, results = compute_objective(points, labels), []
    for baseline in BASELINES.values():
        labels, baseline_seconds = time_call(baseline, points, k, seed, repeats=repeats)
        results += [baseline_seconds / seconds, compute_objective(points, labels) / objective]
    return [seconds, *results]


if __name__ == "__main__":
    print_row(
        "Megapixels", "k", "Ours", *(f"{name}: time, objective" for name in BASELINES), header=True
    )
    for megapixels, size in SIZES.items():
        images = [load_test_image(name, *size) for name in IMAGE_NAMES]
        for k in (4, 8, 16):
            results_by_run = [
                compare_libraries(image, k, seed)
                for image in images
                for seed in range(SEED_COUNTS[megapixels])
            ]
            seconds, *ratios = compute_geometric_mean(results_by_run)
            cells = [
                f"{baseline_seconds:.1f}×, {j - 1:+.1%}"
                for baseline_seconds, j in np.reshape(ratios, (-1, 2))
            ]
            print_row(megapixels, k, f"{1000 * seconds:.0f} ms", *cells)
