"""The superpixel graph: from the cues between adjacent superpixels to their edge weights."""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..methods.graphs import Graph
from ..validation import validate_type
from .cues import Measures
from .learned.cue import compute_cosine_distance
from .structure import compute_gate
from .textons import compute_hellinger_distance

MIN_AFFINITY = 3e-3  # Per unit of length, like `floor` in the pixel graph: no cut is free.
GATE_EXPONENT = 2  # Raises the weight of an edge inside a texture.
DIFFUSION_STEPS = 8
# The distances that sampling noise alone causes, before diffusion and after it.
HISTOGRAM_NOISE, FEATURE_NOISE, DIFFUSED_NOISE = 0.02, 0.01, 0.002


class AffinityModel(NamedTuple):
    """The constants that `python -m tools.fit_affinities` fits on BSDS500 `train`.

    Attributes
    ----------
    exponents : dict
        The exponent of each of `compute_dissimilarities` in the squared odds of a boundary.
    scale : float
        The constant factor of those odds.
    level : float
        Where `segment_ncut` stops, unless the image is small.
    """

    exponents: dict[str, float]
    scale: float
    level: float


DEFAULT_MODEL = AffinityModel(
    {"histogram": 1.41, "inverse_cooccurrence": 0.77, "boundary_gradient": 1.19, "step": 1.07},
    scale=1.0,
    level=150.0,
)
LEARNED_MODEL = AffinityModel(  # Fitted with --learned, together with `learned/readout.npy`.
    {
        "histogram": 0.24,
        "inverse_cooccurrence": 0.11,
        "boundary_gradient": 0.52,
        "step": 0.49,
        "features": 1.14,
        "diffused_features": 1.01,
        "contour": 2.31,
    },
    scale=100.0,
    level=11_000.0,
)


def superpixel_graph(m: Measures) -> Graph:
    """Return the region adjacency graph of an image's superpixels.

    An edge's weight is the length of the shared boundary, divided by a product of powers of the
    cues, plus a floor. The exponents were fitted on BSDS500 `train`.

    Parameters
    ----------
    m : Measures
        The result of `measure`.

    Returns
    -------
    Graph
        Node i is superpixel i, and the edges are `m.pairs`. It has no self-loops.
    """
    validate_type("m", m, Measures, "the result of measure(image)")
    model = DEFAULT_MODEL if m.learned is None else LEARNED_MODEL
    return build_affinity_graph(m, compute_dissimilarities(m), model)


def build_affinity_graph(
    measures: Measures, dissimilarities: dict[str, Array], model: AffinityModel
) -> Graph:
    """Weight each edge by its boundary's length, over the squared odds that it is a contour."""
    powers = [dissimilarities[cue] ** exponent for cue, exponent in model.exponents.items()]
    gate = compute_gate(measures.structure) ** GATE_EXPONENT
    weights = measures.length * (1 / (model.scale * math.prod(powers) * gate) + MIN_AFFINITY)
    n = len(measures.area)
    upper_triangle = sparse.csr_array((weights, measures.pairs), shape=(n, n))
    return Graph(upper_triangle + upper_triangle.T, (n,))


def compute_dissimilarities(
    measures: Measures, diffusion_model: AffinityModel = DEFAULT_MODEL
) -> dict[str, Array]:
    """Return each cue's positive dissimilarity for each of `measures.pairs`, by name.

    One superpixel is a poor sample of a texture. So histograms are compared after diffusion on an
    initial graph, whose random walk seldom crosses a boundary.
    """
    histograms, pairs = measures.histograms, measures.pairs
    dissimilarities = {
        "histogram": compute_hellinger_distance(*histograms[pairs]) + HISTOGRAM_NOISE,
        "inverse_cooccurrence": measures.inverse_cooccurrence,
        "boundary_gradient": measures.boundary_gradient,
        "step": measures.step,
    }
    graph = build_affinity_graph(measures, dissimilarities, diffusion_model)
    distances = compute_hellinger_distance(*apply_diffusion(graph, histograms)[pairs])
    dissimilarities["histogram"] = distances + DIFFUSED_NOISE
    if measures.learned is None:
        return dissimilarities
    features = measures.learned.features
    diffused = apply_diffusion(graph, features)
    return dissimilarities | {
        "features": compute_cosine_distance(*features[pairs]) + FEATURE_NOISE,
        "diffused_features": compute_cosine_distance(*diffused[pairs]) + DIFFUSED_NOISE,
        "contour": measures.learned.contour_probability,
    }


def apply_diffusion(graph: Graph, values: Array) -> Array:
    """Average the rows of `values`, one for each node, over a short lazy random walk."""
    P = (sparse.diags_array(1 / (graph.degrees + 1e-30)) @ graph.weights).astype(np.float32)
    for _ in range(DIFFUSION_STEPS):
        values = (values + P @ values) / 2
    return values
