"""A class on one JupyterHub, set up as docs/serving.md says: its memory, and its slider latency.

It needs jupyterhub, and configurable-http-proxy on the PATH. Everything stays on loopback.
"""

import argparse
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import expect

from .jupyter import OFFLINE_OPTIONS, SLIDE_VIEWPORT, launch_chromium, locate_slider
from .sliders import START_TIMER
from .timing import print_row

SERVING_DOC = Path(__file__).parent.parent / "docs/serving.md"
LESSON = "segmentation-course/05_fiedler_vector.ipynb"
CONTROLS = {"threshold t": "explore.sweep", "colour scale": "explore.fiedler"}
# What the guide leaves to the hub's owner.
SITE_CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args += {options!r}
"""


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def run_jupyterhub(directory, password):
    ports = [find_free_port() for _ in range(3)]
    options = [*OFFLINE_OPTIONS, "--allow-root", "--LabApp.expose_app_in_browser=True"]
    settings = SERVING_DOC.read_text(encoding="utf-8").split("```python")[1].split("```")[0]
    homes = f"{directory}/{{username}}"
    settings += SITE_CONFIG.format(ports=ports, password=password, homes=homes, options=options)
    Path(directory, "jupyterhub_config.py").write_text(settings)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with open(Path(directory, "log"), "w") as log:
        hub = subprocess.Popen(
            "jupyterhub", cwd=directory, env=os.environ | {"PATH": path}, stderr=log, stdout=log
        )
    try:
        while "JupyterHub is now running" not in (log_text := Path(directory, "log").read_text()):
            if hub.poll() is not None:
                raise RuntimeError(log_text)
            time.sleep(0.2)
        yield psutil.Process(hub.pid), f"http://127.0.0.1:{ports[0]}"
    finally:
        hub.terminate()
        hub.wait(60)


def log_in(browser, url, name, password):
    page = browser.new_context(viewport=SLIDE_VIEWPORT).new_page()
    page.set_default_timeout(300_000)
    page.goto(f"{url}/hub/login?next=/hub/user-redirect/lab/tree/{LESSON}")
    page.fill("#username_input", name)
    page.fill("#password_input", password)
    page.press("#password_input", "Enter", no_wait_after=True)
    return page


def wait_for_kernel(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status == 'idle'", polling=500)


def run_lesson(pages):
    for page in pages:
        page.evaluate(
            "() => { window.ran = jupyterapp.commands.execute('notebook:run-all-cells') }"
        )
    for page in pages:
        page.evaluate("ran.then(() => 0)")
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=300_000)
        assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()


def measure_slider_latencies(pages, label, code, keys):
    """Every student presses each key as nearly at once as one driver can manage."""
    outputs = [
        page.locator(".jp-CodeCell", has_text=code).locator(".sl-explorer") for page in pages
    ]
    for output in outputs:
        output.scroll_into_view_if_needed()
        locate_slider(output, label).focus()
    latencies = []
    for key in keys:
        time.sleep(1)
        for output in outputs:
            output.evaluate(START_TIMER, 20_000)
        for page in pages:
            page.keyboard.press(key)
        latencies += [page.evaluate("latency") for page in pages]
    assert None not in latencies, "a slider did not respond"
    return latencies


def list_student_processes(hub):
    servers = [child for child in hub.children() if "singleuser" in " ".join(child.cmdline())]
    return servers, [kernel for server in servers for kernel in server.children()]


def format_mean_megabytes(processes):
    """Use the proportional set size, so that shared libraries are counted once in a total."""
    return f"{np.mean([process.memory_full_info().pss for process in processes]) / 1e6:.0f}"


def get_cpu_seconds(hub):
    total = 0
    for process in [hub, *hub.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def measure_class(browser, hub, url, password, student_count):
    start_time = time.monotonic()
    pages = [log_in(browser, url, f"student{n}", password) for n in range(student_count)]
    for page in pages:
        wait_for_kernel(page)
    print_row("All logged in, with a lesson open", f"{time.monotonic() - start_time:.0f} s")
    start_time, start_cpu_seconds = time.monotonic(), get_cpu_seconds(hub)
    run_lesson(pages)
    cpu_per_student = (get_cpu_seconds(hub) - start_cpu_seconds) / student_count
    print_row(
        "All have run lesson 05",
        f"{time.monotonic() - start_time:.0f} s; {cpu_per_student:.0f} s of a core each",
    )
    for label, code in CONTROLS.items():
        start_cpu_seconds = get_cpu_seconds(hub)
        latencies = measure_slider_latencies(pages, label, code, ["ArrowLeft"] * 5)
        cpu_per_student = 1000 * (get_cpu_seconds(hub) - start_cpu_seconds) / len(latencies)
        summary = f"median {np.median(latencies):.0f} ms, worst {max(latencies):.0f}"
        print_row(f"Slider: {label}", f"{summary}; {cpu_per_student:.0f} ms of a core each")
    servers, kernels = list_student_processes(hub)
    print_row("A student's server", f"{format_mean_megabytes(servers)} MB")
    print_row("The kernel of lesson 05", f"{format_mean_megabytes(kernels)} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=10)
    student_count, password = parser.parse_args().students, secrets.token_hex()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory,
        run_jupyterhub(directory, password) as (hub, url),
        launch_chromium() as browser,
    ):
        print_row(f"{student_count} students", "Result", header=True)
        measure_class(browser, hub, url, password, student_count)
