"""The `start` subcommand."""

import os
from pathlib import Path
from urllib.parse import quote

import click

from ..publishing.distribution import distribute_course

SNAP_BROWSERS = [Path("/snap/bin", name) for name in ("firefox", "chromium", "brave", "opera")]


@click.command("start", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIRECTORY]")
@click.option("--course", type=Path, help="A lecturer's own course. It is remembered.")
@click.option("--restore", is_flag=True, help="Copy deleted files again.")
@click.option("--no-launch", is_flag=True, help="Only copy.")
def start_course(
    arguments: tuple[str, ...], course: Path | None, restore: bool, no_launch: bool
) -> None:
    """Copy or update the course, and open it in JupyterLab.

    DIRECTORY is segmentation-course by default. Edited files in it are never replaced. Other
    options, such as --port 8890, are passed to JupyterLab.
    """
    directory_name = next(iter(find_positional_arguments(list(arguments))), "segmentation-course")
    directory = Path(directory_name).expanduser().resolve()
    file_names = distribute_course(course, directory, restore)
    if not no_launch:
        options = [argument for argument in arguments if argument != directory_name]
        launch_jupyterlab(directory, file_names, options)


def find_positional_arguments(arguments: list[str]) -> list[str]:
    """Return the arguments that are neither a JupyterLab option nor an option's value."""
    if not any(argument.startswith("-") for argument in arguments):
        return arguments  # Avoids the slow import.
    from jupyterlab.labapp import LabApp
    from traitlets.config import KVArgParseConfigLoader

    parser = KVArgParseConfigLoader(arguments, LabApp.aliases, LabApp.flags)
    parser.load_config()
    return parser.extra_args


def launch_jupyterlab(directory: Path, file_names: list[str], options: list[str]) -> None:
    """Serve `directory` on loopback, and open the first top-level notebook in `file_names`."""
    from jupyterlab.labapp import LabApp

    notebooks = [name for name in file_names if name.endswith(".ipynb")]
    first_notebook = min(notebooks, key=lambda name: (name.count("/"), name), default="")
    defaults = [
        f"--ServerApp.root_dir={directory}",
        "--ServerApp.ip=127.0.0.1",
        "--KernelManager.transport_encryption=auto",
        f"--LabApp.default_url=/lab/tree/{quote(first_notebook)}",
        "--FileContentsManager.pre_save_hook=segmentation_lab.classroom.stored.before_saving",
    ]
    # A sandboxed browser cannot read Jupyter's redirect file, and other users could read a token
    # on the browser's command line.
    if "WSL_DISTRO_NAME" in os.environ or any(path.exists() for path in SNAP_BROWSERS):
        defaults += ["--LabApp.open_browser=False", "--ServerApp.open_browser=False"]
        print("To open the course, paste the address with the token, below, into your browser.")
    LabApp.launch_instance(defaults + options)
