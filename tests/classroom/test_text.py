from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from nbconvert.filters import markdown2html

from segmentation_lab.classroom import table, text
from segmentation_lab.classroom.text import Text


def test_text_emits_both_formats_and_top_level_metadata():
    data, metadata = DisplayFormatter().format(Text("a", "*a*", metadata={"passed": True}))
    assert data == {"text/plain": "a", "text/markdown": "*a*"}
    assert metadata == {"passed": True}


def test_text_has_no_metadata_by_default():
    assert DisplayFormatter().format(Text("a", "*a*"))[1] == {}


def test_a_table_accepts_numeric_names_and_multiline_values():
    markdown = table({3: {4: "two\nlines", 5: 0.125}}, digits=1).markdown
    cells = BeautifulSoup(markdown2html(markdown), "html.parser")(["th", "td"])
    assert [cell.text for cell in cells] == ["", "4", "5", "3", "two lines", "0.1"]


def test_the_plain_form_of_a_table_is_not_escaped():
    assert "| a_b | <$> |" in table({"a_b": {"x": "<$>"}}).plain


def test_markup_in_a_table_is_literal():
    value = "<b>*a*</b> | `b` [c](d)"
    soup = BeautifulSoup(markdown2html(table({"row": {"x": value}}).markdown), "html.parser")
    assert soup("td")[1].text == value


def test_measured_omits_empty_cells(tmp_path, monkeypatch):
    (tmp_path / "scores.csv").write_text('method,a,b\n"x, y",,0.5\n')
    monkeypatch.setattr(text, "DATA_DIRECTORY", tmp_path)
    assert text.measured("scores") == {"x, y": {"b": 0.5}}
