"""An answer from a saved notebook, rebuilt by running only the statements that it depends on."""

import ast
import re
from collections.abc import Iterator
from contextlib import chdir, suppress
from contextvars import ContextVar
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from .code import TIMEOUT
from .execution import ExerciseTimeout, call_with_timeout, capture_output
from .exercise import Exercise, GradeResult
from .feedback import format_error
from .notebook import list_cell_sources, parse_cell
from .slicing import Program, slice_backward
from .statements import Statement, get_arguments, is_call_of
from .submissions import Submission, grade_answer

NOTEBOOK_VARIABLE = "__notebook__"  # Tells `yours` which saved notebook is calling it.

# An answer may refer to its own exercise through `yours`.
_loading: ContextVar[tuple[tuple[str, Path], ...]] = ContextVar("loading", default=())


def load_submission(exercise: Exercise, path: Path) -> Submission:
    """Return a notebook's graded answer. Its state is "not run" if there is none to read."""
    path = path.resolve()
    if not path.is_file() or (exercise.name, path) in _loading.get():
        return Submission(exercise)
    # An answer may depend on the other notebooks and modules in its directory.
    files = [path, *path.parent.glob("*.ipynb"), *path.parent.glob("*.py")]
    version = frozenset((file, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
    with _loading.set((*_loading.get(), (exercise.name, path))), capture_output():
        return find_submission(exercise, path, version)


@lru_cache(32)
def read_statements(path: Path, version: object) -> list[Statement]:
    """Parse the notebook at `path`. `version` invalidates the cache."""
    return [
        statement
        for number, source in enumerate(list_cell_sources(path), start=1)
        for statement in parse_cell(source, f"<{path.name}, cell {number}>")
    ]


@lru_cache(1024)
def find_submission(exercise: Exercise, path: Path, version: object) -> Submission:
    """Return the last answer that passes, or else the last one. `version` invalidates the cache."""
    try:
        statements = read_statements(path, version)
    except ValueError as error:
        return Submission(exercise, GradeResult("not run", f"{error}."))
    failures = []
    for program in iter_answer_programs(exercise, path, statements):
        try:
            answer = call_with_timeout(partial(run_program, program), TIMEOUT)
            submission = grade_answer(exercise, answer)
        except (Exception, ExerciseTimeout) as error:
            submission = Submission(
                exercise, GradeResult("not yet", f"Its cells raised{format_error(error)}")
            )
        if submission.result.state == "correct":
            return submission._replace(program=program)
        failures.append(submission)
    return failures[0] if failures else Submission(exercise)


def iter_answer_programs(
    exercise: Exercise, path: Path, statements: list[Statement]
) -> Iterator[Program]:
    """Yield a program for the answer in each `check` of `exercise`, last first."""
    checks = [
        (position, get_arguments(call, "name", "answer"))
        for position, statement in enumerate(statements)
        for call in statement.calls
        if is_call_of(call, "check")
    ]
    variable = re.sub(r"\W+", "_", f"my_{exercise.name}".replace("-", ""))
    for position, arguments in reversed(checks):
        slice_argument = partial(build_program, path, statements, position, variable)
        # Another function may be named `check`, and its first argument may fail.
        with suppress(Exception, ExerciseTimeout):
            name: Any = arguments["name"]
            if isinstance(name, ast.Constant):
                checked = name.value
            else:
                checked = call_with_timeout(partial(run_program, slice_argument(name)), TIMEOUT)
            if getattr(checked, "name", checked) == exercise.name:
                yield slice_argument(arguments["answer"])


def build_program(
    path: Path, statements: list[Statement], position: int, variable: str, expression: ast.expr
) -> Program:
    """Slice for `expression` at `position`. Unless it is a name, it is assigned to `variable`."""
    if isinstance(expression, ast.Name):
        return Program(path, slice_backward(statements, expression.id, position), expression.id)
    assignment = parse_cell(f"{variable} = {ast.unparse(expression)}", f"<{path.name}, {variable}>")
    statements = [*statements[:position], *assignment, *statements[position:]]
    return Program(path, slice_backward(statements, variable, position + 1), variable)


def run_program(program: Program) -> Any:
    """Return the value of the program's variable. A later statement may replace one that fails."""
    namespace = {"__name__": "__main__", NOTEBOOK_VARIABLE: program.path}
    with chdir(program.path.parent):  # A kernel imports from its working directory.
        for statement in program.statements:
            with suppress(Exception):
                exec(statement.code, namespace)
    return eval(program.name, namespace)
