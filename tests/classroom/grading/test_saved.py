"""Answers from a saved notebook: parsing, slicing and running."""

import pytest

from segmentation_lab.classroom import add_credit, export_answers, yours
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.classroom.grading import saved
from tests.classroom.grading.notebooks import (
    ANSWER,
    CHECK,
    HELPER,
    LATER_CELL,
    SIDE_EFFECT,
    SOLUTION,
    STYLES,
    assert_student_answer,
    run_cells,
    save_notebook,
)


@pytest.mark.parametrize("style", STYLES)
def test_only_the_dependencies_of_a_saved_answer_run(style, tmp_path):
    others = f"x = {SIDE_EFFECT}", "def half(", "while True: pass", "!touch side_effect", "y = z"
    path = save_notebook(tmp_path / "a.ipynb", *others, *STYLES[style], LATER_CELL)
    before = path.read_bytes()
    assert_student_answer(yours("n-cut", "a.ipynb"))
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_helper_may_be_below_the_answer():
    save_notebook("a.ipynb", ANSWER, CHECK, "ONE = 1", HELPER)
    assert_student_answer(yours("n-cut", "a.ipynb"))


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ([], "is saved, in"),
        ([f"def mine(W, A): ...\n{CHECK}"], "is saved, in"),
        ([ANSWER, CHECK], "NameError"),
        (['check("n-cut", sl.ncut_value)'], "not count as your own"),
        (['check("n-cut", yours("n-cut"))'], "stands in"),
        (["import time\nmine = time.undefined", CHECK], "Its cells raised NameError"),
        (["check(undefined, mine)", "check(1)"], "is saved, in"),
    ],
)
def test_solution_replaces_a_missing_or_failing_answer(capsys, sources, message):
    assert yours("n-cut", save_notebook("a.ipynb", *sources)) is SOLUTION
    assert message in capsys.readouterr().out
    assert yours("n-cut", "absent.ipynb") is yours("n-cut") is SOLUTION
    assert add_credit("Cut", SOLUTION) == "Cut (worked solution)"


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"secret"', b"[1]", b"\xff\x00", b"{}"])
def test_damaged_notebook_is_named(content, tmp_path, capsys):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert yours("n-cut", "a.ipynb") is SOLUTION
    assert capsys.readouterr().out.endswith("a.ipynb is damaged, or is not a notebook.\n")
    assert "a.ipynb" in export_answers("answers.py").plain


def test_overwritten_definition_does_not_run(tmp_path):
    save_notebook("a.ipynb", f"ONE = {SIDE_EFFECT}", *STYLES["function"])
    assert_student_answer(yours("n-cut", "a.ipynb"))
    assert not (tmp_path / "side_effect").exists()


def test_passing_answer_is_preferred_to_a_later_failing_one():
    save_notebook("a.ipynb", *STYLES["function"], "ONE = 2", CHECK)
    assert_student_answer(yours("n-cut", "a.ipynb"))


def test_notebook_is_read_again_after_it_is_saved():
    assert yours("n-cut", save_notebook("a.ipynb", ANSWER, CHECK)) is SOLUTION
    assert_student_answer(yours("n-cut", save_notebook("a.ipynb", *STYLES["function"])))


def test_endless_dependency_times_out(monkeypatch, capsys):
    monkeypatch.setattr(saved, "TIMEOUT", 0.1)
    save_notebook("a.ipynb", "ONE = 0\nwhile True: ONE += 1", HELPER, ANSWER, CHECK)
    assert yours("n-cut", "a.ipynb") is SOLUTION
    assert "ExerciseTimeout" in capsys.readouterr().out


def test_exercise_may_be_a_variable_and_files_are_relative_to_the_notebook(tmp_path):
    (tmp_path / "lesson").mkdir()
    (tmp_path / "lesson/one.txt").write_text("1")
    setup = "from segmentation_lab.classroom.exercises import EXERCISES\nE = EXERCISES['n-cut']"
    sources = setup, "ONE = np.loadtxt('one.txt')", HELPER, ANSWER, "check(E, mine)"
    save_notebook("lesson/a.ipynb", *sources)
    assert_student_answer(yours(EXERCISES["n-cut"], "lesson/a.ipynb"))
    assert yours("sweep", "lesson/a.ipynb") is EXERCISES["sweep"].solution


def test_nested_yours_refers_to_the_saved_notebook_and_not_to_the_kernel(tmp_path):
    (tmp_path / "lesson").mkdir()
    save_notebook("lesson/b.ipynb", *STYLES["function"])
    check_call = 'check("n-cut", yours("n-cut", "b.ipynb"))'
    assert_student_answer(yours("n-cut", save_notebook("lesson/a.ipynb", check_call)))
    run_cells(*STYLES["function"])
    assert yours("n-cut", save_notebook("a.ipynb", 'check("n-cut", yours("n-cut"))')) is SOLUTION
