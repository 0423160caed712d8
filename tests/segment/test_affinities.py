import numpy as np

import segmentation_lab as sl
from segmentation_lab.segment.structure import compute_gate


def test_the_weights_match_their_formula():
    m = sl.measure(sl.load_image("cat", max_side=80))
    i, j = m.pairs

    def compute_weights(histograms, noise):
        distance = 1 - np.sqrt(histograms[i] * histograms[j]).sum(axis=1) + noise
        cues = distance**1.41 * m.inverse_cooccurrence**0.77 * m.boundary_gradient**1.19
        W = np.zeros((len(m.area),) * 2)
        W[i, j] = m.length * (1 / (cues * m.step**1.07 * compute_gate(m.structure) ** 2) + 0.003)
        return W + W.T

    W = compute_weights(m.histograms, 0.02)
    lazy_walk = (np.eye(len(W)) + W / W.sum(axis=1, keepdims=True)) / 2
    expected = compute_weights(np.linalg.matrix_power(lazy_walk, 8) @ m.histograms, 0.002)
    np.testing.assert_allclose(sl.superpixel_graph(m).weights.toarray(), expected, rtol=1e-3)
