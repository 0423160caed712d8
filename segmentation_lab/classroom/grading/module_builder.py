"""Merging programs from several notebooks into one module, renaming the names that collide."""

import ast
import dis
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import asttokens

from . import standalone
from .notebook import parse_cell
from .registry import EXERCISES
from .saved import load_submission
from .slicing import Program, slice_backward
from .statements import Statement, get_arguments, is_call_of, iter_nested_instructions


class ExportError(ValueError):
    """An answer cannot run without the course."""


class ModuleBuilder:
    """The source of a module, in which a definition that several programs share occurs once."""

    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.blocks: list[str] = []
        self.names: dict[tuple[str, ...], str] = {}  # By `get_definition_key`.

    def get_source(self) -> str:
        """Return the imports and then the other statements."""
        return "\n\n\n".join(["\n".join(sorted(self.imports)), *self.blocks]).strip()

    def add_program(self, program: Program, prefix: str = "") -> str:
        """Add `program`, and return its variable's name in the module.

        `prefix` is prepended to the name of each function that it defines.
        """
        package_names = {
            name: statement.node.names[0].name  # type: ignore[attr-defined]
            for statement in filter(is_package_import, program.statements)
            for name in statement.written_names
        }
        statements = list(itertools.filterfalse(is_package_import, program.statements))
        new_names: dict[str, str] = {}
        added_names = set()
        for statement in statements:
            for name in sorted(statement.written_names - new_names.keys() - {"*"}):
                key = get_definition_key(statements, name)
                if key not in self.names:
                    preferred = (
                        prefix + name if isinstance(statement.node, ast.FunctionDef) else name
                    )
                    self.names[key] = self.choose_name(preferred, statements)
                    added_names.add(name)
                new_names[name] = self.names[key]
        for statement in statements:
            if isinstance(statement.node, ast.Import | ast.ImportFrom):
                self.imports.add(rename_import(statement.node, new_names))
            elif statement.written_names & added_names:
                source = self.rewrite_statement(statement, new_names, package_names, program.path)
                self.blocks.append(source)
        return new_names.get(program.name, program.name)

    def choose_name(self, name: str, statements: list[Statement]) -> str:
        """Return `name` if it is unused, or else with a number that `statements` do not use."""
        identifiers = re.findall(r"\w+", " ".join(statement.text for statement in statements))
        used_names = {*self.names.values(), *(set(identifiers) - {name})}
        candidates = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
        return next(candidate for candidate in candidates if candidate not in used_names)

    def rewrite_statement(
        self,
        statement: Statement,
        new_names: dict[str, str],
        package_names: dict[str, str],
        path: Path,
    ) -> str:
        """Return the source with `new_names`, and without references to the package.

        `package_names` maps each name that the notebook at `path` imports from the package to its
        original name.
        """
        source = statement.get_source()
        global_positions = find_global_positions(source)

        def iter_replacements(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
            is_global = (
                isinstance(node, ast.expr) and (node.lineno, node.col_offset) in global_positions
            )
            match node:
                case ast.Call() if is_call_of(node, "yours"):
                    yield node, self.add_dependency(node, path)
                case ast.Attribute(ast.Name(name), function) if is_global and name in package_names:
                    yield node, self.add_standalone(function)
                case ast.Name(name) if is_global and name in package_names:
                    yield node, self.add_standalone(package_names[name])
                case ast.Name(name) if is_global:
                    yield node, new_names.get(name, name)
                case _:
                    for child in ast.iter_child_nodes(node):
                        yield from iter_replacements(child)

        text = asttokens.ASTText(source)
        edits = [
            (*text.get_text_range(node, padded=False), new)
            for node, new in iter_replacements(text.tree)
        ]
        source = asttokens.util.replace(source, edits)
        for name in statement.written_names & new_names.keys():
            source = re.sub(rf"\b(def|class) {name}\b", rf"\1 {new_names[name]}", source, count=1)
        return source

    def add_dependency(self, call: ast.Call, path: Path) -> str:
        """Add the answer that a `call` of `yours` in the notebook at `path` returns."""
        arguments = {"notebook": ast.Constant(None), **get_arguments(call, "name", "notebook")}
        match arguments.get("name"), arguments["notebook"]:
            case ast.Constant(str(name)), ast.Constant(str() | None as notebook) if (
                name in EXERCISES
            ):
                submission = load_submission(EXERCISES[name], path.parent / (notebook or path.name))
                if submission.program:
                    return self.add_program(submission.program)
                raise ExportError(f"it uses the worked solution of {name!r}")
        raise ExportError(f"the arguments of {ast.unparse(call)} are not literal names")

    def add_standalone(self, name: str) -> str:
        """Add the standalone version of the package's function `name`."""
        if name not in standalone.__all__:
            raise ExportError(f"it uses the package's {name}")
        path = Path(standalone.__file__)
        statements = parse_cell(path.read_text(encoding="utf-8"), "<standalone>")
        program = Program(path, slice_backward(statements, name, len(statements)), name)
        return self.add_program(program, prefix="sl_")


def is_package_import(statement: Statement) -> bool:
    """Return whether `statement` imports this package, or a name from it."""
    return bool(re.match(r"(import|from) segmentation_lab\b", ast.unparse(statement.node)))


def get_definition_key(statements: list[Statement], name: str) -> tuple[str, ...]:
    """Return a key that is equal for two programs if they compute `name` in the same way."""
    sources = [ast.unparse(part.node) for part in slice_backward(statements, name, len(statements))]
    # `import scipy.linalg` and `import scipy.sparse` bind the same object.
    return name, *(re.sub(r"^(import \w+)[\w.]*$", r"\1", source) for source in sources)


def rename_import(node: ast.Import | ast.ImportFrom, new_names: dict[str, str]) -> str:
    """Return the source of an import of one name, with an alias if the name has changed."""
    [alias] = node.names
    name = new_names.get(alias.asname or alias.name, alias.name)
    asname = None if name == alias.name else name
    return ast.unparse(node.__replace__(names=[ast.alias(alias.name, asname)]))


def find_global_positions(source: str) -> set[tuple[int | None, int | None]]:
    """Return the line and column of each occurrence of a global name, as the compiler sees it."""
    code = compile(source, "<statement>", "exec")
    return {
        (step.positions.lineno, step.positions.col_offset)
        for step in [*dis.get_instructions(code), *iter_nested_instructions(code)]
        if step.positions and step.opname.endswith(("_NAME", "_GLOBAL"))
    }
