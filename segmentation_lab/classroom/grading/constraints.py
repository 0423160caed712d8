"""Requirements on a function besides correct results: values for `Code(demands=...)`.

A constraint takes the student's function, and returns feedback, or "" if it is satisfied.
"""

import tracemalloc
from collections.abc import Callable, Sequence
from traceback import walk_stack
from types import FrameType

import numpy as np

from ..tracebacks import is_student_code
from .execution import Case, Function, trace_frames

type Constraint = Callable[[Function], str]


def keeps_input(case: Callable[[], Case]) -> Constraint:
    """Require that a function does not modify its first argument.

    Parameters
    ----------
    case : callable
        Returns a new tuple of arguments, equal on every call.

    Returns
    -------
    callable
        An item for `Code(demands=...)`.
    """

    def find_violation(function: Function) -> str:
        arguments = case()
        function(*arguments)
        is_unchanged = np.array_equal(arguments[0], case()[0])
        return "" if is_unchanged else "You changed the original. Work on a `.copy()` of it."

    return find_violation


def no_loop(over: str, case: Callable[[int], Case]) -> Constraint:
    """Require that a larger input executes no more student lines, which detects any loop.

    Parameters
    ----------
    over : str
        Completes the feedback "Now do it without a Python loop over ...".
    case : callable
        Takes a size, 4 or 9, and returns a tuple of arguments.

    Returns
    -------
    callable
        An item for `Code(demands=...)`.
    """

    def find_violation(function: Function) -> str:
        small, large = (
            sum(is_student_code(frame.f_code) for frame in trace_frames(function, case(size)))
            for size in (4, 9)
        )
        feedback = f"The results are right. Now do it without a Python loop over {over}."
        return feedback if large > small else ""

    return find_violation


def limit_memory(size: int, case: Callable[[], Case], advice: str) -> Constraint:
    """Require a peak allocation of at most `size` bytes on `case()`. `advice` ends the feedback."""

    def find_violation(function: Function) -> str:
        arguments = case()
        tracemalloc.start()
        try:
            function(*arguments)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        feedback = f"The results are right, but a larger case took {peak / 1e6:.0f} MB. {advice}"
        return feedback if peak > size else ""

    return find_violation


def stays_sparse(n: int, case: Callable[[], Case]) -> Constraint:
    """Require that a function allocates at most half of a dense n × n matrix of doubles.

    Parameters
    ----------
    n : int
        The number of nodes in the case.
    case : callable
        Returns a tuple of arguments.

    Returns
    -------
    callable
        An item for `Code(demands=...)`.
    """
    advice = "Some n × n array is dense: look for `toarray`, `np.diag`, `np.eye` or `np.outer`."
    return limit_memory(4 * n**2, case, advice)


def require_shift(case: Callable[[], Case]) -> Constraint:
    """Require shift-invert mode if ARPACK is asked for the smallest eigenvalues on `case()`."""

    def find_violation(function: Function) -> str:
        for frame in trace_frames(function, case()):
            which = frame.f_locals.get("which")  # A parameter of `eigs` and `eigsh`.
            if which in ("SM", "SA", "SR") and frame.f_locals.get("sigma", 0) is None:
                return (
                    f'It is right on small graphs. But with `which="{which}"` and no shift, '
                    "`eigsh` converges very slowly or not at all on a photograph, whose "
                    "smallest eigenvalues are clustered near 0. Give `sigma` just below 0."
                )
        return ""

    return find_violation


def get_qualified_name(frame: FrameType) -> str:
    """Return the module and the name of the function that `frame` executes."""
    return f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"


def find_delegation(prefixes: Sequence[str], case: Case, function: Function) -> str:
    """Return feedback if `function` calls one whose qualified name has one of the `prefixes`."""
    for frame in trace_frames(function, case) if prefixes else ():
        if get_qualified_name(frame).startswith(tuple(prefixes)):
            library = get_qualified_name(frame).partition(".")[0]
            return (
                f"The results are right, but `{get_entry_point(frame, library)}` from {library} "
                "computes them, so they do not count as your own. Write this step yourself."
            )
    return ""


def get_entry_point(frame: FrameType, library: str) -> str:
    """Return the function of `library` that the student called, on the way to `frame`."""
    # Neither a decorator's wrapper nor the grading code has a name that the student knows.
    callers = [
        caller
        for caller, _ in walk_stack(frame)
        if get_qualified_name(caller).startswith(library)
        and not get_qualified_name(caller).startswith("segmentation_lab.classroom")
        and "<locals>" not in caller.f_code.co_qualname
    ]
    return (callers[-1] if callers else frame).f_code.co_qualname.removesuffix(".__init__")
