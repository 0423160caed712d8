"""A top-level statement, and the global names that it binds, modifies and reads."""

import ast
import dis
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from types import CodeType

SCOPE_NODES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda
COMPOUND_NODES = ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match
LOAD_OPERATIONS = "LOAD_NAME", "LOAD_GLOBAL"
# Calls that modify their receiver, and calls that modify their first argument.
MUTATING_METHODS = {
    "add", "append", "clear", "extend", "fill", "insert", "pop", "remove", "reverse", "setdefault",
    "setdiag", "sort", "update",
}  # fmt: skip
MUTATING_FUNCTIONS = {"at", "copyto", "fill_diagonal", "put", "shuffle"}


class Statement:
    """A top-level statement, without the bare calls that only print, draw or save.

    `text` is its lines in the cell, and `file_name` identifies the cell in tracebacks.
    """

    def __init__(self, node: ast.stmt, text: str, file_name: str) -> None:
        parts = list(walk_scope(node))
        self.calls = [part for part in parts if isinstance(part, ast.Call)]
        self.modified_names = set(filter(None, map(get_modified_name, parts)))
        for part in parts:
            if isinstance(part, ast.Expr) and not get_modified_name(part):
                part.value = ast.copy_location(ast.Constant(...), part)
        self.node = node
        self.text = text
        self.code = compile(
            ast.Module([node], []), file_name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        )

    def find_names(self, *operations: str) -> set[str]:
        """Return the operands of these `operations`, outside the functions that it defines."""
        # The compiler's own names, such as `__annotate__`, would link unrelated statements.
        return {
            step.argval
            for step in dis.get_instructions(self.code)
            if step.opname in operations and not step.argval.startswith("__")
        }

    @cached_property
    def written_names(self) -> set[str]:
        """The names that it may bind or modify in place."""
        return self.modified_names | self.find_names("STORE_NAME", "STORE_GLOBAL")

    @cached_property
    def read_names(self) -> set[str]:
        """The names that it reads when it runs."""
        return self.find_names(*LOAD_OPERATIONS)

    @cached_property
    def deferred_names(self) -> set[str]:
        """The names that the functions which it defines read when they are called."""
        steps = iter_nested_instructions(self.code)
        return {step.argval for step in steps if step.opname in LOAD_OPERATIONS}

    def is_overwriting(self, name: str) -> bool:
        """Return whether it always binds `name`, so that no earlier value survives it."""
        is_bound = name in self.written_names - self.modified_names
        return is_bound and not isinstance(self.node, COMPOUND_NODES)

    def get_source(self) -> str:
        """Return it as typed, with its comments, unless it shares a line or has been changed."""
        with suppress(SyntaxError):
            if ast.compare(ast.parse(self.text), ast.Module([self.node], [])):
                return self.text
        return ast.unparse(self.node)


def walk_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but without entering a function or a class."""
    yield node
    if not isinstance(node, SCOPE_NODES):
        for child in ast.iter_child_nodes(node):
            yield from walk_scope(child)


def iter_nested_instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Yield the bytecode of the functions and classes that `code` defines, at any depth."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from dis.get_instructions(constant)
            yield from iter_nested_instructions(constant)


def get_modified_name(node: ast.AST) -> str | None:
    """Return the name whose value `node` modifies in place, "*" for a star import, or None."""
    match node:
        case ast.Subscript(target, ctx=ast.Store()) | ast.Attribute(target, ctx=ast.Store()):
            return get_root_name(target)
        case ast.Expr(ast.Call(ast.Attribute(target, name))) if name in MUTATING_METHODS:
            return get_root_name(target)
        case ast.Expr(ast.Call(ast.Attribute(_, name), [target, *_])) if name in MUTATING_FUNCTIONS:
            return get_root_name(target)
        case ast.alias("*"):
            return "*"
    return None


def get_root_name(node: ast.expr) -> str:
    """Return "a" for an expression such as `a.b[c]`."""
    return re.split(r"\W", ast.unparse(node))[0]


def is_call_of(call: ast.Call, function_name: str) -> bool:
    """Return whether `call` is of a function with this name, qualified or not."""
    return function_name in (getattr(call.func, "id", None), getattr(call.func, "attr", None))


def get_arguments(call: ast.Call, *parameters: str) -> dict[str | None, ast.expr]:
    """Return the arguments of `call` by name, given the positional `parameters`."""
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    return dict(zip(parameters, call.args, strict=False)) | keywords
