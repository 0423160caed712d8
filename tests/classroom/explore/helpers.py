"""A test graph on a grid, and the rendering of an explorer's panels."""

import numpy as np

import segmentation_lab as sl

SHAPE = 8, 10
BLOCK = np.pad(np.ones((3, 4), bool), ((1, 4), (5, 1)))  # The graph's best partition.
GRAPH = sl.feature_graph(np.random.default_rng(0).normal(2 * BLOCK[..., None], 1, (*SHAPE, 20)))
W = GRAPH.weights.toarray()


def render_panels(explorer):
    return [panel.render_rgb().tobytes() for panel in explorer.panels]
