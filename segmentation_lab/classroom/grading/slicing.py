"""The backward slice of a notebook: the statements that a name's value depends on."""

import builtins
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .statements import Statement


class Program(NamedTuple):
    """The `statements` of the file at `path` that compute the variable `name`."""

    path: Path
    statements: list[Statement]
    name: str


def slice_backward(statements: Sequence[Statement], name: str, position: int) -> list[Statement]:
    """Return, in order, the statements that give `name` its value at index `position`."""
    selected = set()
    # Each use is a name, the index where it is read, and the index where it may be called.
    uses = [(name, position, position)]
    for used_name, read_at, called_at in uses:  # The list grows until no use is new.
        for index in iter_writers(statements, used_name, read_at):
            selected.add(index)
            statement = statements[index]
            # A function that is read now may be called later, as in `partial(function)`.
            new_uses = {
                (dependency, index, call_index)
                for dependency in statement.read_names
                for call_index in (index, called_at)
            }
            new_uses |= {
                (dependency, max(called_at, index + 1), called_at)
                for dependency in statement.deferred_names
            }
            uses += new_uses.difference(uses)
    return [statements[index] for index in sorted(selected)]


def iter_writers(statements: Sequence[Statement], name: str, position: int) -> Iterator[int]:
    """Yield the index of each statement that contributes to `name` at `position`."""
    writers = [
        index
        for index, statement in enumerate(statements)
        if "*" in statement.modified_names
        # The first test avoids disassembling most statements.
        or (name in statement.code.co_names and name in statement.written_names)
    ]
    earlier = [index for index in writers if index < position]
    if not earlier and not hasattr(builtins, name):
        yield from writers[:1]  # Cells may have been run out of order.
    for index in reversed(earlier):
        yield index
        if statements[index].is_overwriting(name):
            break
