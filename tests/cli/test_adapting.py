"""docs/adapting.md, followed as written."""

import re
import subprocess
import sys

import nbformat
import pytest

from segmentation_lab.classroom import Mistake
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.cli.main import main
from segmentation_lab.paths import NOTEBOOK_DIRECTORY

GUIDE = (NOTEBOOK_DIRECTORY.parent / "docs/adapting.md").read_text(encoding="utf-8")
EXERCISE, CELL = re.findall(r"```python\n(.*?)```", GUIDE, re.S)


def write_notebook(path, *sources):
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))), path
    )


def test_a_lecturers_exercise_is_distributed_checked_and_reused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/my_exercises.py").write_text(EXERCISE)
    incorrect, correct = (
        CELL.replace("...", f"return {body}") for body in ("sum(W > 0)", "sum(W)")
    )
    inline_exercise = EXERCISE + "check(DEGREES, my_degrees)"
    later_cell = "from segmentation_lab.classroom import yours\nf = yours(DEGREES, 'mine.ipynb')"
    write_notebook(
        tmp_path / "mine/mine.ipynb", CELL, incorrect, inline_exercise, correct, later_cell
    )
    main(["start", "copy", "--course", "mine", "--no-launch"])
    main(["refresh", "copy"])

    outputs = [cell.outputs[0] for cell in nbformat.read("copy/mine.ipynb", 4).cells]
    messages = [output.get("text") or output.data["text/plain"] for output in outputs]
    expected = ["not attempted", "counts the edges", "counts the edges", "correct", "your own"]
    assert [part for part, text in zip(expected, messages, strict=True) if part not in text] == []
    command = re.search(r"- run: (pytest .*)", GUIDE)[1].split()
    subprocess.run([sys.executable, "-m", *command], cwd="copy", check=True, capture_output=True)


def test_a_mistake_must_match_its_solution():
    with pytest.raises(ValueError, match="does not contain 'absent'"):
        EXERCISES["n-cut"].apply_mistake(Mistake({"absent": ""}, ""))
