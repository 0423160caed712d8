"""`yours`: a student's function for use in a later cell or a later lesson."""

import copy
import functools
import inspect
import sys
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from ...arrays import rank_values
from .checking import is_exporting
from .code import Code, as_result_array
from .execution import Function, is_answer_running
from .registry import get_exercise
from .saved import NOTEBOOK_VARIABLE, load_submission
from .submissions import get_submission


def yours(name: str | Code, notebook: str | Path | None = None) -> Function:
    """Return your function for an exercise if it passes, or else the worked solution.

    A printed line says which.

    Parameters
    ----------
    name : str or Code
        The exercise, as it is given to its `check`.
    notebook : str or Path, optional
        A saved notebook to take the answer from. If it is missing or damaged, the result is the
        worked solution. By default, the answer is the one last checked in this kernel.

    Returns
    -------
    callable
        Your function gets copies of its array arguments, and its result is converted to the type
        that the worked solution returns.

    Raises
    ------
    ValueError
        If `name` is not an exercise that asks for a function.

    Notes
    -----
    From a saved notebook, only the statements that the answer depends on are run, as they stand
    above its `check`. These are assignments, definitions and imports, also under `%time` or
    `%%capture`, and other calls of `yours`. Of bare calls, only the common in-place ones such as
    `append` and `np.fill_diagonal` are run, so nothing is drawn or saved.
    """
    exercise = get_exercise(name, Code)
    if caller := sys._getframe(1).f_globals.get(NOTEBOOK_VARIABLE):
        notebook = caller.parent / (notebook or caller.name)
    if notebook is None:
        submission = get_submission(exercise)
        condition = "passes its check"
    else:
        submission = load_submission(exercise, Path(notebook))
        condition = f"passes, and is saved, in {notebook}"

    answer = submission.passing_answer
    is_own = answer is not None and inspect.unwrap(answer) is not exercise.solution
    if is_own:
        message = f"✓ {exercise.name}: this is your own function."
    else:
        message = f"○ {exercise.name}: the worked solution stands in until yours {condition}."
    state, feedback = submission.result
    if is_own and state != "correct":
        message += "\n  It is the version that passed. Your later edit fails."
    elif notebook and feedback and state in ("not yet", "not run"):
        message += f"\n  {' '.join(feedback.split())}"
    # An answer may call `yours` in every iteration, and the static site has no student.
    if not is_answer_running.get() and (is_own or not is_exporting()):
        print(message)
    return wrap_answer(exercise, answer) if is_own else exercise.solution


def wrap_answer(exercise: Code, answer: Function) -> Function:
    """Give a passing `answer` the result type of the solution, which later cells rely on."""
    example = exercise.solution(*exercise.cases()[0])

    @functools.wraps(answer, updated=())
    def call_answer(*arguments: Any, **keywords: Any) -> Any:
        # It was graded on copies, so it may have passed although it modifies its arguments.
        copies = [
            copy.copy(value) if isinstance(value, np.ndarray) else value for value in arguments
        ]
        with is_answer_running.set(True):
            return convert_result(answer(*copies, **keywords), example)

    vars(call_answer)["is_student_answer"] = True
    return call_answer


def convert_result(result: Any, example: Any) -> Any:
    """Convert `result` to a sparse matrix, a mask, integer labels or an array, like `example`."""
    if sparse.issparse(example):
        return sparse.csr_array(result)
    if not isinstance(example, np.ndarray):
        return result
    array = as_result_array(result)
    if example.dtype == bool:
        return array != (0 if np.isin(array, (0, 1)).all() else array.min())
    if example.dtype.kind in "iu" and array.dtype.kind not in "iu":
        return rank_values(array) if (array % 1).any() else array.astype(example.dtype)
    return array


def add_credit(title: str, *functions: Function) -> str:
    """Append to a figure's title whose code produced the figure.

    Parameters
    ----------
    title : str
        The title.
    *functions : callable
        The functions from `yours` that produced the figure.

    Returns
    -------
    str
        `title`, then "(your code)", "(partly your code)" or "(worked solution)".
    """
    is_own = [hasattr(function, "is_student_answer") for function in functions]
    if not any(is_own):
        return f"{title} (worked solution)"
    return f"{title} (your code)" if all(is_own) else f"{title} (partly your code)"
