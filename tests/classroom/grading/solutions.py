"""Alternative solutions that several test modules use."""

import numpy as np
from scipy import linalg, sparse

from segmentation_lab.classroom import check


def assert_feedback(name, answer, expected):
    output = check(name, answer).markdown
    assert output.startswith("**✗ Not yet.**")
    assert expected in output.partition("<details>")[0]


def list_offsets(r):
    steps = range(-int(r), int(r) + 1)
    return [(down, right) for down in steps for right in steps if 0 < down**2 + right**2 < r**2]


def find_pairs_by_slicing(height, width, down, right):
    number = np.arange(height * width).reshape(height, width)
    rows = slice(max(0, -down), max(0, height - down))
    i = number[rows, max(0, -right) : max(0, width - right)].ravel()[::-1]
    return [i, i + down * width + right]


def build_graph_from_lists(F, sigma_I, sigma_X, r):
    colors, edges = F.reshape(-1, F.shape[2]), []
    for step in list_offsets(r):
        i, j = find_pairs_by_slicing(*F.shape[:2], *step)
        similarity = np.exp(-(np.linalg.norm(colors[i] - colors[j], axis=1) ** 2) / sigma_I**2)
        edges.append(((similarity + 1e-3) / np.exp(np.dot(step, step) / sigma_X**2), i, j))
    w, i, j = map(np.concatenate, zip(*edges, strict=True))
    return sparse.coo_matrix((w, (i, j)), shape=(len(colors),) * 2)


def solve_generalized(W):
    D = np.diag(W.sum(axis=1))
    return linalg.eigh(D - W, D)[1]
