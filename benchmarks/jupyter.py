"""A real JupyterLab on loopback, driven through Chromium. The browser tests use it too."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import nbformat
from playwright.sync_api import expect, sync_playwright

from segmentation_lab.publishing.printing import find_chromium

SLIDE_VIEWPORT = {"width": 1280, "height": 720}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
KERNEL_IS_IDLE = f"{KERNEL}?.status == 'idle'"
OFFLINE_OPTIONS = ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
OFFLINE_OPTIONS += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]


@contextmanager
def launch_chromium():
    if not (path := find_chromium()):
        raise RuntimeError("Chromium is needed, on the PATH or named by CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def run_jupyterlab(directory):
    """Run `segmentation-lab start` on `directory`, and yield the server's URL and token."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = Path(home, "settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        Path(home, "config/labconfig").mkdir(parents=True)
        Path(home, "config/labconfig/page_config.json").write_text('{"buildCheck": false}')
        paths = {"JUPYTER_RUNTIME_DIR": "run", "JUPYTERLAB_SETTINGS_DIR": "settings"}
        paths |= {"JUPYTERLAB_WORKSPACES_DIR": "workspaces", "JUPYTER_CONFIG_DIR": "config"}
        environment = os.environ | {name: f"{home}/{path}" for name, path in paths.items()}
        command = [
            Path(sys.executable).with_name("segmentation-lab"),
            "start",
            directory,
            *OFFLINE_OPTIONS,
        ]
        command += ["--no-browser", "--allow-root", "--LabApp.expose_app_in_browser=True"]
        server = subprocess.Popen([*command, "--port=0", "--log-level=ERROR"], env=environment)
        try:
            yield wait_for_server(server, Path(home, "run"))
        finally:
            server.terminate()
            server.wait(30)


def wait_for_server(server, runtime_directory, timeout=120):
    """Jupyter writes its address before it opens the port, so wait for both."""
    deadline = time.monotonic() + timeout
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, json.JSONDecodeError, ConnectionRefusedError):
            server_info = json.loads(
                (runtime_directory / f"jpserver-{server.pid}.json").read_text()
            )
            socket.create_connection(("127.0.0.1", server_info["port"])).close()
            return server_info
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start")


def execute_command(page, name, **arguments):
    page.evaluate("([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, arguments])


def get_notebook_url(server, name):
    return f"{server['url']}lab/tree/{quote(name)}?reset&token={server['token']}"


def open_notebook(browser, server, name, **options):
    page = browser.new_page(viewport=SLIDE_VIEWPORT, **options)
    page.goto(get_notebook_url(server, name))
    page.wait_for_function(KERNEL_IS_IDLE)
    return page


def write_notebook(path, *cells):
    """Each of `cells` is a cell, or the source of a code cell."""
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python"}
    nbformat.write(notebook, path)


def run_cell(page, index):
    page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", index)
    run_all(page, "notebook:run-cell")


def run_all(page, command_name="notebook:run-all-cells"):
    execute_command(page, command_name)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=120_000)


def locate_slider(explorer, label):
    return explorer.locator(".widget-slider", has_text=label).locator(".noUi-handle")
