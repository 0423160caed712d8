"""The entry point of the `segmentation-lab` command."""

import io
import signal
import sys

import click

from .export import export_course
from .refresh import refresh_notebooks
from .report import build_report
from .start import start_course


def main(arguments: list[str] | None = None) -> None:
    """Run the subcommand in `arguments` (by default `sys.argv[1:]`). Exit only on an error."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows code page cannot encode every path.
        sys.stdout.reconfigure(errors="backslashreplace")
    commands = click.Group(
        commands=[start_course, export_course, build_report, refresh_notebooks],
        help="The Segmentation Lab course.",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    try:
        commands.main(arguments, "segmentation-lab", standalone_mode=False)
    except click.UsageError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:  # Ctrl-C.
        sys.exit(128 + signal.SIGINT)
    except (OSError, ValueError) as error:
        sys.exit(f"segmentation-lab: {error}")
