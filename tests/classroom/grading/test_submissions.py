"""Edits to an answer after its check."""

import inspect

from segmentation_lab.classroom import (
    check,
    progress,
    yours,
)
from tests.classroom.grading.notebooks import (
    ANSWER,
    CHECK,
    HELPER,
    SOLUTION,
    STYLES,
    assert_student_answer,
    run_cells,
)


def test_check_can_be_repeated_after_a_helper_is_shadowed():
    run_cells(*STYLES["function"], "volume = 3", ANSWER, CHECK)
    assert_student_answer(yours("n-cut"))


def test_progress_and_yours_follow_edits(capsys):
    summary = progress("odds", "rings", "n-cut")
    check("odds", 16 / 26), check("rings", "a")
    assert repr(summary).startswith("1 of 3 checks have not been run")
    namespace = run_cells(*STYLES["function"])
    assert repr(summary) == "2 of 3 checks pass."
    for edit, count in [("def volume(W, A): return 1", 1), (HELPER, 2), ("def mine(W, A): 0", 1)]:
        run_cells(edit, namespace=namespace)
        assert repr(summary) == f"{count} of 3 checks pass."
    assert_student_answer(yours("n-cut"))
    assert "Your later edit fails" in capsys.readouterr().out
    run_cells(CHECK, namespace=namespace)
    assert yours("n-cut") is SOLUTION


def test_answer_to_another_exercise_is_not_an_edit_of_a_helper():
    run_cells(*STYLES["function"], 'def volume(W, A): return 0\ncheck("indicator", volume)')
    assert repr(progress("n-cut")) == "1 of 1 checks pass."


def test_passing_edit_replaces_the_answer():
    namespace = run_cells(*STYLES["function"], ANSWER.replace("return", "'Edited.'\n    return"))
    assert inspect.unwrap(yours("n-cut")) is namespace["mine"]
