"""Autograde a synthetic class whose submissions have typical mistakes. Tests use it too."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
from nbgrader.api import Gradebook, MissingEntry

import segmentation_lab as sl
from segmentation_lab.paths import NOTEBOOK_DIRECTORY

from .timing import print_row, time_call

BY_HAND_NAMES = {"ps1": ["J_first", "J_last", "chance"], "ps2": ["ncut_two", "energy", "quotient"]}


class Course:
    """A copy of the homework directory, for one assignment."""

    def __init__(self, directory, assignment):
        self.directory = Path(shutil.copytree(NOTEBOOK_DIRECTORY / "homework", directory))
        self.assignment = assignment
        self.by_hand_path = self.directory / "source" / assignment / "by_hand.py"

    def set_seed(self, seed):
        source = self.by_hand_path.read_text(encoding="utf-8")
        self.by_hand_path.write_text(re.sub("SEED = .*", f"SEED = {seed!r}", source), "utf-8")

    def generate_assignment(self):
        self.set_seed("a private phrase")
        self.run_nbgrader("generate_assignment", self.assignment).check_returncode()

    def run_nbgrader(self, *arguments):
        # nbgrader looks for alembic on the PATH, as in an activated environment.
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        options = {"cwd": self.directory, "env": os.environ | {"PATH": path}, "text": True}
        command = [sys.executable, "-m", "nbgrader", *arguments]
        return subprocess.run(command, capture_output=True, **options)

    def open_gradebook(self):
        return Gradebook(f"sqlite:///{self.directory / 'gradebook.db'}", "segmentation")

    def read_notebook(self, stage):
        path = self.directory / stage / self.assignment / f"{self.assignment}.ipynb"
        return nbformat.read(path, 4)

    def copy_solutions(self):
        """Return the handout with the source notebook's code in its answer cells."""
        handout, source = self.read_notebook("release"), self.read_notebook("source")
        for cell, original in zip(handout.cells, source.cells, strict=True):
            if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", original.source)
        return handout

    def compute_by_hand_answers(self, solution_source, student_id):
        """Return one assignment statement for each answer, to five significant figures."""
        by_hand = SimpleNamespace(**runpy.run_path(str(self.by_hand_path)))
        namespace = {"np": np, "sl": sl, "STUDENT": student_id, "by_hand": by_hand}
        exec(solution_source, namespace)
        return [f"{name} = {namespace[name]:.5g}" for name in BY_HAND_NAMES[self.assignment]]

    def make_submission(self, student_id, edits=()):
        """Return a submission with typed by-hand answers, from the solutions after `edits`."""
        notebook = self.copy_solutions()
        for edit in edits:
            edit(notebook)
        cell = get_cell(notebook, "by-hand")
        cell.source = "\n".join(self.compute_by_hand_answers(cell.source, student_id))
        get_cell(notebook, "student").source = f"STUDENT = {student_id!r}"
        return notebook

    def save_submission(self, student_id, notebook, file_name=None):
        directory = self.directory / "submitted" / student_id / self.assignment
        directory.mkdir(parents=True)
        path = directory / (file_name or f"{self.assignment}.ipynb")
        path.write_text(nbformat.writes(notebook), encoding="utf-8")
        return path

    def get_scores(self, student_id):
        """Return the autograded score of each test, or None if autograding failed."""
        with self.open_gradebook() as gradebook:
            try:
                submission = gradebook.find_submission(self.assignment, student_id)
            except MissingEntry:
                return None
            grades = submission.notebooks[0].grades
            scores = {g.name: g.auto_score for g in grades if g.cell.cell_type == "code"}
            return None if None in scores.values() else scores


def find_cell_index(notebook, grade_id):
    grade_ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells]
    return grade_ids.index(grade_id)


def get_cell(notebook, grade_id):
    return notebook.cells[find_cell_index(notebook, grade_id)]


# Each function below returns an edit: a function that modifies a notebook in place.


def replace_text(grade_id, old, new):
    def edit_notebook(notebook):
        cell = get_cell(notebook, grade_id)
        assert old in cell.source, old
        cell.source = cell.source.replace(old, new)

    return edit_notebook


def delete_cells(*grade_ids):
    def edit_notebook(notebook):
        for grade_id in grade_ids:
            del notebook.cells[find_cell_index(notebook, grade_id)]

    return edit_notebook


def copy_cell(grade_id):
    def edit_notebook(notebook):
        duplicate = deepcopy(get_cell(notebook, grade_id))
        duplicate.id = "duplicate"
        notebook.cells.insert(find_cell_index(notebook, grade_id), duplicate)

    return edit_notebook


def insert_cell(source, after="setup"):
    cell = nbformat.v4.new_code_cell(source)
    return lambda notebook: notebook.cells.insert(find_cell_index(notebook, after) + 1, cell)


def clear_metadata(grade_id):
    return lambda notebook: get_cell(notebook, grade_id).metadata.clear()


def convert_to_markdown(grade_id):
    def edit_notebook(notebook):
        cell = get_cell(notebook, grade_id)
        cell.cell_type = "markdown"
        del cell["outputs"], cell["execution_count"]

    return edit_notebook


def move_to_end(grade_id):
    def edit_notebook(notebook):
        notebook.cells.append(notebook.cells.pop(find_cell_index(notebook, grade_id)))

    return edit_notebook


RUNNING_EXPLORER = """import threading
explorer = explore.kmeans_steps()
threading.Timer(0.5, lambda: explorer.set(step=5)).start()
explorer"""
MISTAKES = {
    "none": lambda notebook: None,
    "answer duplicated": copy_cell("kmedians"),
    "test duplicated": copy_cell("kmedians-line"),
    "written answer duplicated": copy_cell("why-median"),
    "answer deleted": delete_cells("mean-angle"),
    "test deleted": delete_cells("kmedians-line"),
    "first cell deleted": delete_cells("setup"),
    "written answer deleted": delete_cells("why-median"),
    "answer and its test deleted": delete_cells("mean-angle", "angle-plain"),
    "answer typed into a new cell": clear_metadata("mean-angle"),
    "answer made Markdown": convert_to_markdown("mean-angle"),
    "test made Markdown": convert_to_markdown("angle-plain"),
    "test edited": replace_text("chance", "assert", "pass  #"),
    "endless loop in a function": replace_text("kmedians", "return mu", "pass"),
    "endless loop in a cell": insert_cell("while True: pass"),
    "endless loop that prints": insert_cell("import time\nwhile True: print(0); time.sleep(0.001)"),
    "explorer left running": insert_cell(RUNNING_EXPLORER),
    "input() called": insert_cell("input()"),
    "a warning": replace_text("mean-angle", "    radians =", "    np.log(0.0)\n    radians ="),
    "a syntax error": replace_text("mean-angle", "(theta, w):", "(theta, w)"),
    "answer needs a later cell": move_to_end("lowest-cost"),
    "kernel killed": insert_cell("import os; os._exit(1)"),
    "no id typed": replace_text("student", "'no id typed'", "''"),
    "another kernel named": lambda notebook: notebook.metadata.kernelspec.update(name="mine"),
}


def save_class_submissions(course):
    for student_id, edit in MISTAKES.items():
        edit(notebook := course.make_submission(student_id))
        course.save_submission(student_id, notebook)
    course.save_submission("wrong id typed", course.make_submission("someone else"))
    course.save_submission("public solution copied", course.copy_solutions())
    course.save_submission("untouched", course.read_notebook("release"))
    course.save_submission("file renamed", course.make_submission("file renamed"), "ps1 (1).ipynb")
    course.save_submission("file damaged", course.make_submission("file damaged")).write_text(
        '{"cells": ['
    )
    path = course.save_submission("a second copy", course.make_submission("a second copy"))
    shutil.copy(path, path.with_name("ps1-Copy1.ipynb"))
    path = course.save_submission("by_hand.py edited", course.make_submission("by_hand.py edited"))
    path.with_name("by_hand.py").write_text("def points_for(student): return [0, 1, 2, 3, 4, 5]")
    return sorted(path.name for path in (course.directory / "submitted").iterdir())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        course = Course(Path(temporary_directory, "homework"), "ps1")
        course.generate_assignment()
        student_ids = save_class_submissions(course)
        result, seconds = time_call(course.run_nbgrader, "autograde", "ps1")
        print_row("Mistake", "Automatic marks", header=True)
        for student_id in student_ids:
            scores = course.get_scores(student_id)
            print_row(student_id, "not marked" if scores is None else f"{sum(scores.values()):g}")
        print(f"\n{len(student_ids)} submissions took {seconds:.0f} s. nbgrader ended with:")
        print(*result.stderr.splitlines()[-8:], sep="\n")
