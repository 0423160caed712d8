import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from segmentation_lab.cli.main import main
from segmentation_lab.publishing import execution, site

FIXED_FILES = {site.MANIFEST_NAME, "mathjax.js", "report.pdf", "index.html"}
REVEAL_FILES = "dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js"


class Course:
    """A lecturer's course, and the site that it is exported to."""

    def __init__(self, root):
        self.directory = root / "course"
        self.site = root / "site"

    def add_notebook(self, name, *cells):
        """Write a notebook. A string in `cells` is a Markdown cell."""
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        self.add_file(name, nbformat.writes(new_notebook(cells=cells)))

    def add_file(self, name, text):
        (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / name).write_text(text, encoding="utf-8")

    def export_site(self):
        """Export the course, and return the site's file names other than `FIXED_FILES`."""
        main(["export", str(self.site), "--course", str(self.directory)])
        files = (path for path in self.site.rglob("*") if path.is_file())
        return {path.relative_to(self.site).as_posix() for path in files} - FIXED_FILES

    def read_page(self, name):
        return BeautifulSoup((self.site / name).read_bytes(), "html.parser")


def read_notebooks(paths, *_):
    return list(map(execution.read_notebook, paths))


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course whose export needs no network, starts no kernel and has no API reference."""
    monkeypatch.setattr(site, "build_mathjax_bundle", str)
    monkeypatch.setattr(site, "fetch_package", lambda _: dict.fromkeys(REVEAL_FILES, ""))
    monkeypatch.setattr(site, "execute_notebooks", read_notebooks)
    monkeypatch.setattr(site, "render_api_reference", dict)
    return Course(tmp_path)
