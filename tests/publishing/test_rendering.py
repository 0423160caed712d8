import base64

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from segmentation_lab.classroom import table


def create_output_cell(source, data):
    return new_code_cell(source, outputs=[new_output("display_data", data)])


def test_a_missing_attachment_names_the_notebook_and_the_cell(course):
    excluded = new_markdown_cell("Excluded", metadata={"tags": ["live-only"]})
    course.add_notebook("a.ipynb", excluded, "![plot](attachment:plot.png)")
    with pytest.raises(
        SystemExit, match=r"a.ipynb, cell 2 \(!\[plot\]\(attachment:plot.png\)\): missing"
    ):
        course.export_site()


@pytest.mark.parametrize("slide_type", ["-", "slide"])
def test_text_is_not_interpreted_as_markup(course, slide_type):
    text = "<b>x</b> | *y* `z` [a](b) &lt; \\ $1 www.example.org/a_b_ </main><script>"
    raw = new_raw_cell(text, metadata={"slideshow": {"slide_type": slide_type}})
    markdown = table({text: {text: text}}).markdown
    course.add_notebook("a.ipynb", raw, create_output_cell("", {"text/markdown": markdown}))
    course.export_site()
    soup = course.read_page("a.html")
    notebook = soup.select_one(".sl-notebook")
    assert [element.text for element in notebook(["pre", "th", "td"])] == [text, "", *[text] * 3]
    assert not notebook(["b", "em", "code", "a", "script"])


def test_an_unclosed_tag_does_not_enclose_later_cells(course):
    course.add_notebook("a.ipynb", "<details>Unclosed", "# Visible")
    course.export_site()
    assert course.read_page("a.html").main.h1.find_parent("details") is None


def test_ansi_colors_are_rendered(course):
    text = "\x1b[31m<red>\x1b[0m"
    outputs = [
        new_output("stream", text=text),
        new_output("execute_result", {"text/plain": text}),
        new_output("error", ename="ValueError", evalue=text, traceback=[]),
    ]
    course.add_notebook("a.ipynb", new_code_cell("", outputs=outputs))
    course.export_site()
    page = course.read_page("a.html").main
    assert [span.text for span in page.select(".ansi-red-fg")] == ["<red>"] * 3
    assert "\x1b" not in page.text


@pytest.mark.parametrize("mime_type", ["image/gif", "image/webp", "image/bmp", "image/jpeg"])
def test_image_outputs_are_embedded(course, mime_type):
    data = base64.b64encode(b"pixels").decode()
    course.add_notebook(
        "a.ipynb", create_output_cell("", {mime_type: data, "text/plain": "<Image>"})
    )
    course.export_site()
    assert course.read_page("a.html").main.img["src"] == f"data:{mime_type};base64,{data}"


@pytest.mark.parametrize(
    "source",
    [
        "```python\n# Comment\n**kwargs**\n```\n\n# Title\n\n**Why?**",
        "~~~\n# Comment\n~~~\n\nTitle\n=====\n\n**Not** this **one**\n\n**Why?**",
        "<!--\n# Comment\n-->\n\n# *Title* #\n\n**Why?**",
    ],
)
def test_the_index_lists_the_rendered_title_and_summary(course, source):
    course.add_notebook("a.ipynb", source)
    course.export_site()
    assert [cell.text for cell in course.read_page("index.html").main.tr("td")] == ["Title", "Why?"]
    assert "<title>Title</title>" in (course.site / "a.html").read_text(encoding="utf-8")


def test_live_only_text_is_removed_from_speaker_notes_too(course):
    slide = new_markdown_cell("# Title", metadata={"slideshow": {"slide_type": "slide"}})
    source = 'Explain.<span class="live-only"> Upload **it**.</span>'
    notes = new_markdown_cell(source, metadata={"slideshow": {"slide_type": "notes"}})
    course.add_notebook("a.ipynb", slide, notes)
    course.export_site()
    assert course.read_page("a.html").aside.text == "Explain."
