"""Run test cells in a namespace separate from the student's. Runs in the kernel."""

import builtins
import traceback
from typing import Any
from unittest.mock import patch

from IPython import get_ipython

from .cpu_limit import CpuTimeout, limit_cpu_time

test_namespace: dict[str, Any] = {}


class GradingFailure(Exception):
    """A test failed. The message is for the student, and reveals no hidden test."""


def initialize(setup_source: str, cpu_limit_seconds: float) -> None:
    """Give the tests their own imports, before the CPU time limit applies."""
    exec(get_ipython().transform_cell(setup_source), test_namespace)
    limit_cpu_time(get_ipython(), cpu_limit_seconds)


def run_test(source: str, reference_source: str = "") -> None:
    """Run `source`, with the definitions in `reference_source` replacing the student's."""
    shell = get_ipython()
    source = shell.transform_cell(source)
    # A name resolves to the tests' own, then to a builtin, and only then to the student's.
    test_namespace["__builtins__"] = shell.user_ns | vars(builtins)
    test_namespace.pop("feedback", None)
    references: dict[str, Any] = {"__builtins__": test_namespace["__builtins__"] | test_namespace}
    exec(reference_source, references)
    del references["__builtins__"]  # The functions keep it, and the student must not receive it.
    with patch.dict(shell.user_ns, references):
        try:
            exec(compile(source, shell.compile.cache(source), "exec"), test_namespace)
        except BaseException as error:
            raise GradingFailure(describe_failure(error, source)) from error


def describe_failure(error: BaseException, source: str) -> str:
    """Return one line for the student. Other messages may quote a hidden test's data."""
    frames = list(traceback.walk_tb(error.__traceback__))
    student_frames = [frame for frame, _ in frames if frame.f_globals is get_ipython().user_ns]
    test_lines = [line for frame, line in frames if frame.f_globals is test_namespace]
    visible_line_count = source.partition("BEGIN HIDDEN TESTS")[0].count("\n")

    if isinstance(error, CpuTimeout):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "Your code did not finish."
    if isinstance(error, NotImplementedError):
        return "Not attempted."
    if isinstance(error, NameError) and error.name:
        return f"`{error.name}` is not defined. Its cell is missing, raises an error or runs later."
    if student_frames:
        return f"Your `{student_frames[-1].f_code.co_name}` raised {type(error).__name__}."
    if test_lines and test_lines[0] <= visible_line_count:
        first_line = str(error).strip().partition("\n")[0]
        return f"The visible test fails. {first_line}".strip()
    return test_namespace.get("feedback", "A hidden test fails.")
