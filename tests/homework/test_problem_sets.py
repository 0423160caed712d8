"""The problem sets, graded by nbgrader itself. Run with `pytest tests/homework`."""

import ast
import builtins
import itertools
import re
import symtable

import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from benchmarks.marking import (
    BY_HAND_NAMES,
    Course,
    copy_cell,
    delete_cells,
    get_cell,
    insert_cell,
    replace_text,
)

# Each submission has several independent mistakes, which fail exactly these tests.
WRONG_SUBMISSIONS = {
    "ps1": [
        (
            [
                replace_text("assign", ".astype(float)", ""),
                replace_text("kmedians", "mu = moved", "return moved"),
                replace_text("lowest-cost", "x, w = x[order], w[order]", "x = x[order]"),
                replace_text(
                    "mean-angle",
                    "w @ np.sin(radians), w @ np.cos",
                    "sum(np.sin(radians)), w**0 @ np.cos",
                ),
                replace_text(
                    "by-hand", "** 2 / ((points - points[0]) ** 2)", "/ (points - points[0])"
                ),
            ],
            "assign-bytes kmedians-line kmedians-space lowest-weighted angle-weighted chance",
        ),
        (
            [
                # `kmedians` is correct and calls this function, so it keeps its marks.
                replace_text("assign", ".argmin(", ".argmax("),
                replace_text("lowest-cost", "costs.min()", "costs[1:].min()"),
                replace_text(
                    "mean-angle",
                    "arctan2(w @ np.sin(radians), ",
                    "arctan(w @ np.sin(radians) / (w @ np.cos(radians))) + 0 * (",
                ),
                replace_text("kmedians", "while True:", "for _ in range(100):"),
            ],
            "assign-floats assign-bytes lowest-plain angle-plain angle-weighted",
        ),
    ],
    "ps2": [
        (
            [
                replace_text("by-hand", "np.average(np.arange(5), weights=d)", "2"),
                replace_text("local-weights", "[:, m]", "[:, 1]"),
                replace_text("fill-in", "y[marked] = values", "y[np.sort(marked)] = values"),
                insert_cell("W_fooling = examples.small_graph()", after="fooling"),
            ],
            "quotient local-general marked-any marked-large fooled fooled-badly",
        ),
        (
            [
                replace_text("by-hand", "d[:2].sum(), d[2:].sum()", "w[:2].sum(), w[1:].sum()"),
                replace_text("local-weights", "np.outer(sigma, sigma)", "sigma[:, None] ** 2"),
                replace_text("fill-in", "-L[free]", "L[free]"),
            ],
            "ncut energy local-nearest local-general marked-ends marked-any marked-large",
        ),
    ],
}
BY_HAND_TESTS = {
    "ps1": {"first-cost", "last-cost", "chance"},
    "ps2": {"ncut", "energy", "quotient"},
}


def get_code_cells(notebook, role):
    """Return the code cells whose nbgrader metadata has the flag `role`."""
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in code_cells if cell.metadata.get("nbgrader", {}).get(role)]


def find_bound_names(cells):
    tables = [symtable.symtable(cell.source, "cell", "exec") for cell in cells]
    return {s.get_name() for table in tables for s in table.get_symbols() if s.is_local()}


def override_test_names(notebook, source_notebook):
    """Bind every name that a test cell reads or binds, other than the answers, to a sentinel.

    The last cell prints the names that have lost the sentinel.
    """
    test_cells = get_code_cells(source_notebook, "grade")
    answer_cells = get_code_cells(notebook, "solution")
    nodes = [node for cell in test_cells for node in ast.walk(ast.parse(cell.source))]
    names = {node.id for node in nodes if isinstance(node, ast.Name)} | find_bound_names(test_cells)
    names -= find_bound_names(answer_cells)
    # The answers reach the imports and builtins through aliases.
    aliased_names = names & (find_bound_names(test_cells[:1]) | set(vars(builtins)))
    for cell in answer_cells:
        cell.source = re.sub(rf"(?<!\.)\b({'|'.join(aliased_names)})\b", r"my_\1", cell.source)
    lines = [f"my_{name} = {name}" for name in aliased_names] + [f"{name} = ..." for name in names]
    insert_cell("\n".join(lines))(notebook)
    report = f"print([name for name in {sorted(names)} if globals()[name] is not ...])"
    notebook.cells.append(new_code_cell(report))
    return notebook


def get_points(course, cell_type):
    cells = [cell for cell in course.read_notebook("source").cells if cell.cell_type == cell_type]
    metadata = [cell.metadata.get("nbgrader", {}) for cell in cells]
    return {entry["grade_id"]: entry["points"] for entry in metadata if entry.get("grade")}


def get_failed_tests(course, student_id):
    scores = course.get_scores(student_id)
    return {name for name, points in get_points(course, "code").items() if scores[name] < points}


def read_feedback(course, student_id):
    name = course.assignment
    path = course.directory / "feedback" / student_id / name / f"{name}.html"
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def get_failure_reasons(course, student_id):
    """Return the output that the feedback page shows under each test cell that has any."""
    page = read_feedback(course, student_id)
    cells = {
        name: page.find("a", attrs={"name": name}).find_parent(class_="cell")
        for name in get_points(course, "code")
    }
    outputs = {name: cell.select(".output_subarea") for name, cell in cells.items()}
    return {
        name: "".join(o.text for o in elements).strip()
        for name, elements in outputs.items()
        if elements
    }


class Assignment:
    @pytest.fixture(scope="class")
    @classmethod
    def course(cls, tmp_path_factory):
        course = Course(tmp_path_factory.mktemp(cls.name) / "homework", cls.name)
        course.generate_assignment()
        course.save_submission("public-solution", course.read_notebook("source"))
        course.save_submission("renamed-file", course.make_submission("renamed-file"), "mine.ipynb")
        course.save_submission("untouched", course.read_notebook("release"))
        source_notebook = course.read_notebook("source")
        course.save_submission(
            "ab123", override_test_names(course.make_submission(" AB123"), source_notebook)
        )
        copy = course.make_submission("ab123")
        for edit in (copy_cell("by-hand"), delete_cells("setup")):  # These cost no marks.
            edit(copy)
        course.save_submission("copier", copy)
        for index, (edits, _) in enumerate(WRONG_SUBMISSIONS[cls.name]):
            course.save_submission(f"wrong{index}", course.make_submission(f"wrong{index}", edits))
        log = course.run_nbgrader("autograde", cls.name).stderr
        assert re.findall(r"for student '(.*)'", log) == ["renamed-file"]
        course.run_nbgrader("generate_feedback", cls.name).check_returncode()
        return course

    def test_marks_sum_to_50(self, course):
        assert sum((get_points(course, "code") | get_points(course, "markdown")).values()) == 50

    def test_handout_contains_no_answer_and_earns_nothing(self, course):
        text = "\n".join(cell.source for cell in course.read_notebook("release").cells)
        assert not [word for word in ("SOLUTION", "HIDDEN", "*1 mark", "*2 marks") if word in text]
        assert sum(course.get_scores("untouched").values()) == 0
        released_files = {path.name for path in course.directory.glob("release/*/*")}
        assert released_files == {f"{self.name}.ipynb", "by_hand.py"}

    def test_correct_answers_earn_full_marks_whatever_names_the_student_binds(self, course):
        assert get_failed_tests(course, "ab123") == set()

    def test_tests_rebind_no_name_of_the_student(self, course):
        assert course.read_notebook("autograded/ab123").cells[-1].outputs[0].text == "[]\n"

    def test_provided_cells_bind_only_their_own_functions(self, course):
        handout = course.read_notebook("release")
        excluded_cells = [*get_code_cells(handout, "solution"), get_cell(handout, "setup")]
        cells = [c for c in handout.cells if c.cell_type == "code" and c not in excluded_cells]
        functions = re.findall(r"^def (\w+_\w+_\w+)", "\n".join(c.source for c in cells), re.M)
        assert find_bound_names(cells) == set(functions)

    def test_classmates_answers_lose_the_by_hand_marks(self, course):
        assert get_failed_tests(course, "copier") == BY_HAND_TESTS[self.name]

    def test_public_solution_loses_the_by_hand_marks(self, course):
        assert get_failed_tests(course, "public-solution") == BY_HAND_TESTS[self.name]
        reasons = get_failure_reasons(course, "public-solution")
        assert all("must be typed" in reasons[name] for name in BY_HAND_TESTS[self.name])

    @pytest.mark.parametrize("index", [0, 1])
    def test_wrong_answers_lose_their_marks_and_no_others(self, course, index):
        expected = set(WRONG_SUBMISSIONS[self.name][index][1].split())
        assert get_failed_tests(course, f"wrong{index}") == expected

    @pytest.mark.parametrize("student_id", ["ab123", "copier", "untouched", "wrong0", "wrong1"])
    def test_feedback_has_a_reason_for_each_failure_and_no_hidden_line(self, course, student_id):
        reasons = get_failure_reasons(course, student_id)
        assert set(reasons) == get_failed_tests(course, student_id)
        assert all(0 < len(reason) < 120 and "\n" not in reason for reason in reasons.values())
        assert "A hidden test fails." not in reasons.values()

        submission = course.read_notebook(f"submitted/{student_id}")
        known_cells = submission.cells + course.read_notebook("release").cells
        known_text = "\n".join(cell.source for cell in known_cells)
        source_cells = [c for c in course.read_notebook("source").cells if c.cell_type == "code"]
        source_lines = {line.strip() for c in source_cells for line in c.source.splitlines()}
        hidden_lines = {line for line in source_lines if line not in known_text}
        page_text = read_feedback(course, student_id).text
        assert len(hidden_lines) > 30
        assert not {line for line in hidden_lines if line in page_text}

    def test_classmates_rarely_have_an_answer_in_common(self, course):
        source = get_cell(course.read_notebook("source"), "by-hand").source
        answers = [set(course.compute_by_hand_answers(source, f"s{n}")) for n in range(100)]
        counts = [len(first & second) for first, second in itertools.combinations(answers, 2)]
        assert max(counts) < len(BY_HAND_NAMES[self.name])
        assert np.mean(np.array(counts) > 0) < 0.01

    def test_public_seed_is_rejected(self, tmp_path):
        course = Course(tmp_path / "homework", self.name)
        result = course.run_nbgrader("generate_assignment", self.name)
        assert result.returncode != 0
        assert f"SEED in {course.by_hand_path.resolve()} is empty or public" in result.stderr
        assert not list(course.directory.glob("release/*/*"))


class TestKMeans(Assignment):
    name = "ps1"


class TestNCut(Assignment):
    name = "ps2"
