"""A passing answer keeps working, whatever later cells define."""

import pytest

from segmentation_lab.classroom import progress, yours
from tests.classroom.grading.notebooks import (
    ANSWER,
    CHECK,
    HELPER,
    LATER_CELL,
    STYLES,
    assert_student_answer,
    run_cells,
)


@pytest.mark.parametrize("style", [style for style in STYLES if "magic" not in style])
def test_passing_answer_survives_later_cells(style):
    namespace = run_cells(*STYLES[style], LATER_CELL)
    assert_student_answer(yours("n-cut"))
    assert namespace["ONE"] == "text"
    run_cells("def volume(size): return 0", namespace=namespace)
    assert_student_answer(yours("n-cut"))
    assert repr(progress("n-cut")) == "1 of 1 checks pass."


def test_pinned_array_is_a_copy():
    run_cells("M = np.ones(1)", HELPER, ANSWER.replace("ONE", "M[0]"), CHECK, "M[0] = 5")
    assert_student_answer(yours("n-cut"))


def test_call_leaves_the_namespace_unchanged_even_if_it_raises():
    namespace = run_cells(*STYLES["built-in function"], "del ONE", "volume = 3")
    names = set(namespace)
    with pytest.raises(TypeError):
        yours("n-cut")(None, None)
    assert (set(namespace), namespace["volume"]) == (names, 3)
    assert "abs" not in names
