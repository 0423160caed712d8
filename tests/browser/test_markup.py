"""What MathJax typesets and what it leaves as text, on the static site and in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks.jupyter import open_notebook, write_notebook
from segmentation_lab.classroom import table
from segmentation_lab.cli.main import main

TEXT = r"$5 to $6, \(a\) \begin{matrix}b\end{matrix} <b>c</b> | *d* &lt; https://example.org/_e_"
LONG_FORMULA = "$$" + " + ".join(f"x_{{{index}}}" for index in range(20)) + "$$"
EXTENSIONS = r"$\boldsymbol{\mu} \coloneqq \cancel{\mathbb{R}} \ce{A -> B}$"


@pytest.fixture(scope="module")
def notebook_path(course):
    path = course / "markup.ipynb"
    sources = table({"row": {"column": TEXT}}).markdown, LONG_FORMULA, EXTENSIONS
    markdown = nbformat.v4.new_markdown_cell("\n\n".join(sources))
    write_notebook(path, markdown, nbformat.v4.new_raw_cell(TEXT))
    return path


def test_the_site_on_a_phone(browser, notebook_path, tmp_path):
    main(["export", str(tmp_path), "--course", str(notebook_path)])
    page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
    page.goto((tmp_path / "markup.html").as_uri())
    expect(page.locator("mjx-container")).to_have_count(2)
    assert page.locator("[data-mml-node=merror], [fill=red]").count() == 0
    expect(page.locator("td:last-child, .raw")).to_have_text([TEXT, TEXT])
    box = page.locator("mjx-container[display] > svg").bounding_box()
    assert box["width"] <= 360 and box["height"] > 3 * 16  # In several lines, at full size.
    page.close()


def test_a_table_stays_text_in_jupyterlab(browser, server, notebook_path):
    page = open_notebook(browser, server, notebook_path.name)
    expect(page.locator("mjx-container")).to_have_count(2)
    expect(page.locator(".jp-RenderedMarkdown td:last-child")).to_have_text(TEXT)
    assert page.locator(".jp-RenderedMarkdown td :is(a, b, em)").count() == 0
    page.close()
