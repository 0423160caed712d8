"""Parsing a saved notebook into top-level Python statements."""

import ast
import json
import linecache
import re
import textwrap
import warnings
from contextlib import suppress
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from .statements import Statement

# The magics that run their code in the notebook's namespace. Group 1 precedes a line magic.
TRANSPARENT_MAGIC = re.compile(r"^%%(?:time|capture|prun)\b.*|(^ *|= *)%(?:time|prun) +", re.M)


def list_cell_sources(path: Path) -> list[str]:
    """Return the source of each code cell. Raise ValueError, naming `path`, if it is damaged."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}") from None
    except ValueError, KeyError, TypeError:
        raise ValueError(f"{path} is damaged, or is not a notebook") from None


def parse_cell(source: str, file_name: str) -> list[Statement]:
    """Return the statements of a cell, or none if it has a syntax error.

    An import statement becomes one for each name, so that an answer needs only its own imports.
    """
    statements = []
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        source = TRANSPARENT_MAGIC.sub(r"\1", textwrap.dedent(source))
        lines = TransformerManager().transform_cell(source).splitlines(keepends=True)
        linecache.cache[file_name] = len(source), None, lines, file_name  # For tracebacks.
        start: int | None = 0
        for node in ast.parse("".join(lines)).body:
            text = "".join(lines[start : node.end_lineno]).strip()
            start = node.end_lineno
            if isinstance(node, ast.Import | ast.ImportFrom):
                imports = [node.__replace__(names=[alias]) for alias in node.names]
                statements += [Statement(part, text, file_name) for part in imports]
            else:
                statements.append(Statement(node, text, file_name))
    return statements
