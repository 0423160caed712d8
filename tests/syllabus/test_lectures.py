"""Each slide of our lectures depends only on the set-up cell, so it can be moved or deleted."""

import builtins

import nbformat
import pytest

from segmentation_lab.paths import NOTEBOOK_DIRECTORY
from segmentation_lab.publishing.course_files import list_notebooks
from tests.syllabus.test_notebooks import find_global_names


def find_order_dependencies(cells):
    """List the names that a slide reads from another slide, or rebinds from the set-up cell."""
    setup, *_ = (cell for cell in cells if cell.cell_type == "code")
    setup_names, undefined_names = find_global_names(setup.source)
    dependencies, slide_names = sorted(undefined_names - set(dir(builtins))), set()
    for cell in cells[cells.index(setup) + 1 :]:
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("slide", "subslide"):
            slide_names = set()
        if cell.cell_type == "code":
            bound_names, free_names = find_global_names(cell.source)
            dependencies += sorted(free_names - slide_names - setup_names - set(dir(builtins)))
            dependencies += sorted(bound_names & setup_names)
            slide_names |= bound_names
    return dependencies


@pytest.mark.parametrize(
    "path", list_notebooks(NOTEBOOK_DIRECTORY / "lectures"), ids=lambda path: path.name
)
def test_each_slide_needs_only_the_setup_cell(path):
    cells = nbformat.read(path, 4).cells
    setup = next(cell for cell in cells if cell.cell_type == "code")
    assert setup.metadata.slideshow.slide_type == "skip"
    assert find_order_dependencies(cells) == []


@pytest.mark.parametrize(
    ("slide_type", "source", "expected"),
    [
        ("fragment", "print(shared, local)", []),
        ("slide", "print(shared, local)", ["local"]),
        ("slide", "def plot():\n    return [local for _ in shared]", ["local"]),
        ("slide", "local = 3\nprint(local)", []),
        ("slide", "shared = 3", ["shared"]),
    ],
)
def test_order_dependencies_are_detected(slide_type, source, expected):
    cells = [
        nbformat.v4.new_code_cell(code, metadata={"slideshow": {"slide_type": cell_slide_type}})
        for cell_slide_type, code in [
            ("skip", "shared = 1"),
            ("slide", "local = 2"),
            (slide_type, source),
        ]
    ]
    assert find_order_dependencies(cells) == expected
