"""The registry of exercises, the counterexamples' feedback and the `replaces` prefixes."""

import pkgutil

import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import exercises
from segmentation_lab.classroom.exercises import EXERCISES, TOPICS, cases

PACKAGE_PREFIXES = {
    prefix
    for exercise in EXERCISES.values()
    for prefix in getattr(exercise, "replaces", ())
    if prefix.startswith("segmentation_lab")
}


def test_every_topic_module_is_registered():
    module_names = {module.name for module in pkgutil.iter_modules(exercises.__path__)}
    assert {module.__name__.rpartition(".")[2] for module in [*TOPICS, cases]} == module_names


def test_exercise_names_are_unique():
    assert len(EXERCISES) == sum(len(topic.EXERCISES) for topic in TOPICS)


@pytest.mark.parametrize("prefix", sorted(PACKAGE_PREFIXES))
def test_replaces_prefix_names_a_module_or_the_location_of_a_definition(prefix):
    target = pkgutil.resolve_name(prefix)
    if callable(target):
        assert f"{target.__module__}.{target.__qualname__}" == prefix


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("assign", sl.assign),
        ("update", lambda X, c, k, w: sl.update(X, c, k, w)),
        ("n-cut", lambda W, A: sl.ncut_value(W, A)),
        ("affinity", lambda F, sigma: sl.point_graph(F, sigma).weights),
        ("fiedler", lambda W: sl.eigenpairs(W, 2)[1][:, 1]),
        ("contract", lambda W, groups: sl.as_graph(W).contract(groups).weights),
    ],
)
def test_delegating_to_the_package_is_rejected(name, answer):
    assert "do not count as your own" in EXERCISES[name].grade(answer).reason


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("trap", [0, 10, 20], "finds the three pairs"),
        ("trap", [0, 20, 1000], "gets no point"),
        ("trap", [0, 1, 1e200], "gets no point"),
        ("disagree", [2, 1, 2], "severs the edge 1–2"),
        ("disagree", [0, 1, 2], "must be positive"),
        ("disagree", [1e10, 1, 2], "within a factor"),
    ],
)
def test_invalid_counterexample_is_explained(name, answer, feedback):
    assert feedback in EXERCISES[name].grade(answer).reason


def test_recursion_cases_bracket_the_smoothness_limit():
    compute_fiedler_vector = EXERCISES["sparse fiedler"].solution
    graphs = [W for W, _ in EXERCISES["recursion"].cases()[-2:]]
    lower, upper = (sl.smoothness(compute_fiedler_vector(W)) for W in graphs)
    assert 0.03 < lower < 0.06 < upper < 0.12
