"""Per-student numbers and typed answers, for homework that nbgrader grades."""

import ast
import os
import random
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

# The syntax allowed in a typed answer. Without attributes or imports, it cannot call `by_hand`.
ARITHMETIC_NODES = (
    ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Name, ast.Constant, ast.Tuple, ast.List,
    ast.BinOp, ast.UnaryOp, ast.Call, ast.operator, ast.unaryop, ast.expr_context,
)  # fmt: skip
ARITHMETIC_BUILTINS = {
    function.__name__: function
    for function in (abs, float, int, max, min, pow, round, sum, Fraction)
}


def personal_numbers(student: str, seed: str, choices: range, count: int) -> list[int]:
    """Sample numbers without replacement, reproducibly on every machine and Python version.

    Parameters
    ----------
    student : str
        The student's id. Case and surrounding whitespace are ignored.
    seed : str
        The lecturer's private phrase.
    choices : range
        The population.
    count : int
        The sample size.

    Returns
    -------
    list of int

    Raises
    ------
    ValueError
        If `student` is blank.
    """
    student_id = str(student).strip().casefold()
    if not student_id:
        raise ValueError("student is empty: enter your student id and run that cell first")
    generator = random.Random(f"{seed}/{student_id}")
    # Unlike `sample`, `random` is guaranteed to give the same sequence in every version.
    return sorted(choices, key=lambda _: generator.random())[:count]


def student_being_marked(otherwise: str) -> str:
    """Return the student id under which nbgrader is autograding this notebook.

    Parameters
    ----------
    otherwise : str
        The id to return outside autograding.

    Returns
    -------
    str
    """
    # nbgrader runs the kernel in autograded/ID/ASSIGNMENT.
    return Path.cwd().parent.name if is_autograding() else otherwise


def get_typed_number(name: str) -> float:
    """Return the value that earlier cells assign to a variable by arithmetic on literals.

    Parameters
    ----------
    name : str
        The variable.

    Returns
    -------
    float
        Outside autograding, the variable's value however it was computed, so that a source
        notebook runs with any seed.

    Raises
    ------
    ValueError
        If, during autograding, no such assignment has been run.
    """
    shell: Any = get_ipython()
    if not is_autograding():
        return float(shell.user_ns[name])
    variables = evaluate_arithmetic(shell.history_manager.input_hist_parsed)
    if name not in variables:
        raise ValueError(f"{name} is not assigned a number or arithmetic on numbers")
    return float(variables[name])


def is_autograding() -> bool:
    """Return whether `nbgrader autograde` started this kernel."""
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def evaluate_arithmetic(cell_sources: Iterable[str]) -> dict[str, Any]:
    """Execute only the top-level arithmetic assignments, and return their variables."""
    variables: dict[str, Any] = {}
    for source in cell_sources:
        with suppress(SyntaxError):
            for statement in ast.parse(source).body:
                if all(isinstance(node, ARITHMETIC_NODES) for node in ast.walk(statement)):
                    with suppress(Exception):  # Such as NameError, if an operand was computed.
                        exec(
                            ast.unparse(statement), {"__builtins__": ARITHMETIC_BUILTINS}, variables
                        )
    return variables
