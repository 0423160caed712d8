"""A student's session in JupyterLab. Run with `pytest tests/browser`."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.jupyter import (
    execute_command,
    locate_slider,
    open_notebook,
    run_all,
    run_cell,
    write_notebook,
)
from segmentation_lab.cli.refresh import refresh_notebook

NOT_RUNNING_MESSAGE = "The kernel is not running"


def wait_for_explorer(page):
    explorer = page.locator(".sl-explorer").first
    explorer.scroll_into_view_if_needed()
    expect(explorer.locator("img")).to_have_count(3)
    return explorer


def request_kernel_restart(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")


def upload_file(page, explorer, path):
    with page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)


def set_cell_source(page, index, source):
    cell = "jupyterapp.shell.currentWidget.model.cells.get(n)"
    page.evaluate(f"([n, text]) => {cell}.sharedModel.setSource(text)", [index, source])


def save_with_widget_state(page, path):
    """Return the saved notebook, as if Save Widget State Automatically were on."""
    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    execute_command(page, toggle)
    try:
        page.wait_for_function("name => jupyterapp.commands.isToggled(name)", arg=toggle)
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    finally:
        execute_command(page, toggle)
    return nbformat.read(path, 4)


def test_server_keeps_its_token_and_stays_on_loopback(server, course):
    assert server["root_dir"] == str(course)
    assert server["hostname"] == "127.0.0.1"
    with pytest.raises(HTTPError, match="403") as error_info:
        build_opener(ProxyHandler({})).open(f"{server['url']}api/contents")
    error_info.value.close()


def test_static_figure_slider_click_and_shortcuts(browser, server, course):
    code = "from segmentation_lab.classroom import explore\nexplore.weights()"
    write_notebook(course / "static.ipynb", code, "answer = None")
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        pool.submit(refresh_notebook, course / "static.ipynb").result()
    page = open_notebook(browser, server, "static.ipynb")
    output = page.locator(".jp-CodeCell", has_text="explore.weights").locator(".jp-OutputArea")
    expect(output.locator("img")).to_have_count(1)

    run_all(page)
    explorer = wait_for_explorer(page)
    expect(explorer).to_contain_text("These 68 are not zero")
    before = explorer.locator("img").last.get_attribute("src")
    locate_slider(explorer, "radius").press("ArrowLeft")
    expect(explorer).to_contain_text("These 44 are not zero")
    assert explorer.locator("img").last.get_attribute("src") != before

    image = explorer.locator("img").first
    box = image.bounding_box()
    image.click(position={"x": box["width"] * 100.5 / 128, "y": box["height"] * 60.5 / 85})
    expect(explorer).to_contain_text(f"Row i = {60 * 128 + 100:,} ")
    assert explorer.bounding_box()["height"] < 560

    # From a slider, the keys that save and run reach JupyterLab, and those that edit do not.
    set_cell_source(page, 1, "answer = 42")
    locate_slider(explorer, "radius").click()
    for key in ("ArrowRight", "m", "d", "d", "ControlOrMeta+s"):
        page.keyboard.press(key)
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    stored_cells = json.loads((course / "static.ipynb").read_text(encoding="utf-8"))["cells"]
    assert [cell["cell_type"] for cell in stored_cells] == ["code", "code"]
    assert stored_cells[1]["source"] == ["answer = 42"]
    assert "vnd.jupyter.widget-view" not in json.dumps(stored_cells)
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")
    page.close()


def test_playback_and_kernel_restart(browser, server, course):
    code = "from segmentation_lab.classroom import explore\nexplore.kmeans_steps()"
    write_notebook(course / "play.ipynb", code)
    page = open_notebook(browser, server, "play.ipynb")
    run_all(page)
    explorer = wait_for_explorer(page)
    explorer.get_by_role("button", name="Play").click()
    expect(explorer).to_contain_text(re.compile(r"Half-step ([3-9]|\d\d) of"))

    request_kernel_restart(page)
    expect(explorer.get_by_role("status")).to_contain_text(NOT_RUNNING_MESSAGE)
    run_all(page)
    explorer = wait_for_explorer(page)
    expect(explorer).to_contain_text("Half-step 1 of")
    locate_slider(explorer, "half-step").press("ArrowRight")
    expect(explorer).to_contain_text("Half-step 2 of")

    locate_slider(explorer, "seed").press("ArrowLeft")  # It is at its end, so nothing is redrawn.
    page.wait_for_timeout(4000)
    expect(explorer.get_by_role("status")).to_be_empty()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(explorer.get_by_role("status")).to_contain_text(NOT_RUNNING_MESSAGE)
    expect(explorer.locator(".sl-controls")).to_have_attribute("inert", "")
    page.close()


def test_playback_waits_for_a_slow_view(browser, server, course):
    source = """import time
from segmentation_lab.classroom import Explorer, Player, draw
history = []
def view(n):
    history.append(n)
    time.sleep(1.3 if n == 1 else 0)
    return [draw.picture([[0, 1]], f"Called with {history}")]
Explorer(view, n=Player("n", range(4)))"""
    write_notebook(course / "slow.ipynb", source)
    page = open_notebook(browser, server, "slow.ipynb")
    run_all(page)
    explorer = page.locator(".sl-explorer")
    explorer.get_by_role("button", name="Play").click()
    expect(explorer).to_contain_text("Called with [0, 1, 2, 3]")
    page.close()


def test_upload_and_save(browser, server, course, tmp_path):
    code = "from segmentation_lab.classroom import explore\nexplore.compare()"
    write_notebook(course / "upload.ipynb", code)
    page = open_notebook(browser, server, "upload.ipynb")
    run_all(page)
    explorer = wait_for_explorer(page)
    outputs_before = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells[0].outputs")

    # Larger than the 10 MB that Jupyter allows in one message, and named like markup.
    photo = tmp_path / "&lt;b&gt;me & $x$.png"
    Image.fromarray(np.random.default_rng(0).integers(256, size=(1600, 3200, 3), dtype="u1")).save(
        photo
    )
    upload_file(page, explorer, photo)
    explorer.get_by_role("button", name="Save").dblclick()  # It must wait for the new image.
    expect(explorer.get_by_role("status")).to_contain_text("Saved in")
    with np.load(course / "results/segmentation-1/arrays.npz") as arrays:
        assert arrays["ncut"].shape == (200, 400)
        assert arrays["ncut_full_size"].shape == (1600, 3200)
    upload_file(page, explorer, photo)
    expect(explorer.get_by_role("status")).to_have_text(f"Loaded {photo.name!r}")
    assert [path.name for path in (course / "results").iterdir()] == ["segmentation-1"]
    uploaded_url = explorer.locator("img").first.get_attribute("src")

    (tmp_path / "notes.jpg").write_text("not an image")
    upload_file(page, explorer, tmp_path / "notes.jpg")
    expect(explorer.get_by_role("status")).to_contain_text("Cannot read 'notes.jpg'")
    expect(explorer.get_by_role("status")).to_have_css("color", "rgb(211, 47, 47)")
    assert explorer.locator("img").first.get_attribute("src") == uploaded_url

    explorer.locator("select").first.press("ArrowDown")
    expect(explorer.locator("select").first).to_have_value("outlines")

    request_kernel_restart(page)
    run_all(page)
    explorer = wait_for_explorer(page)
    expect(explorer.get_by_role("status")).to_contain_text("upload, at 3200 × 1600 pixels")
    assert explorer.locator("img").first.get_attribute("src") == uploaded_url

    notebook = save_with_widget_state(page, course / "upload.ipynb")
    assert notebook.cells[0].outputs[0].data["image/png"] == outputs_before[0]["data"]["image/png"]
    widget_state = json.dumps(notebook.metadata.widgets)
    assert "sl-panels" in widget_state
    assert uploaded_url not in widget_state
    assert "uploads/" not in widget_state

    # The kernel stops while the file dialog is open.
    with page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Upload").click()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    chooser.value.set_files(photo)
    expect(explorer.locator("input[type=file]")).to_have_value("")
    expect(explorer.locator(".sl-upload")).to_have_text("Upload a photograph")
    expect(explorer.get_by_role("status")).to_contain_text(NOT_RUNNING_MESSAGE)
    page.close()


def test_a_reloaded_page_shows_the_current_frame(browser, server, course):
    source = """from segmentation_lab.classroom import Explorer, Slider, draw
Explorer(lambda n: [draw.picture([[0, 1]], f"n is {n}.")], n=Slider("n", range(3))).widget"""
    write_notebook(course / "reload.ipynb", source)
    page = open_notebook(browser, server, "reload.ipynb")
    run_all(page)
    explorer = page.locator(".sl-explorer")
    locate_slider(explorer, "n").press("ArrowRight")
    expect(explorer).to_contain_text("n is 1.")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    expect(explorer).to_contain_text("n is 1.")
    page.close()


def test_exercises_out_of_order(browser, server, course):
    stub_source = (
        'from segmentation_lab.classroom import check\ndef f(W, A): ...\ncheck("n-cut", f)'
    )
    summary_source = 'from segmentation_lab.classroom import progress\nprogress("n-cut", "sweep")'
    first_source = 'import segmentation_lab as sl\nsl.classroom.check("sweep", lambda W, y: None)'
    write_notebook(course / "order.ipynb", first_source, stub_source, summary_source)
    page = open_notebook(browser, server, "order.ipynb")
    exercise, summary = (page.locator(".jp-Cell").nth(n) for n in (1, 2))

    def submit_answer(body):
        set_cell_source(page, 1, stub_source.replace("...", body))
        run_cell(page, 1)

    submit_answer("return np.sum(W)")
    expect(exercise).to_contain_text("Run All Above Selected Cell")
    submit_answer("\n  while True:\n    try: W.sum()\n    except: pass")
    expect(exercise).to_contain_text("Does a loop never end?")
    run_cell(page, 2)
    expect(summary).to_contain_text("0 of 2 checks pass")  # The first is read from the file.
    set_cell_source(page, 1, stub_source)
    run_all(page)
    submit_answer("return W[A][:, ~A].sum() * (1 / W[A].sum() + 1 / W[~A].sum())")
    expect(summary).to_contain_text("1 of 2 checks pass")
    set_cell_source(page, 1, "def f(W, A): return 0")  # An edit, with no check after it.
    run_cell(page, 1)
    expect(summary).to_contain_text("0 of 2 checks pass")
    page.close()
