"""The time from a key press to the new image, for every control, in real JupyterLab."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from segmentation_lab.classroom import explore

from .jupyter import launch_chromium, open_notebook, run_cell, run_jupyterlab, write_notebook
from .timing import print_row

ROOT = str(Path(__file__).parent.parent)
CELLS = [f"explore.{name}()" for name in explore.__all__]
BASELINES = {"kmeans_picture": "show_kmeans_explorer", "fiedler": "show_fiedler_explorer"}
for name, baseline in BASELINES.items():
    CELLS.insert(CELLS.index(f"explore.{name}()") + 1, f"baseline_explorers.{baseline}()")
SAMPLE_COUNT = 12
SETUP = f"""import sys; sys.path.append({ROOT!r})
from benchmarks import baseline_explorers
from segmentation_lab.classroom import explore"""

# Resolves to the milliseconds from the next key press until a new image has been painted.
START_TIMER = """(output, timeout) => {
  const getImages = () => [...output.querySelectorAll("img")];
  const oldSources = getImages().map((image) => image.src);
  const waitForLoad = (image) => image.complete || new Promise((done) => (image.onload = done));
  window.latency = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const observer = new MutationObserver(async () => {
        if (getImages().every((image, i) => image.src === oldSources[i])) return;
        observer.disconnect();
        await Promise.all(getImages().map(waitForLoad));
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(output, { attributes: true, childList: true, subtree: true });
    }, { once: true, capture: true });
    setTimeout(() => resolve(null), timeout); // Two settings can give the very same image.
  });
}"""


def time_control(page, output, control):
    """Step through up to eight positions that have not been shown, then return untimed."""
    if control.locator("select").count():
        target, keys = control.locator("select"), ("ArrowDown", "ArrowUp")
        index, last_index = target.evaluate("s => [s.selectedIndex, s.length - 1]")
    else:
        target, keys = control.locator(".noUi-handle"), ("ArrowRight", "ArrowLeft")
        index, last_index = (
            int(float(target.get_attribute(f"aria-value{x}"))) for x in ("now", "max")
        )
    keys, steps = (keys, last_index - index) if last_index - index >= index else (keys[::-1], index)
    times = []
    target.focus()
    for _ in range(min(steps, 8)):
        output.evaluate(START_TIMER, 1000 + 3 * max(filter(None, times), default=10_000))
        page.keyboard.press(keys[0])
        time.sleep(0.25)  # Asking for the result at once would take a core from the kernel.
        times.append(page.evaluate("latency"))
    for _ in times:
        target.press(keys[1])
    page.wait_for_timeout(1000)
    return list(filter(None, times))


def time_explorer(page, cell_index, times):
    """Run the cell, which empties its caches, and time each control that needs more samples."""
    if times and min(map(len, times.values())) >= SAMPLE_COUNT:
        return
    run_cell(page, cell_index)
    output = page.locator(".jp-CodeCell").nth(cell_index).locator(".jp-Cell-outputArea")
    output.scroll_into_view_if_needed()
    output.locator("img").first.wait_for()
    page.wait_for_timeout(1000)
    for control in output.locator(".widget-slider, .widget-dropdown").all():
        samples = times.setdefault(control.locator(".widget-label").inner_text(), [])
        if len(samples) < SAMPLE_COUNT:
            samples += time_control(page, output, control)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="time the explorers whose name contains this")
    name_filter = parser.parse_args().only
    cells = [code for code in CELLS if name_filter in code]
    with (
        tempfile.TemporaryDirectory() as directory,
        run_jupyterlab(directory) as server,
        launch_chromium() as browser,
    ):
        write_notebook(Path(directory, "sliders.ipynb"), SETUP, *cells)
        page = open_notebook(browser, server, "sliders.ipynb")
        run_cell(page, 0)
        times = {code: {} for code in cells}
        for _ in range(SAMPLE_COUNT):  # Interleaved, so that machine load affects all equally.
            for cell_index, code in enumerate(cells, start=1):
                time_explorer(page, cell_index, times[code])
    print_row("Explorer", "Median milliseconds for each control", header=True)
    for code, controls in times.items():
        print_row(
            f"`{code}`", ", ".join(f"{name} {np.median(t):.0f}" for name, t in controls.items())
        )
