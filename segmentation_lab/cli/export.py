"""The `export` subcommand."""

from pathlib import Path

import click

from ..paths import NOTEBOOK_DIRECTORY


@click.command("export")
@click.argument("directory", type=Path)
@click.option("--course", type=Path, default=NOTEBOOK_DIRECTORY, help="Your own notebooks.")
def export_course(directory: Path, course: Path) -> None:
    """Build a static site that needs no Python or network.

    DIRECTORY must be new, empty, or an earlier export.
    """
    from ..publishing.site import export_site

    export_site(course.expanduser().resolve(), directory.expanduser().resolve())
