"""This course's syllabus and style rules, which do not apply to a fork: `pytest tests/syllabus`."""

import ast
import re
import symtable
from collections import Counter

import nbformat
import numpy as np
import pytest

import segmentation_lab as sl
from benchmarks.answers import read_solved_notebook
from segmentation_lab.classroom import examples, export_answers
from segmentation_lab.classroom.exercises import EXERCISES, Code
from segmentation_lab.paths import NOTEBOOK_DIRECTORY
from segmentation_lab.publishing.course_files import list_notebooks
from segmentation_lab.publishing.execution import execute_notebooks

ALL_NOTEBOOKS = list_notebooks(NOTEBOOK_DIRECTORY)
LESSONS = [
    path for path in ALL_NOTEBOOKS if path.parent == NOTEBOOK_DIRECTORY and path.stem != "lab"
]
FURTHER = list_notebooks(NOTEBOOK_DIRECTORY / "further")
DOCS = [*NOTEBOOK_DIRECTORY.parent.glob("*.md"), *NOTEBOOK_DIRECTORY.parent.glob("d*/**/*.md")]


def get_source(path, cell_type):
    return "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == cell_type)


def list_exercise_names(path):
    return re.findall(r'^check\("(.*?)"', get_source(path, "code"), re.M)


def list_outputs(path):
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", ALL_NOTEBOOKS + DOCS, ids=lambda path: path.name)
def test_links(path):
    text = path.read_text(encoding="utf-8") if path in DOCS else get_source(path, "markdown")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (path.parent / target).exists()


def test_lessons_form_a_chain():
    assert len(LESSONS) == 11
    for first, second in zip(LESSONS, LESSONS[1:], strict=False):
        assert re.search(rf"Next: \[.*\]\({second.name}\)", get_source(first, "markdown"))
        assert re.search(rf"Previous: \[.*\]\({first.name}\)", get_source(second, "markdown"))


def test_every_exercise_is_used_and_every_lesson_has_exercises():
    used_names = {name for path in ALL_NOTEBOOKS for name in list_exercise_names(path)}
    assert used_names == set(EXERCISES)
    assert all(len(list_exercise_names(path)) >= 3 for path in LESSONS[1:])
    assert all(len(list_exercise_names(path)) >= 2 for path in FURTHER)


def test_every_lesson_is_listed():
    readme = (NOTEBOOK_DIRECTORY.parent / "README.md").read_text(encoding="utf-8")
    for path in LESSONS[1:] + FURTHER:
        link = f"{path.relative_to(NOTEBOOK_DIRECTORY).as_posix()})"
        assert link in readme and link in get_source(LESSONS[0], "markdown")


@pytest.mark.parametrize("path", ALL_NOTEBOOKS, ids=lambda path: path.name)
def test_stored_outputs(path):
    outputs = list_outputs(path)
    assert path.stat().st_size < 1_100_000
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    texts = [o.get("text") or o.data["text/plain"] for o in outputs]
    assert not re.findall(r"\b(True|False|nan|inf)\b", " ".join(texts)), "show the two numbers"
    assert "Worked solution" not in path.read_text(encoding="utf-8")
    for left, right in re.findall(r"(-?\d[\d.]*) = (-?\d[\d.]*)$", "\n".join(texts), re.M):
        assert left == right
    states = re.findall(r"^(.*): (correct|not yet|not attempted)\.", "\n".join(texts), re.M)
    assert states == [(name, "not attempted") for name in list_exercise_names(path)]


@pytest.mark.parametrize(
    "path", [path for path in ALL_NOTEBOOKS if list_exercise_names(path)], ids=lambda p: p.name
)
def test_an_exercise_runs_in_a_fresh_kernel_and_its_solution_replaces_only_its_stub(path):
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    for source in cells:
        for name, stub in re.findall(r'^check\("(.*?)", (\w+)', source, re.M):
            exec(source, names := {})
            pasted = re.findall(r"^def (\w+)", EXERCISES[name].format_solution(names[stub]), re.M)
            assert pasted == [stub] * isinstance(EXERCISES[name], Code)


def get_printed_text(notebook):
    return "".join(o.get("text", "") for c in notebook.cells for o in c.get("outputs", []))


def test_a_students_own_functions_reach_the_photograph_and_the_later_lessons(tmp_path):
    for path in (LESSONS[1], LESSONS[6], LESSONS[9]):
        nbformat.write(read_solved_notebook(path), tmp_path / path.name)
    for path in (LESSONS[6], LESSONS[9]):
        text = get_printed_text(execute_notebooks([tmp_path / path.name])[0])
        assert "stands in" not in text
        stored = get_printed_text(nbformat.read(path, 4))
        assert re.sub("✓.*", "", text) == re.sub("○.*", "", stored)


def test_the_lessons_answers_export_to_a_module_that_segments_an_image(tmp_path):
    for path in ALL_NOTEBOOKS:
        nbformat.write(read_solved_notebook(path), tmp_path / path.name)
    assert "Missing" not in export_answers(tmp_path / "answers.py", directory=tmp_path).plain
    exec((tmp_path / "answers.py").read_text(encoding="utf-8"), module := {})
    halves = np.tile(np.arange(20) >= 8, (12, 1))
    W = module["my_graph"](halves[..., None] * 1.0, 0.1, 4, 3)
    assert sl.score(module["my_segments"](W, 0.01), halves.ravel()).covering == 1


def test_the_calls_to_scikit_learn_do_what_lesson_07_says():
    code = get_source(LESSONS[7], "markdown").split("```python")[1].split("```")[0]
    points, ring = examples.rings()
    exec(code, names := {"points": points, "ring_graph": sl.point_graph(points, 0.5)})
    for labels in (names["from_points"], names["from_graph"]):
        assert sl.score(labels, ring).rand_index == 1


class ComprehensionToGenerator(ast.NodeTransformer):
    """From Python 3.12, `symtable` gives only this kind of comprehension a scope of its own."""

    def visit_ListComp(self, node):
        self.generic_visit(node)
        item = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt
        return ast.GeneratorExp(item, node.generators)

    visit_SetComp = visit_DictComp = visit_ListComp


def find_global_names(source):
    """Return the global names that a cell binds, and those that it reads from other cells."""
    bound_names, free_names = set(), set()
    for statement in ComprehensionToGenerator().visit(ast.parse(source)).body:
        top = symtable.symtable(ast.unparse(statement), "cell", "exec")
        scopes = [top]
        for scope in scopes:
            scopes += scope.get_children()
        symbols = [s for scope in scopes for s in scope.get_symbols()]
        new = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
        used = {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
        if isinstance(statement, ast.AugAssign):
            used |= new
        free_names |= used - bound_names - (new if isinstance(statement, ast.For) else set())
        bound_names |= new
    return bound_names, free_names


@pytest.mark.parametrize("path", ALL_NOTEBOOKS, ids=lambda path: path.name)
def test_any_cell_can_be_run_again(path):
    """A name that passes from cell to cell has one meaning, and no generator passes at all."""
    cells = [
        find_global_names(c.source) for c in nbformat.read(path, 4).cells if c.cell_type == "code"
    ]
    binding_counts = Counter(name for bound_names, _ in cells for name in bound_names)
    shared = {name for _, free_names in cells for name in free_names}
    assert not sorted(name for name in shared if binding_counts[name] > 1 or name == "rng")
