"""Exercises whose answer is a value."""

import numpy as np
import pytest

from segmentation_lab.classroom import Number
from segmentation_lab.classroom.exercises import EXERCISES
from tests.classroom.grading.solutions import assert_feedback


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("trap", [0, 10, 20], "finds the three pairs"),
        ("trap", [0, 0, 20], "gets no point"),
        ("trap", [0, 1], "list of 3 numbers"),
        ("trap", "abc", "list of 3 numbers"),
        ("disagree", [3, 1, 3], "the two agree"),
        ("disagree", [1, 1, 1], "the two agree"),
        ("disagree", [1, 0, 1], "must be positive"),
        ("warm-up", 160_500, "first hint"),
        ("one round", 25, "first hint"),
        ("odds", 61.5, "percentage"),
        ("memory", 9.792e9, "power of ten"),
        ("odds", "0.615", "one number"),
        ("odds", 0.6, "three significant figures"),
        ("rings", 3, "one of the letters"),
        ("warm-up", 160_001, "first hint"),
        ("trap", [0, 1, np.nan], "list of 3 numbers"),
    ],
)
def test_wrong_value_gets_specific_feedback(name, answer, feedback):
    assert_feedback(name, answer, feedback)


@pytest.mark.parametrize("name", ["odds", "rings", "trap"])
@pytest.mark.parametrize("answer", [None, ..., ""])
def test_placeholder_is_not_an_attempt(name, answer):
    assert EXERCISES[name].grade(answer).state == "not attempted"


def test_mistake_with_empty_feedback_is_wrong():
    exercise = Number("two", answer=2, mistakes={3: ""}, hints=[], why="")
    assert exercise.grade(3).state == "not yet"
