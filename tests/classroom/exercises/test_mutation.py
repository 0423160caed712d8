"""Mutation tests: an exercise's cases must reject each small change to its solution."""

import ast
import copy
import inspect
from dataclasses import replace

import pytest

from segmentation_lab.classroom.exercises import EXERCISES, Code
from segmentation_lab.classroom.grading import code
from segmentation_lab.classroom.grading.execution import ExerciseTimeout, call_with_timeout

pytestmark = pytest.mark.filterwarnings("ignore")  # Mutants cause numerical warnings.

CODE_EXERCISES = {
    name: exercise
    for name, exercise in EXERCISES.items()
    if isinstance(exercise, Code) and not exercise.initial_bug
}
OPERATOR_MUTATIONS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Div: [ast.Mult],
    ast.Pow: [ast.Mult], ast.MatMult: [ast.Mult], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd],
    ast.Or: [ast.And], ast.Lt: [ast.LtE, ast.Gt], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq, ast.LtE],
}  # fmt: skip
NAME_MUTATIONS = {
    "sum": ["mean", "max"], "mean": ["sum"], "argmin": ["argmax"], "min": ["max"], "max": ["min"],
    "sqrt": ["abs"], "exp": ["exp2"], "cumsum": ["abs"], "argsort": ["sort"], "tril": ["triu"],
    "unique": ["sort"], "height": ["width"], "width": ["height"], "row": ["column"], "A": ["B"],
    "B": ["A"], "down": ["right"], "sigma_I": ["sigma_X"], "sigma_X": ["sigma_I"], "a": ["b"],
}  # fmt: skip

# Substrings of the mutated lines that are also correct.
ALWAYS_EQUIVALENT = ["W.sum(axis=0)"]  # W is symmetric.
EQUIVALENT = {
    "assign": ["2).mean(axis=2)"],  # A common factor changes no argmin.
    "k-means": ["2).mean(axis=2)"],
    "position": ["reshape(-2, 3)"],  # NumPy reads any negative size as −1.
    "indicator": ["W.mean(axis=1)"],  # A common factor changes no ratio, and no eigenvector.
    "fiedler": ["W.mean(axis=1)"],
    "whole n-cut": ["W.mean(axis=1)", "np.sort(y)[:-1]"],
    "spectral clustering": ["rows = V", "restarts="],  # Standard variants are accepted.
    "sparse fiedler": ["sigma=1e-06", "sigma=-2e-06", "sigma=-5e-07"],  # Any small shift works.
    "recursion": [">= 0.06", "max() + 2", "shape[1]", "shape[-1]"],  # Labels may have gaps.
}


def iter_node_mutations(node):
    """Yield nodes that differ from `node` by one mutation."""
    for field in ("op", "attr", "id"):
        old = getattr(node, field, None)
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            for new in NAME_MUTATIONS.get(old, []) + [
                operator() for operator in OPERATOR_MUTATIONS.get(type(old), [])
            ]:
                yield type(node)(**vars(node) | {field: new})
    match node:
        case ast.Compare(left, [op], rights):
            yield from (
                ast.Compare(left, [operator()], rights) for operator in OPERATOR_MUTATIONS[type(op)]
            )
        case ast.Constant(int(n)) if not isinstance(n, bool):
            yield from map(ast.Constant, (n + 1, n - 1))
        case ast.Constant(float(x)):
            yield from map(ast.Constant, (2 * x, x / 2))
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.Expr() | ast.AugAssign() | ast.If():
            yield ast.Pass()


def iter_mutants(text):
    """Yield each mutant's source, and its mutated line."""
    tree = ast.parse(text)
    for index, node in enumerate(ast.walk(tree)):
        for new in iter_node_mutations(node):
            mutant = copy.deepcopy(tree)
            target = list(ast.walk(mutant))[index]
            target.__class__, target.__dict__ = type(new), vars(copy.deepcopy(new))
            source = ast.unparse(mutant)
            lines = set(source.splitlines()) - set(ast.unparse(tree).splitlines())
            if lines:
                yield source, min(lines).strip()


@pytest.fixture(autouse=True)
def shorten_timeout(monkeypatch):
    monkeypatch.setattr(code, "TIMEOUT", 1)


def is_accepted(exercise, function):
    """Grade `function`, rejecting it early if the first case fails or times out."""
    first = replace(exercise, cases=lambda: exercise.cases()[:1])
    try:
        [result] = call_with_timeout(lambda: first.run_cases(function), 0.3)
    except ExerciseTimeout:
        return False
    if not exercise.is_match(result, *first.run_cases(exercise.solution)):
        return False
    return replace(exercise, mistakes=()).grade(function).state == "correct"


@pytest.mark.parametrize("name", CODE_EXERCISES)
def test_only_equivalent_mutants_pass(name):
    exercise, survivors = CODE_EXERCISES[name], []
    mutants = list(iter_mutants(exercise.text))
    for source, line in mutants:
        namespace = dict(exercise.solution.__globals__)
        exec(source, namespace)
        if is_accepted(exercise, namespace[exercise.solution.__name__]):
            survivors.append(line)
    assert len(survivors) < len(mutants)
    equivalent_lines = EQUIVALENT.get(name, []) + ALWAYS_EQUIVALENT
    assert not [line for line in survivors if not any(part in line for part in equivalent_lines)]


@pytest.mark.parametrize("name", CODE_EXERCISES)
def test_no_argument_can_be_ignored(name):
    exercise = CODE_EXERCISES[name]
    for index, parameter in enumerate(inspect.signature(exercise.solution).parameters):
        for case in exercise.cases():

            def call_with_constant_argument(*arguments, index=index, case=case):
                return exercise.solution(*arguments[:index], case[index], *arguments[index + 1 :])

            assert not is_accepted(exercise, call_with_constant_argument), parameter
