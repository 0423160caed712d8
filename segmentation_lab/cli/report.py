"""The `report` subcommand."""

from pathlib import Path

import click


@click.command("report")
@click.argument("file", type=Path)
def build_report(file: Path) -> None:
    """Build the report, a short paper, as a PDF.

    FILE must be new, or an unedited report.
    """
    from ..publishing.report import write_report

    write_report(file.expanduser())
