"""Explorers for K-Means on an image."""

from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from ...arrays import Array
from ...images.files import Source
from ...methods.kmeans import assign_labels, initialize_centroids, run_lloyd
from ...segment.kmeans import make_kmeans_segmenter
from ...validation import as_choice
from .. import draw
from ..figures.panels import Chart
from ..widgets.controls import Choice, Player, Slider
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult
from ..widgets.preview import load_preview
from .parameters import PIXEL_GRAPH_SIDE, make_feature_controls

HALF_STEP_TITLES = "Assign: points choose a centroid", "Update: centroids move to their means"


def kmeans_steps(image: Source | Array = "coffee") -> Explorer:
    """Step through Lloyd's algorithm on each pixel's red and green values.

    Parameters
    ----------
    image : array, file or name of a bundled image

    Returns
    -------
    Explorer
        The points, the labels and the objective J after each assignment and each update.
    """
    pixels = load_preview(image, PIXEL_GRAPH_SIDE).image[..., :2].astype(float)
    points, point_indices, counts = np.unique(
        pixels.reshape(-1, 2), axis=0, return_inverse=True, return_counts=True
    )
    sum_of_squares = (pixels**2).sum()

    @lru_cache(4)
    def run_kmeans(k: int, start: str, seed: int) -> tuple[Array, list[float], Chart]:
        centroids = initialize_centroids(points, k, counts, start, np.random.default_rng(seed))
        history = run_lloyd(points, centroids, counts).history
        objectives = []
        for old, new in pairwise([*history, history[-1]]):
            # By lesson 01's identity, J depends only on the clusters' sizes and means.
            sizes = np.bincount(assign_labels(points, old), counts, len(old))
            after_update = max(sum_of_squares - sizes @ (new**2).sum(axis=1), 0)
            objectives += [after_update + sizes @ ((new - old) ** 2).sum(axis=1), after_update]
        objectives.pop()  # The last update changes nothing.
        return history, objectives, plot_objectives(objectives, pixels)

    def draw_panels(step: int | str, **kmeans_options: Any) -> ViewResult:
        history, objectives, chart = run_kmeans(**kmeans_options)
        last = len(objectives) - 1
        index = last if step == "end" else min(int(step) - 1, last)
        iteration, is_update = divmod(index, 2)
        labels = assign_labels(points, history[iteration])
        trail = history[: iteration + is_update + 1]
        return [
            draw.scatter(
                points,
                "Stopped: nothing changes" if index == last else HALF_STEP_TITLES[is_update],
                labels=labels, centroids=trail[-1], cells=not is_update, trail=trail,
                x="red", y="green",
            ),
            draw.segments(
                labels[point_indices].reshape(pixels.shape[:2]), "Each pixel's cluster",
                steady=False,
            ),
            chart.marked(index + 1, objectives[index], f"J = {objectives[index]:.1f}"),
            f"Half-step {index + 1} of {last + 1}. This run ends at J = {objectives[-1]:.1f}.",
        ]  # fmt: skip

    return Explorer(
        draw_panels,
        step=Player("half-step", [*range(1, 21), 25, 30, 40, 50, 60, "end"]),
        k=Slider("clusters k", range(2, 9), 4),
        start=Choice("start", ["random", "k-means++"]),
        seed=Slider("seed", range(10)),
    )


def plot_objectives(objectives: list[float], pixels: Array) -> Chart:
    """Plot J by half-step. The limits depend mainly on `pixels`, so that runs are comparable."""
    one_cluster_objective = ((pixels - pixels.mean(axis=(0, 1))) ** 2).sum()
    top = max(3 * one_cluster_objective, 1.2 * objectives[0]) or 1
    bottom = min(top / 150, objectives[-1] / 1.2)
    is_logarithmic = bottom > 1e-6 * top
    return draw.curves(
        np.arange(len(objectives)) + 1, objectives, "", x="half-step", y="objective J",
        style="steps", log="xy" if is_logarithmic else "x",
        xlim=(0.9, max(300, len(objectives))), ylim=(bottom if is_logarithmic else 0, top),
    )  # fmt: skip


def kmeans_picture(image: Source | Array = "astronaut", *, main: str = "k") -> Explorer:
    """Segment an image by one run of K-Means, without restarts.

    Parameters
    ----------
    image : array, file or name of a bundled image
    main : {"k", "spatial_weight", "color_space"}
        The control to list first.

    Returns
    -------
    Explorer
        The image, its labels, and each cluster in its mean colour.
    """
    controls: dict[str, Any] = {
        "k": Slider("clusters k", range(2, 17), 8)
    } | make_feature_controls()
    as_choice("main", main, controls)
    preview = load_preview(image, max_side=320)
    image_panel = draw.picture(preview.image, "The picture" + preview.title_suffix)
    make_segmenter = lru_cache(1)(partial(make_kmeans_segmenter, preview.adapted))

    def draw_panels(k: int, seed: int, **feature_options: Any) -> ViewResult:
        labels = make_segmenter(**feature_options)(k, seed, 1)
        cluster_count = labels.max() + 1
        return [
            image_panel,
            draw.segments(labels, f"{cluster_count} clusters"),
            draw.painted(preview.image, labels, "Each in its mean colour"),
            f"This picture has only {cluster_count} distinct points." if cluster_count < k else "",
        ]

    return Explorer(
        draw_panels, **{main: controls[main]} | controls, seed=Slider("seed", range(10))
    )
