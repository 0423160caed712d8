"""Reading notebooks, and executing them in parallel in fresh kernels."""

import os
import time
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import nbformat
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from tqdm import tqdm
from traitlets.config import Config

from ..classroom.stored import remove_widget_views

CELL_TIMEOUT = 600  # Seconds.
POLL_INTERVAL = 0.1  # Seconds. On Windows, Ctrl-C cannot interrupt a wait without a timeout.


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook of any format version. Raise ValueError if it is invalid."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Missing cell ids are generated.
            notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
            nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a valid notebook: {str(error):.100}") from None
    return notebook


def describe_cell(path: Path, index: int, cell: NotebookNode) -> str:
    """Name a cell by its notebook, its 1-based position among all cells, and its first line."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"{path}, cell {index + 1} ({first_line:.60})"


def execute_notebooks(
    paths: Sequence[Path], kernel_count: int = 1, environment: Mapping[str, str] = os.environ
) -> list[NotebookNode]:
    """Execute each notebook in its own directory, at most `kernel_count` at a time.

    The first error, or Ctrl-C, kills the running kernels and starts no others.
    """
    notebooks = {path: read_notebook(path) for path in paths}
    clients = {
        path: _create_client(path, notebook)
        for path, notebook in notebooks.items()
        if any(cell.cell_type == "code" for cell in notebook.cells)
    }
    kernel_managers = [client.create_kernel_manager() for client in clients.values()]
    executor = ThreadPoolExecutor(kernel_count)
    pending = {
        executor.submit(_execute_cells, path, client, environment)
        for path, client in clients.items()
    }
    try:
        with tqdm(total=len(pending), unit="notebook", disable=len(pending) < 2) as progress_bar:
            while pending:
                finished, pending = wait(pending, POLL_INTERVAL)
                for future in finished:
                    future.result()
                    progress_bar.update()
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        while not all(future.done() for future in pending):  # A kernel may still be starting.
            for manager in kernel_managers:
                if manager.provisioner:
                    run_sync(manager.provisioner.kill)()
            time.sleep(POLL_INTERVAL)
    return list(notebooks.values())


def _create_client(path: Path, notebook: NotebookNode) -> NotebookClient:
    language = notebook.metadata.get("kernelspec", {}).get("language") or "python"
    if not language.lower().startswith("python"):
        raise ValueError(f"{path} has the kernel language {language}; only Python is executed")
    return NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_TIMEOUT,
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )


def _execute_cells(path: Path, client: NotebookClient, environment: Mapping[str, str]) -> None:
    """Execute `client.nb` in place, and remove the widget state, which needs a live kernel."""
    location = str(path)
    try:
        with (
            # Windows' default event loop cannot poll the kernel's sockets.
            closing(ensure_event_loop(prefer_selector_loop=True)),
            client.setup_kernel(cwd=path.parent, env=dict(environment)),
        ):
            for index, cell in enumerate(client.nb.cells):
                location = describe_cell(path, index, cell)
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except CellExecutionError as error:
        raise ValueError(f"{location} raised {error.ename}: {strip_ansi(error.evalue)}") from None
    except (CellTimeoutError, RuntimeError) as error:  # Or the kernel died, or did not start.
        raise ValueError(f"{location} did not finish: {error}") from None
    remove_widget_views(client.nb)
    client.nb.metadata.pop("widgets", None)
