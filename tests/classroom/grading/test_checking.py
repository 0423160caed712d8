"""The output of `check`."""

import pytest

from segmentation_lab.classroom import Number, check
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.classroom.widgets.frames import EXPORT_OPTION_COUNT_ENV


def test_printed_output_follows_the_result_and_is_truncated(capsys):
    def print_and_solve(W, A):
        for index in range(10_000):
            print(f"<b>{index}")
        return EXERCISES["n-cut"].solution(W, A)

    lines = check("n-cut", print_and_solve).markdown.splitlines()
    assert lines[0].startswith("**✓ Correct.**")
    assert lines[4:15] == [f"    <b>{index}" for index in range(10)] + ["    … (truncated)"]
    assert capsys.readouterr().out == ""


def test_one_long_printed_line_is_truncated():
    output = check("n-cut", lambda W, A: print("x" * 10**6)).plain
    assert output.endswith("x\n    … (truncated)")
    assert len(output) < 1500


def test_unattempted_output_has_stable_text_and_identifying_metadata():
    data, metadata = check("odds", None)._repr_mimebundle_()
    assert data["text/plain"] == "odds: not attempted. Put in your answer and run the cell again."
    assert metadata == {"segmentation_lab": {"kind": "check"}}


def test_hints_are_nested_and_follow_only_a_wrong_answer():
    exercise = Number("two", answer=2, hints=["First.", "Second."], why="Because.")
    wrong = check(exercise, 3).markdown
    assert wrong.index("Hint 1") < wrong.index("Hint 2") < wrong.index("</details>")
    assert "Hint" not in check(exercise, 2).markdown


def test_static_site_has_only_the_hints_and_the_solution(monkeypatch):
    monkeypatch.setenv(EXPORT_OPTION_COUNT_ENV, "3")
    output = check("odds", None).markdown
    assert output.startswith("<details><summary>Hint 1")
    assert output.count("<details>") == len(EXERCISES["odds"].hints) + 1
    assert "stuck" not in output and EXERCISES["odds"].why in output


def test_unknown_name_lists_the_exercises():
    with pytest.raises(ValueError, match="name must be one of .*'n-cut'"):
        check("ncut", None)
