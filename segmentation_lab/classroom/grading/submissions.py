"""The answers that have been checked in this kernel, kept up to date with the student's edits."""

import inspect
from types import FunctionType
from typing import Any, NamedTuple

from ..tracebacks import is_student_code
from .execution import capture_output, is_answer_running
from .exercise import Exercise, GradeResult
from .pinning import Namespace, PinnedFunction
from .slicing import Program


class Submission(NamedTuple):
    """A student's latest answer to an exercise, from this kernel or from a saved notebook."""

    exercise: Exercise
    result: GradeResult = GradeResult("not run")
    answer: Any = None
    passing_answer: Any = None  # The latest version that has passed since the last `check`.
    program: Program | None = None  # Computes an answer from a saved notebook.


SUBMISSIONS: dict[str, Submission] = {}
_exercise_names: dict[FunctionType, str] = {}  # For each function that has been checked.


def grade_answer(exercise: Exercise, answer: Any, fallback: Any = None) -> Submission:
    """Grade `answer`. If it fails, `fallback` is the passing answer."""
    result = exercise.grade(answer)
    return Submission(exercise, result, answer, answer if result.state == "correct" else fallback)


def get_submission(exercise: Exercise) -> Submission:
    """Return this kernel's submission, regraded if the answer or a helper has been redefined."""
    submission = SUBMISSIONS.get(exercise.name, Submission(exercise))
    pinned = submission.answer
    edits = {
        name: pinned.namespace[name]
        for name, value in get_pinned_values(pinned).items()
        if is_edit(value, pinned.namespace.get(name))
    }
    if not edits or is_answer_running.get():
        return submission
    redefinitions = (edits[name] for name in edits if pinned.values[name] is pinned.function)
    edited = PinnedFunction(
        next(redefinitions, pinned.function), pinned.namespace, pinned.values | edits
    )
    with capture_output():
        SUBMISSIONS[exercise.name] = grade_answer(exercise, edited, submission.passing_answer)
    return SUBMISSIONS[exercise.name]


def get_pinned_values(answer: Any) -> Namespace:
    """Return the global names that are pinned for `answer`, with their values."""
    return answer.values if isinstance(answer, PinnedFunction) else {}


def is_student_function(value: Any) -> bool:
    """Return whether `value` is a function that the student defined."""
    return isinstance(value, FunctionType) and is_student_code(value.__code__)


def is_edit(old: Any, new: Any) -> bool:
    """Return whether `new` is another version of the function `old`, not an unrelated one."""
    return (
        old is not new
        and is_student_function(old)
        and is_student_function(new)
        and list(inspect.signature(old).parameters) == list(inspect.signature(new).parameters)
        and _exercise_names.get(new) in (None, _exercise_names.get(old))
    )


def submit_answer(exercise: Exercise, answer: Any, namespace: Namespace) -> Submission:
    """Grade an `answer` from the notebook's `namespace`, and store it as the latest one."""
    if is_student_function(answer):
        _exercise_names[answer] = exercise.name
    if callable(answer):
        # A later cell may have stored an array under the name of an earlier answer's helper.
        shadowed_helpers = {
            name: value
            for submission in SUBMISSIONS.values()
            for name, value in get_pinned_values(submission.passing_answer).items()
            if is_student_function(value) and name in namespace and not callable(namespace[name])
        }
        answer = PinnedFunction(answer, namespace, shadowed_helpers)
    SUBMISSIONS[exercise.name] = grade_answer(exercise, answer)
    return SUBMISSIONS[exercise.name]
