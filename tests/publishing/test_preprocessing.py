import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from segmentation_lab.publishing import execution, site


def test_an_executed_notebook_keeps_only_what_a_reader_can_use(course, monkeypatch):
    monkeypatch.setattr(site, "execute_notebooks", execution.execute_notebooks)
    sources = [
        "# Run this cell first, each time.\nfrom IPython.display import SVG, Math",
        "Math('a < b')",
        'SVG(\'<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>\')',
        'from segmentation_lab.classroom import check\n\nanswer = None\ncheck("energy", answer)',
        'import segmentation_lab.classroom as classroom\nclassroom.yours("assign")\nprint("Kept")',
        'classroom.progress("energy")',
        "classroom.explore.springs()",
    ]
    hidden = new_markdown_cell("Press Shift + Enter", metadata={"tags": ["live-only"]})
    course.add_notebook("a.ipynb", hidden, *map(new_code_cell, sources))
    monkeypatch.setattr(site, "MAX_SLIDER_POSITIONS", 2)
    course.export_site()
    page = course.read_page("a.html").main
    assert page.select_one(".formula").text == r"$\displaystyle a < b$"
    assert page.img["src"].startswith("data:image/svg+xml;base64,")
    assert [summary.text for summary in page("summary")] == ["Hint 1", "Hint 2", "Worked solution"]
    assert [output.text for output in page.select(".output")] == ["Kept\n"]
    for absent in ("○", "Run this", "answer = None", "check(", "Shift", "progress"):
        assert absent not in page.text
    assert [label.text.strip() for label in page("label")] == ["time τ", "solution j"]
    assert len(page.select(".sl-frame")) == 2 * 2


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [
        ({"segmentation_lab": {"kind": "check"}}, "x = 1 Hint"),
        ({}, "x = 1 answer = None # Type here. check( 'a', answer ) Hint"),
    ],
)
def test_a_check_is_identified_by_its_output_metadata(course, metadata, expected):
    source = "x = 1\nanswer = None  # Type here.\ncheck(\n    'a', answer\n)"
    output = new_output("display_data", {"text/markdown": "Hint"}, metadata=metadata)
    course.add_notebook("a.ipynb", new_code_cell(source, outputs=[output]))
    course.export_site()
    assert course.read_page("a.html").main.text.split() == expected.split()


def test_skipped_and_live_only_cells_are_excluded(course):
    skipped = new_markdown_cell("Skipped", metadata={"slideshow": {"slide_type": "skip"}})
    live_only = new_markdown_cell("Live", metadata={"tags": ["live-only"]})
    course.add_notebook("a.ipynb", skipped, live_only, "progress(x)")
    course.export_site()
    assert course.read_page("a.html").main.text.strip() == "progress(x)"
