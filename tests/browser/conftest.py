"""Fixtures of the browser tests. Each pytest worker starts only those that its tests request."""

import base64

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.jupyter import launch_chromium, run_jupyterlab, write_notebook
from segmentation_lab.classroom.figures.encoding import encode_image
from segmentation_lab.cli.main import main

expect.set_options(timeout=30_000)

PRESENTER = """from segmentation_lab.classroom import Choice, Explorer, Slider, draw
from segmentation_lab.classroom.present import Presenter
Presenter()"""
EXPLORER = """def view(b, side):
    return [draw.picture([[0, 1]], f"b is {b}, side {side}")]
Explorer(view, b=Slider("b", range(5)), side=Choice("side", "AB"))"""
PLOT = "import matplotlib.pyplot as plt\nplt.figure(figsize=(9, 12))\nplt.plot([1, 3, 2])"


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="session")
def server(course):
    with run_jupyterlab(course) as server:
        yield server


def make_markdown_cell(slide_type, source, **options):
    metadata = {"slideshow": {"slide_type": slide_type}}
    return nbformat.v4.new_markdown_cell(source, metadata=metadata, **options)


@pytest.fixture(scope="session")
def custom_lecture(course):
    """A lecture with oversized slides and visible code cells, as a lecturer would write it."""
    directory = course / "mine"
    directory.mkdir()
    png = encode_image(np.full((2000, 1500, 3), 90, "uint8"))
    (directory / "my picture.png").write_bytes(png)
    pasted = {"pasted.png": {"image/png": base64.b64encode(png).decode()}}
    write_notebook(
        directory / "talk.ipynb",
        nbformat.v4.new_code_cell(PRESENTER, metadata={"slideshow": {"slide_type": "skip"}}),
        make_markdown_cell("slide", "# My title"),
        make_markdown_cell("slide", "## An explorer of $y$"),
        EXPLORER,
        make_markdown_cell("notes", "Say that $b = 2/3$."),
        make_markdown_cell("slide", "## A picture\n\n![Grey](my%20picture.png)"),
        make_markdown_cell(
            "slide", "## A pasted picture\n\n![Grey](attachment:pasted.png)", attachments=pasted
        ),
        make_markdown_cell("slide", "## A list\n\n" + "- One more point\n" * 20),
        make_markdown_cell("slide", "## A plot"),
        PLOT,
        make_markdown_cell("slide", "## Poll\n\nWhich?"),
        make_markdown_cell("fragment", "The answer is B."),
        make_markdown_cell("notes", "Nobody guesses it."),
    )
    return directory / "talk.ipynb"


@pytest.fixture(scope="session")
def custom_deck(custom_lecture, tmp_path_factory):
    """The deck is moved away from its site, since it must work as a single file."""
    directory = tmp_path_factory.mktemp("deck")
    main(["export", str(directory / "site"), "--course", str(custom_lecture.parent)])
    return (directory / "site/talk.html").rename(directory / "talk.html")
