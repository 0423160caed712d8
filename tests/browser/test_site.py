"""The exported site, opened from disk with every network request blocked."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from benchmarks.jupyter import SLIDE_VIEWPORT, write_notebook
from segmentation_lab.classroom import explore
from segmentation_lab.classroom.exercises import EXERCISES, Code
from segmentation_lab.classroom.stored import HAS_STATIC_FIGURE
from segmentation_lab.cli.main import main
from segmentation_lab.paths import NOTEBOOK_DIRECTORY
from segmentation_lab.publishing import execution, site
from segmentation_lab.publishing.report import is_unedited_report
from tests.browser.slides import (
    EXPORTED_SLIDE,
    GET_MIN_FONT_SIZE,
    MIN_FONT_SIZE,
    wait_for_fitted_slide,
)

PAGES = {name: source for source, name in site.get_page_names(NOTEBOOK_DIRECTORY).items()}
CATALOG = Path("every explorer and exercise.html")
PHONE_VIEWPORT = {"width": 360, "height": 740}
GET_END_FRAMES = """(explorer) => [...explorer.querySelectorAll("input")].map((slider) =>
  [slider.min, slider.max].map((end) => {
    slider.value = end;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const visible = explorer.querySelectorAll(".sl-frame:not([hidden])");
    return [visible.length, visible[0].innerHTML];
  }))"""
GET_PROSE = """() => {
  const body = document.body.cloneNode(true);
  body.querySelectorAll("script, style, pre, code, mjx-container").forEach((e) => e.remove());
  return body.textContent;
}"""

# Each formula's rendered width, as a fraction of the width that MathJax gave it.
GET_FORMULA_SCALES = """() => [...document.querySelectorAll("mjx-container > svg")]
  .filter((svg) => svg.width.baseVal.value > 20)
  .map((svg) => svg.getBoundingClientRect().width / svg.width.baseVal.value)"""


def should_execute(path):
    """Most lessons keep their stored outputs, as nbval executes them. The outputs that an export
    changes are all in the catalog, the decks, and the lessons that define an explorer."""
    text = path.read_text(encoding="utf-8")
    return path.stem == CATALOG.stem or "Explorer(" in text or '"slide"' in text


def read_without_feedback(path):
    """Read a notebook without the stored text of `check`, `progress` and `yours`."""
    notebook = execution.read_notebook(path)
    for cell in notebook.cells:
        if cell.cell_type == "code" and re.search(r"\b(check|progress|yours)\(", cell.source):
            cell.outputs = [output for output in cell.outputs if has_image(output)]
    return notebook


def has_image(output):
    return any(mime_type.startswith("image/") for mime_type in output.get("data", {}))


def execute_or_read_notebooks(paths, *arguments):
    executed = iter(execution.execute_notebooks([*filter(should_execute, paths)], *arguments))
    return [
        next(executed) if should_execute(path) else read_without_feedback(path) for path in paths
    ]


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    course = tmp_path_factory.mktemp("lessons")
    shutil.copytree(NOTEBOOK_DIRECTORY, course, dirs_exist_ok=True)
    write_notebook(
        course / CATALOG.with_suffix(".ipynb"),
        "from segmentation_lab.classroom import check, explore, progress, yours",
        "assign = yours('assign')",
        "progress('assign')",
        *(f"explore.{name}()" for name in explore.__all__),
        *(
            f"check({name!r}, {'lambda *_: None' if isinstance(exercise, Code) else None})"
            for name, exercise in EXERCISES.items()
        ),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "execute_notebooks", execute_or_read_notebooks)
        patch.setattr(site, "MAX_SLIDER_POSITIONS", 2)  # tests/classroom covers the others.
        main(["export", str(directory), "--course", str(course)])
    return directory


@pytest.fixture
def open_page(browser, site_directory):
    """A function that opens a page. A network request or a script error fails the test."""
    page = browser.new_page(viewport=SLIDE_VIEWPORT)
    errors = []
    page.route(re.compile("^(?!file:|data:)"), lambda route: route.abort())
    page.on("pageerror", lambda error: errors.append(error))
    page.on("requestfailed", lambda request: errors.append(request.url))

    def load_page(name):
        page.goto((site_directory / name).as_uri())
        page.evaluate("window.MathJax?.startup.promise")
        return page

    yield load_page
    page.close()
    assert errors == []


def assert_sliders_select_frames(explorer):
    """Each slider must have a frame at both ends, and the first must change the figure."""
    ends = explorer.evaluate(GET_END_FRAMES)
    assert all(frame_count == 1 for pair in ends for frame_count, _ in pair)
    (_, low), (_, high) = ends[0]
    assert low != high


def assert_deck_is_legible(page):
    assert page.locator("script[src], link[rel=stylesheet]").count() == 0
    page.wait_for_function("Reveal.isReady()")
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("index => Reveal.slide(index, 0, 99)", index)
        slide = wait_for_fitted_slide(page, EXPORTED_SLIDE)
        assert slide.evaluate(GET_MIN_FONT_SIZE) >= MIN_FONT_SIZE, index
        assert page.evaluate("Reveal.getSlideNotes()")


def assert_page_fits_phone(page):
    page.set_viewport_size(PHONE_VIEWPORT)
    page.eval_on_selector_all("details", "all => all.forEach((details) => (details.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE_VIEWPORT["width"]
    instructions = r"Click (?:a|on) |Drag your|new cell|[Rr]un th(?:e|is) (?:next )?cell"
    assert not re.findall(f"○|Not attempted|{instructions}", page.inner_text("main"))
    assert all(scale > 0.99 for scale in page.evaluate(GET_FORMULA_SCALES))


@pytest.mark.parametrize("name", [site.INDEX_PAGE, CATALOG, *PAGES], ids=str)
def test_page(open_page, name):
    page = open_page(name)
    assert not re.findall(r".{0,20}(?:\$|\\[a-zA-Z]+).{0,20}", page.evaluate(GET_PROSE))
    assert page.locator("[data-mml-node=merror], mjx-container [fill=red]").count() == 0
    assert page.locator("img:not([alt]), img:not([src]), a:not([href])").count() == 0
    for link in page.eval_on_selector_all("a[href]", "links => links.map((a) => a.href)"):
        assert link.startswith("http") or Path(url2pathname(urlparse(link).path)).is_file(), link

    explorers = page.locator(".sl-frames").all()
    if name == CATALOG:
        assert len(explorers) == len(explore.__all__)
        assert page.get_by_text("Worked solution", exact=True).count() == len(EXERCISES)
    elif name in PAGES and should_execute(PAGES[name]):
        stored = PAGES[name].read_text(encoding="utf-8")
        assert len(explorers) == stored.count(HAS_STATIC_FIGURE) - stored.count(
            "Present button appears"
        )
    for explorer in explorers:
        assert_sliders_select_frames(explorer)
    if page.locator(".deck").count():
        assert_deck_is_legible(page)
    else:
        assert_page_fits_phone(page)


def test_the_api_reference_is_linked_from_the_index(open_page):
    page = open_page(site.INDEX_PAGE)
    page.get_by_role("link", name="API reference").click()
    expect(page.locator("#segment_ncut .docstring")).to_be_visible()
    page.get_by_role("link", name="classroom.draw").click()
    expect(page.locator("#segments .docstring")).to_be_visible()


def test_the_report_can_be_built_again(tmp_path):
    path = Path(shutil.copy(site.REPORT_PATH, tmp_path))
    main(["report", str(path)])
    assert path.read_bytes() != site.REPORT_PATH.read_bytes()
    assert is_unedited_report(path.read_bytes())
    assert 4 <= len(re.findall(rb"/Type /Page\b", path.read_bytes())) <= 8
