"""Every exercise of the course, with its solution, its mistakes and other correct answers."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import linalg, sparse
from scipy.sparse.linalg import eigsh
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans, SpectralClustering

import segmentation_lab as sl
from segmentation_lab.classroom import Code, check, examples
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.segment.learned.network import attention
from tests.classroom.grading.solutions import (
    build_graph_from_lists,
    find_pairs_by_slicing,
    solve_generalized,
)

MISTAKES = [
    (name, n) for name, e in EXERCISES.items() for n in range(len(getattr(e, "mistakes", ())))
]


def get_state(name, answer):
    return EXERCISES[name].grade(answer).state


@pytest.mark.parametrize("name", EXERCISES)
def test_displayed_solution_passes_and_a_stub_is_not_attempted(name):
    exercise = EXERCISES[name]
    if isinstance(exercise, Code):
        names = {"np": np, "sl": sl}  # All that most lessons have imported.
        if exercise.solution.__module__ == EXERCISES["sparse graph"].solution.__module__:
            names = dict(
                exercise.solution.__globals__
            )  # tests/syllabus runs these in their lesson.
        exec(exercise.format_solution(None).split("```")[1].removeprefix("python"), names)
        answer, stub = names[exercise.solution.__name__], lambda *_: None
    else:
        answer, stub = exercise.answer, None
    assert get_state(name, answer) == "correct"
    assert get_state(name, stub) == "not attempted"
    assert check(name, stub).markdown.count("<details>") == 1
    assert exercise.why not in check(name, stub).markdown
    stuck = check(name, stub, stuck=True).markdown
    assert stuck.count("<details>") == len(exercise.hints) + 1 >= 2
    assert exercise.why in stuck and exercise.why in check(name, answer).markdown


@pytest.mark.parametrize(("name", "number"), MISTAKES)
def test_each_mistake_gets_its_feedback(name, number):
    exercise = EXERCISES[name]
    if isinstance(exercise, Code):
        mistake = exercise.mistakes[number]
        answer, expected = exercise.apply_mistake(mistake), ("not yet", mistake.feedback)
        if mistake == exercise.initial_bug:
            expected = "not attempted", "The bug is still there."
    else:
        answer, feedback = list(exercise.mistakes.items())[number]
        expected = "not yet", feedback
    assert exercise.grade(answer) == expected


def assign_by_expansion(X, mu):
    X, mu = (np.asarray(array, float) for array in (X, mu))  # A loop, but not over the points.
    return ((mu**2).sum(axis=1) - 2 * X @ mu.T).argmin(axis=1)


def solve_by_lanczos(W):
    scale = sparse.diags_array(W.sum(axis=1) ** -0.5)
    return scale @ eigsh(scale @ W @ scale, 2, which="LA", tol=1e-9)[1][:, 0]


def compute_ncuts_by_sweep(W, order):
    return sl.sweep(W, order.argsort()).ncuts


def segment_with_stack(W, limit):
    labels, pending = np.zeros(W.shape[0], int), [np.arange(W.shape[0])]
    while pending:
        nodes = pending.pop()
        labels[nodes] = labels.max() + 1
        if len(nodes) > 2:
            subgraph = W[nodes][:, nodes]
            v = sl.eigenpairs(subgraph, 2)[1][:, 1]
            best = sl.sweep(subgraph, v)
            if best.ncut <= limit and sl.smoothness(v) <= 0.06:
                pending += [nodes[best.mask], nodes[~best.mask]]
    return labels


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("assign", lambda X, mu: list(sl.assign(X, mu))),
        ("update", sl.update),
        ("k-means", lambda X, mu: KMeans(len(mu), init=mu, tol=0).fit(X).cluster_centers_[::-1]),
        (
            "position",
            lambda im, a: sl.pixel_features(im, color_space="rgb", spatial_weight=a)[:, ::-1],
        ),
        ("affinity", lambda F, sigma: sl.point_graph(F, sigma).weights),
        ("n-cut", sl.ncut_value),
        ("indicator", lambda W, A: np.where(A, -1 / W[A].sum(), 1 / W[~A].sum())),
        ("fiedler", lambda W: -300 * solve_generalized(W)[:, 1]),
        ("sweep", lambda W, y: ~sl.sweep(W, y).mask),
        ("whole n-cut", lambda F, sigma: sl.recursive_cut(sl.point_graph(F, sigma), 2)),
        ("embedding", lambda W, k: sl.rotate_to_axes(solve_generalized(W)[:, :k])),
        ("contract", lambda W, groups: sl.as_graph(sparse.csr_array(W)).contract(groups).weights),
        ("covering", lambda labels, ground_truth: sl.score(labels, ground_truth).covering),
        ("assign", lambda X, mu: cdist(X, mu).argmin(axis=1)),
        ("assign", assign_by_expansion),
        ("pairs", find_pairs_by_slicing),
        ("sparse graph", build_graph_from_lists),
        ("sparse fiedler", solve_by_lanczos),
        ("running cuts", compute_ncuts_by_sweep),
        ("recursion", segment_with_stack),
        ("spectral clustering", lambda X, sigma, k: sl.kway_cut(sl.point_graph(X, sigma), k)),
        (
            "spectral clustering",
            lambda X, sigma, k: SpectralClustering(k, gamma=sigma**-2, random_state=0).fit_predict(
                X
            ),
        ),
        ("rotation", lambda X, c: linalg.orthogonal_procrustes(X, np.eye(X.shape[1])[c])[0]),
        ("hellinger", lambda a, b: ((np.sqrt(a / sum(a)) - np.sqrt(b / sum(b))) ** 2).sum() / 2),
        ("attention", attention),
        ("feature weights", lambda F: sl.feature_graph(F[None], floor=0).weights),
        ("trap", (6, 20, 21)),
        ("disagree", np.array([0.1, 0.2, 0.3])),
        ("odds", 0.615),
        ("odds", np.array([[0.615]])),
        ("rings", " (C) "),
    ],
)
def test_other_correct_answers_pass(name, answer):
    exercise = EXERCISES[name]
    if isinstance(exercise, Code):  # Here the libraries are oracles for the cases.
        exercise = replace(exercise, replaces=())
    assert exercise.grade(answer).state == "correct"


def test_numeric_answers_agree_with_the_package():
    W, nodes = examples.small_graph(), np.arange(7)
    y, points = np.array([1, 0, 0, 0, 0, 0, 2]), np.array([[0], [2], [4], [9]])
    labels = sl.assign(points, [[0], [3]])
    rows = np.c_[np.cos(np.radians([20, 120])), np.sin(np.radians([20, 120]))]
    answers = {
        "one round": sl.objective(points, labels, sl.update(points, labels, 2)),
        "n-cut by hand": sl.ncut_value(W, nodes < 4),
        "energy": y @ sl.as_graph(W).laplacian @ y,
        "walk": W[3:, :3].sum() / W[3:].sum(),
        "second cut": sl.ncut_value(W[3:, 3:], [0, 0, 1, 1]),
        "doubled": sl.eigenpairs(2 * W, 2)[0][1],
        "average cut": W[6, :6].sum() * (1 + 1 / 6),
        "turn": np.degrees(np.arccos(linalg.orthogonal_procrustes(rows, np.eye(2))[0][0, 0])),
        "rand by hand": sl.score([0, 0, 1, 1, 1], [0, 0, 0, 1, 1]).rand_index,
    }
    assert {get_state(name, answer) for name, answer in answers.items()} == {"correct"}
