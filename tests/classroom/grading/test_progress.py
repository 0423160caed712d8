"""The summary of several checks."""

import nbclient
import nbformat

from segmentation_lab.classroom import Number, check, progress
from segmentation_lab.classroom.widgets.frames import EXPORT_OPTION_COUNT_ENV
from tests.classroom.grading.notebooks import STYLES, save_notebook


def test_progress_accepts_a_custom_exercise():
    exercise = Number("two", answer=2, hints=[], why="")
    summary = progress(exercise)
    check(exercise, 2)
    assert repr(summary) == repr(progress("two")) == "1 of 1 checks pass."


def test_static_site_has_no_summary(monkeypatch, capsys):
    monkeypatch.setenv(EXPORT_OPTION_COUNT_ENV, "3")
    progress("odds")._ipython_display_()
    assert capsys.readouterr().out == ""


def test_summary_starts_from_saved_answers_and_is_updated_by_later_cells(tmp_path):
    answers = *STYLES["function"], 'answer = 16 / 26\ncheck("odds", answer)', 'check("rings", "a")'
    answers += ("from my_exercises import TWO", "check(TWO, 2)")
    (tmp_path / "my_exercises.py").write_text(
        "from segmentation_lab.classroom import Number\n"
        "TWO = Number('two', answer=2, hints=[], why='')"
    )
    summary = """from my_exercises import TWO
from segmentation_lab.classroom import check, progress
print(progress("n-cut", "odds", "rings", TWO))
progress("n-cut", "odds", "rings", TWO)"""
    path = save_notebook("lab.ipynb", *answers, summary)
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell('check("rings", "c")'))  # Not saved.
    for cell in notebook.cells[:-2]:
        cell.metadata.tags = ["skip-execution"]
    printed, displayed = nbclient.execute(notebook).cells[-2].outputs
    assert printed.text == "3 of 4 checks pass.\n"
    assert displayed.data["text/plain"] == "4 of 4 checks pass."
    assert displayed.metadata == {"segmentation_lab": {"kind": "progress"}}
