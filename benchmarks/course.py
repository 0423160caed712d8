"""Time and peak memory of each notebook, of JupyterLab, and of the two commands. Needs Linux."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from segmentation_lab.publishing.course_files import list_notebooks
from segmentation_lab.publishing.execution import execute_notebooks

from .jupyter import launch_chromium, open_notebook, run_jupyterlab
from .scaling import read_memory_megabytes
from .timing import print_row, time_call

PRINT_PEAK_MEMORY = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def get_child_cpu_seconds():
    """Return the user and system time of finished children. Other load affects it little."""
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    print_row("What", "Seconds", "Peak MB", header=True)
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory, command = (
            Path(temporary_directory, "course"),
            Path(sys.executable).with_name("segmentation-lab"),
        )
        run_options = {"check": True, "capture_output": True}
        _, seconds = time_call(
            subprocess.run, [command, "start", directory, "--no-launch"], **run_options
        )
        print_row("`start --no-launch`", f"{seconds:.1f}", "")
        with run_jupyterlab(directory) as server, launch_chromium() as browser:
            open_notebook(browser, server, "00_start_here.ipynb")
            print_row(
                "The JupyterLab server", "", f"{read_memory_megabytes('VmHWM', server['pid']):.0f}"
            )
        for path in list_notebooks(directory):
            notebook = nbformat.read(path, 4)
            notebook.cells.append(nbformat.v4.new_code_cell(PRINT_PEAK_MEMORY))
            nbformat.write(notebook, path)
            [notebook], seconds = time_call(execute_notebooks, [path])
            print_row(path.stem, f"{seconds:.0f}", int(notebook.cells[-1].outputs[0].text) // 1000)
        cpu_start = get_child_cpu_seconds()
        _, seconds = time_call(
            subprocess.run, [command, "export", Path(temporary_directory, "site")], **run_options
        )
        print_row("`export`", f"{seconds:.0f}", "")
        print_row(
            "`export`, CPU time with its kernels", f"{get_child_cpu_seconds() - cpu_start:.0f}", ""
        )
