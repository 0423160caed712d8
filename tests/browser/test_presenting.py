"""The lectures, and custom slides, presented from JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks.jupyter import locate_slider, open_notebook, run_all, run_cell, write_notebook
from segmentation_lab.paths import NOTEBOOK_DIRECTORY
from segmentation_lab.publishing.course_files import list_notebooks
from segmentation_lab.publishing.preprocessing import get_slide_type
from tests.browser.slides import (
    GET_MIN_FONT_SIZE,
    LIVE_SLIDE,
    MIN_FONT_SIZE,
    assert_custom_slides_fit,
    wait_for_fitted_slide,
)

SLIDE_TYPES = {
    path.relative_to(NOTEBOOK_DIRECTORY).as_posix(): list(
        map(get_slide_type, nbformat.read(path, 4).cells)
    )
    for path in list_notebooks(NOTEBOOK_DIRECTORY)
}
NOTEBOOK = "jupyterapp.shell.currentWidget"


def start_presentation(page):
    run_all(page)
    expect(page.locator(".jp-Notebook h1")).to_be_in_viewport()
    page.get_by_role("button", name="Present").click()
    expect(page.locator(f"{LIVE_SLIDE} > h1")).to_be_visible()


def move_slider(explorer):
    panels = explorer.locator(".sl-panels")
    before = panels.inner_html()
    explorer.locator(".noUi-handle").first.press("Shift+ArrowRight")
    has_changed = "([panels, before]) => panels.innerHTML !== before"
    explorer.page.wait_for_function(has_changed, arg=[panels.element_handle(), before])


@pytest.mark.parametrize("name", [name for name in SLIDE_TYPES if "slide" in SLIDE_TYPES[name]])
def test_every_slide_of_a_lecture(browser, server, name):
    page = open_notebook(browser, server, name)
    start_presentation(page)
    step_types = [
        slide_type for slide_type in SLIDE_TYPES[name] if slide_type in ("slide", "fragment")
    ]
    for step, slide_type in enumerate(step_types, start=1):
        if slide_type == "slide":
            slide = wait_for_fitted_slide(page, LIVE_SLIDE)
            number = f"{step_types[:step].count('slide')} / {step_types.count('slide')}"
            expect(page.locator(".sl-number")).to_have_text(number)
            assert slide.evaluate(GET_MIN_FONT_SIZE) >= MIN_FONT_SIZE, number
            assert "Notes," not in slide.text_content()
            for explorer in slide.locator(".sl-explorer:visible").all():
                move_slider(explorer)
        page.keyboard.press("PageDown")
    page.keyboard.press("Escape")
    expect(page.locator(".sl-presenting")).to_have_count(0)
    page.close()


def make_slide(source, **fields):
    metadata = {"slideshow": {"slide_type": "slide"}}
    return nbformat.v4.new_code_cell(source, metadata=metadata, **fields)


def assert_stopped_at_first_option(slide):
    expect(slide.get_by_role("button", name="Play")).to_be_visible()
    expect(slide).to_contain_text("n is 0.")
    slide.page.wait_for_timeout(700)  # Longer than one step.
    assert "n is 0." in slide.text_content()


def test_playback_and_failed_cells_while_presenting(browser, server, course):
    setup = """from segmentation_lab.classroom import Explorer, Player, draw
from segmentation_lab.classroom.present import Presenter
def make_player(count):
    return Explorer(lambda n: [draw.picture([[0, 1]], f"n is {n}.")], n=Player("n", range(count)))
Presenter()"""
    stored_output = nbformat.v4.new_output("stream", text="stored output")
    write_notebook(
        course / "playback.ipynb",
        nbformat.v4.new_code_cell(setup, metadata={"slideshow": {"slide_type": "skip"}}),
        make_slide("make_player(4)"),
        make_slide("make_player(1000)"),
        make_slide("print(undefined_name)"),
        make_slide("print('fresh output')", outputs=[stored_output], execution_count=5),
    )
    page = open_notebook(browser, server, "playback.ipynb")
    for index in range(4):  # Unlike Run All, this leaves the last cell's stored output in place.
        run_cell(page, index)
    expect(page.locator(".jp-Notebook .sl-warning")).to_contain_text(
        "Slide 3 failed with NameError"
    )
    page.get_by_role("button", name="Present").click()
    slide = page.locator(LIVE_SLIDE)
    play = slide.get_by_role("button", name="Play")

    play.click()
    expect(slide).to_contain_text("n is 3.")
    expect(play).to_be_visible()
    expect(slide.locator(".sl-warning")).to_have_count(0)
    play.click()  # At the last option, it restarts from the first.
    expect(slide).not_to_contain_text("n is 3.")
    slide.get_by_role("button", name="Rewind").click()
    assert_stopped_at_first_option(slide)

    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("n is 0.")
    play.click()
    expect(slide).not_to_contain_text("n is 0.")
    expect(slide.get_by_role("button", name="Pause")).to_be_visible()
    slide.get_by_role("button", name="Reset").click()
    assert_stopped_at_first_option(slide)

    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("This cell failed.NameError")
    page.keyboard.press("PageDown")
    expect(slide).to_have_text("Out of date: an earlier cell failed.stored output")
    run_cell(page, 4)
    expect(slide).to_have_text("fresh output")

    # A slide that is rendered after the kernel has stopped has the warning too.
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.keyboard.press("Home")
    expect(slide).to_contain_text("The kernel is not running")
    page.close()


@pytest.fixture
def full_windowing(browser, server):
    """JupyterLab then keeps only the visible cells in the DOM."""
    context = browser.new_context()
    url = f"{server['url']}lab/api/settings/@jupyterlab/notebook-extension:tracker"
    headers = {"Authorization": f"token {server['token']}"}
    assert context.request.put(url, data={"raw": '{"windowingMode": "full"}'}, headers=headers).ok
    yield
    context.request.put(url, data={"raw": "{}"}, headers=headers)
    context.close()


def test_custom_slides_with_touch_and_a_remote(browser, server, custom_lecture, full_windowing):
    page = open_notebook(browser, server, "mine/talk.ipynb", has_touch=True)
    assert page.evaluate(f"{NOTEBOOK}.content.notebookConfig.windowingMode") == "full"
    start_presentation(page)
    page.locator(f"{LIVE_SLIDE} > h1").dblclick()
    expect(page.locator(LIVE_SLIDE)).to_have_text("My title¶")
    assert page.evaluate(f"{NOTEBOOK}.content.widgets[1].rendered")

    page.get_by_role("button", name="Forward").tap()
    slide = wait_for_fitted_slide(page, LIVE_SLIDE)
    expect(slide.locator("h2 mjx-container")).to_be_visible()
    readout = slide.locator(".widget-readout")
    assert readout.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= MIN_FONT_SIZE
    slide.locator(".noUi-base").tap()
    expect(readout).to_have_text("2")
    locate_slider(slide, "b").press("Shift+ArrowRight")
    expect(readout).to_have_text("3")
    expect(slide).to_contain_text("b is 3")

    assert_custom_slides_fit(page, LIVE_SLIDE)
    answer = page.locator(LIVE_SLIDE).get_by_text("The answer is B.")
    expect(page.locator(LIVE_SLIDE).get_by_text("Which?")).to_be_visible()
    expect(answer).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(answer).to_be_visible()
    page.get_by_role("button", name="Leave").tap()

    # Move the poll, with its answer and its notes, to just after the title. Nothing is saved.
    page.evaluate(f"{NOTEBOOK}.content.moveCell(10, 2, 3)")
    page.evaluate(f"{NOTEBOOK}.content.scrollToItem(0)")
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    expect(page.locator(LIVE_SLIDE).get_by_text("Which?")).to_be_visible()
    expect(answer).to_be_hidden()
    page.keyboard.press("End")
    expect(page.locator(LIVE_SLIDE)).to_contain_text("A plot")
    page.close()
