"""The report's figures, each computed by the package or read from its benchmark tables."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .. import (
    eigenpairs,
    load_image,
    make_scene,
    ncut_value,
    pixel_graph,
    score,
    segment_kmeans,
    segment_ncut,
    sweep,
)
from ..arrays import Array
from ..classroom import draw, examples, measured, show
from ..classroom.figures.panels import Panel
from ..classroom.figures.static_figure import StaticFigure

METHODS: dict[str, Callable[[Array, int], Array]] = {
    "K-Means": segment_kmeans,
    "Pixel N-Cut": partial(segment_ncut, graph="pixels"),
    "Default N-Cut": segment_ncut,
}
COLUMN_PREFIXES = {"K-Means": "kmeans", "Pixel N-Cut": "pixels", "Default N-Cut": "default"}


def draw_graph_cuts() -> StaticFigure:
    W = examples.small_graph()
    v = eigenpairs(W, 2)[1][:, 1]
    min_cut = np.arange(len(W)) == 6
    return show(
        examples.small_graph_panel(f"The minimum cut: N-cut {ncut_value(W, min_cut):.3f}", min_cut),
        examples.small_graph_panel(f"The Fiedler vector: N-cut {sweep(W, v).ncut:.3f}", v > 0, v),
    )


def draw_photographs() -> StaticFigure:
    panels: list[Panel] = []
    for name in ("coffee", "astronaut", "cat", "rocket"):
        image = load_image(name, max_side=320)
        panels.append(draw.picture(image, name))
        panels += [draw.segments(segment(image, 6), title) for title, segment in METHODS.items()]
    return show(*panels, columns=4)


def draw_kmeans_parameters() -> StaticFigure:
    image = load_image("coffee", max_side=240)
    k_panels = [draw.painted(image, segment_kmeans(image, k), f"k = {k}") for k in (2, 4, 8, 16)]
    weight_panels = [
        draw.segments(segment_kmeans(image, 8, spatial_weight=weight), f"k = 8, α = {weight}")
        for weight in (0, 0.5, 2, 10)
    ]
    return show(*k_panels, *weight_panels, columns=4)


def draw_ncut_parameters() -> StaticFigure:
    image = load_image("camera", max_side=128)
    vector_panels, cut_panels = [], []
    for sigma, floor in ((0.03, 0), (0.03, 0.001), (0.1, 0.001), (1, 0.001)):
        graph = pixel_graph(image, sigma_color=sigma, floor=floor)
        v = eigenpairs(graph, 2)[1][:, 1]
        title = f"Colour scale {sigma}, ε = {floor}"
        vector_panels.append(draw.field(v.reshape(graph.shape) / np.abs(v).max(), title))
        mask = sweep(graph, v).mask
        pixel_count = min(mask.sum(), (~mask).sum())
        cut_panels.append(draw.picture(image, f"{pixel_count:,} pixels cut off", outline=mask))
    return show(*vector_panels, *cut_panels, columns=4)


def draw_costs() -> StaticFigure:
    table = measured("scaling")
    sizes = [float(size) for size in table]
    panels = []
    for unit, title, label in (("seconds", "Time", "seconds"), ("mb", "Extra memory", "megabytes")):
        curves = {
            method: [row.get(f"{prefix}_{unit}", np.nan) for row in table.values()]
            for method, prefix in COLUMN_PREFIXES.items()
        }
        panels += [draw.curves(sizes, curves, title, x="megapixels", y=label, style="o-", log="xy")]
    return show(*panels)


def draw_scenes() -> StaticFigure:
    scenes = {name: make_scene(name) for name in ("step", "shading", "mosaic", "branches", "stain")}
    panels: list[Panel] = [draw.picture(scene.image, name) for name, scene in scenes.items()]
    for title, segment in METHODS.items():
        for image, ground_truth in scenes.values():
            labels = segment(image, ground_truth.max() + 1)
            covering = score(labels, ground_truth).covering
            panels.append(draw.segments(labels, f"{title}: {covering:.2f}"))
    return show(*panels, columns=len(scenes))


FIGURES = {
    "graph": draw_graph_cuts,
    "photographs": draw_photographs,
    "kmeans_parameters": draw_kmeans_parameters,
    "ncut_parameters": draw_ncut_parameters,
    "costs": draw_costs,
    "scenes": draw_scenes,
}
