"""The function that `yours` returns, and what it prints."""

import numpy as np
import pytest
from scipy import sparse

from segmentation_lab.classroom import add_credit, check, yours
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.classroom.widgets.frames import EXPORT_OPTION_COUNT_ENV
from tests.classroom.grading.notebooks import SOLUTION, STYLES, assert_student_answer, run_cells


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("assign", list),
        ("assign", lambda labels: labels.astype(float)),
        ("recursion", lambda labels: labels + 0.5),
        ("sweep", lambda mask: mask.astype(int)),
        ("sweep", lambda mask: mask + 1.0),
        ("affinity", sparse.csr_array),
        ("sparse graph", sparse.coo_matrix),
    ],
)
def test_result_has_the_type_that_the_solution_returns(name, convert):
    exercise = EXERCISES[name]
    solution_results = []  # `eigsh` starts at random, so a second call may swap the labels.

    def convert_solution(*arguments):
        solution_results.append(exercise.solution(*arguments))
        return convert(solution_results[-1])

    check(name, convert_solution)
    function = yours(name)
    solution_results.clear()
    result = function(*exercise.cases()[0])
    (expected,) = solution_results
    assert (type(result), result.dtype.kind) == (type(expected), expected.dtype.kind)
    assert abs(1.0 * result - expected).max() == 0


def test_answer_gets_copies_of_its_arrays():
    def compute_and_overwrite(W, A):
        value = SOLUTION(W, A)
        W[:] = 0
        return value

    check("n-cut", compute_and_overwrite)
    W = np.ones((2, 2))
    assert yours("n-cut")(W, np.array([True, False])) == 1
    assert W.all()


def test_message_says_whose_function_it_is(capsys):
    yours("n-cut")
    run_cells(*STYLES["function"])
    yours("n-cut")
    assert capsys.readouterr().out == (
        "○ n-cut: the worked solution stands in until yours passes its check.\n"
        "✓ n-cut: this is your own function.\n"
    )


def test_nested_call_prints_nothing(capsys):
    check("n-cut", lambda W, A: yours("indicator") and SOLUTION(W, A))
    function = yours("n-cut")
    capsys.readouterr()
    assert_student_answer(function)
    assert capsys.readouterr().out == ""


def test_static_site_does_not_mention_the_replacement(monkeypatch, capsys):
    monkeypatch.setenv(EXPORT_OPTION_COUNT_ENV, "3")
    assert yours("n-cut") is SOLUTION
    assert capsys.readouterr().out == ""


def test_exercise_must_ask_for_a_function():
    with pytest.raises(ValueError, match="got 'odds'"):
        yours("odds")


def test_credit_for_mixed_functions():
    run_cells(*STYLES["function"])
    assert add_credit("Cut", yours("n-cut"), yours("sweep")) == "Cut (partly your code)"
