"""The `refresh` subcommand."""

from pathlib import Path

import click

from ..paths import write_file_atomically
from ..publishing.course_files import list_notebooks


@click.command("refresh")
@click.argument("paths", type=Path, nargs=-1, required=True)
def refresh_notebooks(paths: tuple[Path, ...]) -> None:
    """Execute notebooks, and store their outputs in place.

    PATHS are notebooks, or directories of notebooks.
    """
    for path in [notebook for argument in paths for notebook in list_notebooks(argument)]:
        click.echo(f"{path}: {'changed' if refresh_notebook(path) else 'unchanged'}")


def refresh_notebook(path: Path) -> bool:
    """Execute a notebook, store its outputs, and return whether the file changed."""
    import nbformat

    from ..publishing.execution import execute_notebooks

    original = path.read_bytes()
    [notebook] = execute_notebooks([path])
    if path.read_bytes() != original:
        raise ValueError(f"{path} was edited during execution and is not replaced; refresh again")
    refreshed = f"{nbformat.writes(notebook)}\n".encode()
    if refreshed != original:
        write_file_atomically(path, refreshed)
    return refreshed != original
