"""The exercise whose answer is a function, which is compared with a solution on test cases."""

import copy
import dis
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...solvers.threads import limit_blas_threads
from .comparisons import close
from .constraints import Constraint, find_delegation
from .execution import Case, ExerciseTimeout, Function, call_with_timeout, is_answer_running
from .exercise import Exercise, GradeResult
from .feedback import describe_failure, format_error

TIMEOUT = 5  # Seconds. A correct answer with Python loops needs under one.
STUB_OPERATIONS = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "POP_TOP", "RETURN_VALUE"}


class Mistake(NamedTuple):
    """An anticipated mistake in a `Code` exercise.

    Parameters
    ----------
    edits : mapping of str to str
        Replacements in the solution's source, applied in order, that introduce the mistake.
    feedback : str
        Markdown for any answer that behaves like the edited solution on every case.
    """

    edits: Mapping[str, str]
    feedback: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Code(Exercise):
    """An exercise whose answer is a function.

    Parameters
    ----------
    name, hints, why
        See `Exercise`.
    solution : callable
        A function that returns a number or an array. Its source is the worked solution.
    cases : callable
        Returns a list of argument tuples, smallest first: feedback shows the first that fails.
    mistakes : sequence of Mistake, optional
        Anticipated mistakes, with their feedback.
    same : callable, optional
        Compares a result with the expected array of the same shape. The default allows a relative
        error of 1e-4. `parallel` ignores sign and scale, and `same_partition` label numbers.
    demands : sequence of callable, optional
        Further constraints, from `no_loop`, `stays_sparse` or `keeps_input`.
    replaces : sequence of str, optional
        The library functions that an answer may not call, as prefixes of their qualified names,
        such as "sklearn.cluster".
    initial_bug : Mistake, optional
        In a debugging exercise, the item of `mistakes` that the given code has. An answer that
        still has it counts as not attempted.

    Notes
    -----
    An answer has five seconds for all the cases, and five more for the constraints.
    """

    solution: Function
    cases: Callable[[], list[Case]]
    mistakes: Sequence[Mistake] = ()
    same: Callable[[Any, Any], bool] = close
    demands: Sequence[Constraint] = ()
    replaces: Sequence[str] = ()
    initial_bug: Mistake | None = None

    @property
    def text(self) -> str:
        """The source of the solution, without type annotations."""
        source = textwrap.dedent(inspect.getsource(self.solution))
        return re.sub(r": (Array|Sparse|int|float)\b| -> \w+(\[.*\])?", "", source)

    def format_solution(self, answer: Any) -> str:
        # Under the student's own name, a pasted solution replaces nothing else in the lesson.
        name = getattr(answer, "__name__", "")
        source = self.text
        if name.isidentifier():
            source = source.replace(self.solution.__name__, name, count=1)
        return f"```python\n{source}```\n\n{self.why}"

    def apply_mistake(self, mistake: Mistake) -> Function:
        """Return the solution with the edits of `mistake`. Raise ValueError if one has no match."""
        source = self.text
        for old, new in mistake.edits.items():
            if old not in source:
                raise ValueError(f"the solution of {self.name!r} does not contain {old!r}")
            source = source.replace(old, new)
        namespace = dict(self.solution.__globals__)
        exec(source, namespace)
        return namespace[self.solution.__name__]

    @limit_blas_threads()  # On a busy machine, contending BLAS threads could cause a timeout.
    def grade(self, answer: Any) -> GradeResult:
        if not callable(answer):
            return GradeResult(
                "not yet", "Pass the function itself, with no parentheses after its name."
            )
        try:
            results = call_with_timeout(partial(self.run_cases, answer), TIMEOUT)
        except ExerciseTimeout as error:
            return GradeResult(
                "not yet", f"Your function timed out. Does a loop never end?{format_error(error)}"
            )
        if all(result is None or isinstance(result, NotImplementedError) for result in results):
            return diagnose_missing_result(inspect.unwrap(answer), results[0])
        expected = self.run_cases(self.solution)
        if not all(map(self.is_match, results, expected, strict=True)):
            return self.diagnose_mistake(results, expected)
        try:
            feedback = call_with_timeout(partial(self.find_violation, answer), TIMEOUT)
        except (Exception, ExerciseTimeout) as error:
            feedback = f"It is right on small cases, but on another it raised{format_error(error)}"
        if feedback:
            return GradeResult("not yet", feedback)
        return GradeResult("correct", f"It passes all {len(results)} cases.")

    def run_cases(self, function: Function) -> list[Any]:
        """Return the result of `function` on each case, or the exception that it raised."""
        results: list[Any] = []
        for case in self.cases():
            try:
                with np.errstate(all="ignore"), is_answer_running.set(True):
                    results.append(as_result_array(function(*copy.deepcopy(case))))
            except (Exception, SystemExit) as error:
                results.append(error)
        return results

    def is_match(self, result: Any, expected: Any) -> bool:
        """Return whether two items from `run_cases` are equivalent arrays, or the same error."""
        if isinstance(expected, Exception):
            return type(result) is type(expected)
        is_numeric = all(
            isinstance(value, np.ndarray) and value.dtype.kind in "buifc"
            for value in (result, expected)
        )
        return is_numeric and result.shape == expected.shape and self.same(result, expected)

    def find_violation(self, answer: Function) -> str:
        """Return the feedback of the first constraint that `answer` violates, or ""."""
        constraints: list[Constraint] = [
            partial(find_delegation, self.replaces, self.cases()[0]),
            *self.demands,
        ]
        with np.errstate(all="ignore"), is_answer_running.set(True):
            return next(filter(None, (constraint(answer) for constraint in constraints)), "")

    def diagnose_mistake(self, results: list[Any], expected: list[Any]) -> GradeResult:
        """Identify an anticipated mistake, or else describe the first case that fails."""
        for mistake in self.mistakes:
            mistake_results = self.run_cases(self.apply_mistake(mistake))
            if all(map(self.is_match, results, mistake_results, strict=True)):
                if mistake == self.initial_bug:
                    return GradeResult("not attempted", "The bug is still there.")
                return GradeResult("not yet", mistake.feedback)
        index = list(map(self.is_match, results, expected, strict=True)).index(False)
        arguments = inspect.signature(self.solution).bind(*self.cases()[index]).arguments
        feedback = describe_failure(arguments, results[index], expected[index], self.same is close)
        return GradeResult("not yet", feedback)


def diagnose_missing_result(answer: Any, result: Any) -> GradeResult:
    """Distinguish an unedited stub from a function that has a body but returns None."""
    code = getattr(answer, "__code__", None)
    is_stub = code and {step.opname for step in dis.get_instructions(code)} <= STUB_OPERATIONS
    if is_stub or isinstance(result, NotImplementedError):
        return GradeResult("not attempted", "The function returns nothing yet.")
    return GradeResult(
        "not yet",
        "The function returns `None`. Is its `return` missing? It must `return` its result, "
        "not `print` it.",
    )


def as_result_array(result: Any) -> Any:
    """Return `result` as a dense array; None for no result; a ragged tuple unchanged."""
    if result is None or result is ...:
        return None
    if isinstance(result, tuple) and len(set(map(np.shape, result))) > 1:
        return result
    return np.asarray(result.toarray() if hasattr(result, "toarray") else result)
