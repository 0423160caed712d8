"""Executing notebooks for `refresh` and `export`: metadata, error messages and Ctrl-C."""

import os
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from segmentation_lab.cli.refresh import refresh_notebook
from segmentation_lab.publishing import execution

HANG_TIMEOUT = 120  # Seconds. Reached only if the test fails.
ENDLESS_CELL = """import os, signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
open(f"{os.getpid()}.pid", "w").close()
time.sleep(3600)"""
OFFLINE_EXPORT = """import signal
from segmentation_lab.cli import main as command
from segmentation_lab.publishing import site
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits SIG_IGN.
site.build_mathjax_bundle = str
site.fetch_package = lambda name: {}
site.MAX_KERNELS = 2
command.main(["export", "site", "--course", "."])"""


def write_notebook(path, source, **metadata):
    cells = [new_markdown_cell("# Title"), new_code_cell(source)]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return path


def test_refresh_keeps_the_kernelspec_and_other_metadata(tmp_path):
    kernelspec = {"name": "vision", "display_name": "Vision course", "language": "python"}
    path = write_notebook(tmp_path / "a.ipynb", "6 * 7", kernelspec=kernelspec, title="Mine")
    assert refresh_notebook(path)
    notebook = nbformat.read(path, 4)
    assert (notebook.metadata.kernelspec, notebook.metadata.title) == (kernelspec, "Mine")
    assert notebook.cells[1].execution_count == 1
    assert notebook.cells[1].outputs[0].data["text/plain"] == "42"


def test_an_explorer_is_stored_as_its_static_figure(tmp_path):
    source = "from segmentation_lab.classroom import explore\nexplore.springs()"
    path = write_notebook(tmp_path / "a.ipynb", source, widgets={"stale": {}})
    [notebook] = execution.execute_notebooks([path])
    [output] = notebook.cells[1].outputs
    assert "image/png" in output.data
    assert "application/vnd.jupyter.widget-view+json" not in output.data
    assert "widgets" not in notebook.metadata


def test_refresh_does_not_run_another_language_as_python(tmp_path):
    kernelspec = {"name": "ir", "display_name": "R", "language": "R"}
    path = write_notebook(tmp_path / "a.ipynb", "2 ^ 3", kernelspec=kernelspec)
    with pytest.raises(ValueError, match="a.ipynb has the kernel language R"):
        refresh_notebook(path)


@pytest.mark.parametrize(
    ("source", "expected"),
    [("1 / 0", "raised ZeroDivisionError"), ("import os; os._exit(1)", "did not finish")],
)
def test_an_error_names_its_cell_and_stops_the_other_kernels(tmp_path, source, expected):
    paths = [write_notebook(tmp_path / "endless.ipynb", ENDLESS_CELL)]
    paths.append(write_notebook(tmp_path / "failing.ipynb", source))
    with pytest.raises(ValueError) as raised:
        execution.execute_notebooks(paths, kernel_count=2)
    assert f"failing.ipynb, cell 2 ({source}) {expected}" in str(raised.value)


def test_a_timeout_names_its_cell(tmp_path, monkeypatch):
    monkeypatch.setattr(execution, "CELL_TIMEOUT", 5)
    with pytest.raises(
        ValueError, match=r"a.ipynb, cell 2 \(while True: pass\) did not finish: .* timed out"
    ):
        refresh_notebook(write_notebook(tmp_path / "a.ipynb", "while True: pass"))


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent to one process")
def test_sigint_stops_an_export_and_its_kernels(tmp_path, capfd):
    for index in range(4):
        write_notebook(tmp_path / f"{index}.ipynb", ENDLESS_CELL)
    with subprocess.Popen([sys.executable, "-c", OFFLINE_EXPORT], cwd=tmp_path) as process:
        try:
            deadline = time.monotonic() + HANG_TIMEOUT
            while not any(tmp_path.glob("*.pid")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            assert process.wait(HANG_TIMEOUT) == 128 + signal.SIGINT
        finally:
            process.kill()
    assert "Traceback" not in capfd.readouterr().err
    kernel_pids = [int(path.stem) for path in tmp_path.glob("*.pid")]
    assert 1 <= len(kernel_pids) <= 2 and not (tmp_path / "site").exists()
    for pid in kernel_pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_an_error_cancels_the_queued_notebooks(tmp_path, monkeypatch):
    started = []

    def raise_error(path, *_):
        started.append(path)
        time.sleep(3 * execution.POLL_INTERVAL)
        raise ValueError(path.name)

    monkeypatch.setattr(execution, "_execute_cells", raise_error)
    paths = [write_notebook(tmp_path / f"{index}.ipynb", "1") for index in range(20)]
    with pytest.raises(ValueError, match=r"\d.ipynb"):
        execution.execute_notebooks(paths)
    assert 1 <= len(started) < len(paths)
