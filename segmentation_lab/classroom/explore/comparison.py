"""The explorer that compares K-Means with N-Cut."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Array, rank_values, renumber_labels
from ...evaluation.scores import score
from ...images.files import Source
from ...images.resizing import resize_array
from ...segment.cues import CUES, as_cues, measure_cues
from ...segment.cut_tree import CutTree
from ...segment.kmeans import RESTARTS, make_kmeans_segmenter
from ...segment.tree import build_superpixel_tree
from .. import draw
from ..figures.label_map import LabelMap
from ..figures.panels import Panel
from ..widgets.controls import Choice, Slider
from ..widgets.explorer import Explorer
from ..widgets.frames import ViewResult
from ..widgets.preview import Preview, load_detailed_preview
from ..widgets.upload import Upload
from ..widgets.upsampling import upsample_clusters, upsample_regions
from .parameters import DISPLAY_SIDE, make_feature_controls

KMEANS_NAME = "K-Means"
KMEANS_SEED = 0


def compare(
    image: Source | Array = "astronaut",
    truth: ArrayLike | None = None,
    *,
    k: int = 8,
    cues: Collection[str] = CUES,
) -> Explorer:
    """Segment an image by K-Means and by N-Cut, with buttons to upload an image and to save.

    Parameters
    ----------
    image : array, file or name of a bundled image
    truth : (H, W) array_like, optional
        Ground-truth labels at the size of `image`. With them, both results are scored.
    k : int
        The initial number of segments.
    cues : collection of {"color", "texture", "boundary", "learned"}
        As for `ncut_tree`.

    Returns
    -------
    Explorer

    Raises
    ------
    ValueError
        If the shape of `truth` differs from the image's, or a cue is unknown.

    Notes
    -----
    **Save** writes the labels at the displayed size and at the image's own size. In JupyterLab, an
    upload is copied to `uploads/` beside the notebook, and the same cell loads it on its next run.
    The saved notebook, `refresh` and `export` never use that copy.
    """
    cues = as_cues(cues)
    ncut_name = "Default N-Cut" if cues == set(CUES) else "N-Cut with your cues"
    k_values = sorted({*range(2, 21), 24, 28, 32, 40, k})

    # Each stage is cached, so that a control recomputes and re-encodes only what depends on it.
    @lru_cache(2)
    def prepare_image(photo: Preview) -> tuple[Panel, CutTree]:
        return (
            draw.picture(
                photo.image, "The picture" + photo.title_suffix, outline=photo.ground_truth
            ),
            build_superpixel_tree(measure_cues(photo.adapted, cues), initial_k=max(k_values)),
        )

    @lru_cache(1)
    def make_segmenter(photo: Preview, **feature_options: Any) -> Callable[..., Array]:
        return make_kmeans_segmenter(photo.adapted, **feature_options)

    @lru_cache(8)
    def segment_image(method: str, photo: Preview, k: int, **feature_options: Any) -> Array:
        if method == KMEANS_NAME:
            return make_segmenter(photo, **feature_options)(k, KMEANS_SEED, RESTARTS)
        _, cut_tree = prepare_image(photo)
        return cut_tree.labels(min(k, cut_tree.size))

    @lru_cache(8)
    def draw_result(
        method: str, photo: Preview, k: int, look: str, **feature_options: Any
    ) -> Panel:
        labels = segment_image(method, photo, k, **feature_options)
        title = f"{method}, k = {labels.max() + 1}"
        if photo.ground_truth is not None:
            title += f": covering {score(labels, photo.ground_truth).covering:.2f}"
        if look == "outlines":
            return draw.picture(photo.image, title, outline=labels)
        if look == "labels":
            return draw.segments(labels, title)
        return draw.painted(photo.image, labels, title, lines=method == ncut_name)

    def draw_panels(photo: Preview, k: int, look: str, **feature_options: Any) -> ViewResult:
        panels = [
            prepare_image(photo)[0],
            draw_result(KMEANS_NAME, photo, k, look, **feature_options),
            draw_result(ncut_name, photo, k, look),
        ]
        if photo.ground_truth is None:
            return panels
        kmeans = score(segment_image(KMEANS_NAME, photo, k, **feature_options), photo.ground_truth)
        ncut = score(segment_image(ncut_name, photo, k), photo.ground_truth)
        return [
            *panels,
            f"Rand index {kmeans.rand_index:.2f} against {ncut.rand_index:.2f}; "
            f"VI {kmeans.variation_of_information:.2f} "
            f"against {ncut.variation_of_information:.2f} bits.",
        ]

    def collect_results(
        photo: Preview, k: int, look: str, **feature_options: Any
    ) -> dict[str, Array | LabelMap]:
        kmeans_labels = segment_image(KMEANS_NAME, photo, k, **feature_options)
        ncut_labels = segment_image(ncut_name, photo, k)
        return {
            "image": photo.image,
            "kmeans": kmeans_labels,
            "ncut": ncut_labels,
            "kmeans_full_size": LabelMap(upsample_clusters(kmeans_labels, photo)),
            "ncut_full_size": LabelMap(upsample_regions(ncut_labels, photo)),
        }

    explorer = Explorer(
        draw_panels,
        results=collect_results,
        k=Slider("segments k", k_values, k),
        look=Choice("show as", ["mean colours", "outlines", "labels"]),
        **make_feature_controls(),
        photo=Upload("Upload a photograph", load_scored_preview(image, truth), DISPLAY_SIDE),
    )
    explorer.fixed_settings = {"cues": sorted(cues), "seed": KMEANS_SEED, "restarts": RESTARTS}
    return explorer


def load_scored_preview(image: Source | Array, ground_truth: ArrayLike | None) -> Preview:
    """Load the preview of `image`, with any `ground_truth` reduced to the same size."""
    preview = load_detailed_preview(image, DISPLAY_SIDE)
    if ground_truth is None:
        return preview
    shape = preview.file_info["height"], preview.file_info["width"]
    if np.shape(ground_truth) != shape:
        raise ValueError(f"truth has shape {np.shape(ground_truth)}, but image has shape {shape}")
    labels = renumber_labels(rank_values(np.asarray(ground_truth)))
    return replace(preview, ground_truth=resize_array(labels, preview.image.shape, "NEAREST"))
