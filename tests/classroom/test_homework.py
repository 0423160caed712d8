from types import SimpleNamespace

import pytest

from segmentation_lab.classroom import homework
from segmentation_lab.classroom.homework import personal_numbers, student_being_marked


def test_numbers_depend_on_the_student_and_the_seed_only():
    numbers = personal_numbers("ab123", "2027", range(100), 4)
    assert numbers == personal_numbers(" AB123 ", "2027", range(100), 4) == [56, 91, 94, 49]
    assert numbers != personal_numbers("ab124", "2027", range(100), 4)
    assert numbers != personal_numbers("ab123", "2028", range(100), 4)
    with pytest.raises(ValueError, match="student id"):
        personal_numbers(" ", "2027", range(100), 4)


def test_student_id_comes_from_the_directory_during_autograding(tmp_path, monkeypatch):
    (tmp_path / "ab123/ps1").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "ab123/ps1")
    assert student_being_marked("typed") == "typed"
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert student_being_marked("typed") == "ab123"


@pytest.fixture
def history(monkeypatch):
    """The cell sources of a mock shell during autograding. Its variable `answer` is 9."""
    sources = []
    history_manager = SimpleNamespace(input_hist_parsed=sources)
    shell = SimpleNamespace(history_manager=history_manager, user_ns={"answer": 9})
    monkeypatch.setattr(homework, "get_ipython", lambda: shell)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    return sources


@pytest.mark.parametrize(
    "sources",
    [
        ["answer = 0.5"],
        ["answer: float = -(1 - 2) ** 2 / -2\nprint(answer)"],
        ["cut, volume = 2, sum([1, 3])", "syntax error", "answer = cut / volume"],
        ["from fractions import Fraction\nanswer = Fraction(1, 4)\nanswer *= 2"],
        ["other = 1 / 0\nanswer = 7\nanswer = round(0.51, 1)"],
    ],
)
def test_arithmetic_on_literals_is_a_typed_number(history, sources):
    history += sources
    assert homework.get_typed_number("answer") == 0.5


@pytest.mark.parametrize(
    "sources",
    [
        ["answer = sum(by_hand.points_for(STUDENT))"],
        ["from by_hand import points_for", "total = sum(points_for('ab123'))", "answer = total"],
        ["def solve():\n    return 1", "answer = solve()"],
        ["answer = eval('1')"],
        ["answer = (1).real"],
    ],
)
def test_computed_answer_is_rejected_only_during_autograding(history, sources, monkeypatch):
    history += sources
    with pytest.raises(ValueError, match="answer is not assigned a number"):
        homework.get_typed_number("answer")
    monkeypatch.delenv("NBGRADER_EXECUTION")
    assert homework.get_typed_number("answer") == 9
