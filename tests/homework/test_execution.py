"""Time limits, reference solutions and failure reasons, on a minimal assignment."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.marking import Course, get_cell, insert_cell

CPU_LIMIT_SECONDS = 0.5
# Like the imports on a slow machine, this exceeds the CPU time limit in a fresh kernel.
SETUP = f"""import os, sys, time, warnings
assert os.path.basename(os.path.dirname(os.getcwd())) != "broken-environment"
deadline = time.process_time() + {2 * CPU_LIMIT_SECONDS}
while not hasattr(sys, "is_warm") and time.process_time() < deadline:
    pass
sys.is_warm = True"""
DOUBLE = "def double(x):\n    return 2 * x"
QUADRUPLE = "def quadruple(x):\n    return double(double(x))"
BARE_EXCEPT_LOOP = """def double(x):
    while True:
        try:
            sum(range(10**5))
        except:
            pass"""
# The two answers of each student.
SUBMISSIONS = {
    "broken-environment": (DOUBLE, QUADRUPLE),
    # Sleeping stands in for waiting on a loaded machine: wall-clock time without CPU time.
    "delayed": (
        "def double(x):\n    warnings.warn('slow')\n    return 2 * x",
        f"def quadruple(x):\n    time.sleep({2 * CPU_LIMIT_SECONDS})\n    return 4 * x",
    ),
    "endless-loop": (BARE_EXCEPT_LOOP, QUADRUPLE),
    "extended-signature": (
        "def double(x, times=1):\n    return x * 2**times",
        "def quadruple(x):\n    return double(x, times=2)",
    ),
    "prints-and-raises": (
        "def double(x):\n    print(x)\n    return {1: 2}[x]",
        "def quadruple(x):\n    print(x)\n    return 4 * x",
    ),
}
HIDDEN_ARGUMENT = "987654321"


def create_cell(grade_id, source, points=None, tags=()):
    metadata = {"grade_id": grade_id, "schema_version": 3, "task": False}
    is_test = points is not None
    metadata |= {"grade": is_test, "locked": is_test, "solution": not is_test}
    if is_test:
        metadata["points"] = points
    return new_code_cell(source, metadata={"nbgrader": metadata, "tags": list(tags)})


def create_test_cell(function, factor, tags=()):
    source = f"""assert {function}(1) == {factor}
### BEGIN HIDDEN TESTS
assert {function}({HIDDEN_ARGUMENT}) == {factor} * {HIDDEN_ARGUMENT}
### END HIDDEN TESTS"""
    return create_cell(f"test-{function}", source, points=1, tags=tags)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("execution") / "homework", "minimal")
    cells = [
        create_cell("setup", SETUP, points=0),
        create_cell("double", DOUBLE),
        create_test_cell("double", 2),
        create_cell("quadruple", QUADRUPLE),
        create_test_cell("quadruple", 4, tags=["reference:double"]),
    ]
    source_directory = course.directory / "source/minimal"
    source_directory.mkdir()
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    nbformat.write(new_notebook(cells=cells, metadata=metadata), source_directory / "minimal.ipynb")
    course.run_nbgrader("generate_assignment", "minimal").check_returncode()
    for student_id, answers in SUBMISSIONS.items():
        notebook = course.read_notebook("release")
        get_cell(notebook, "double").source, get_cell(notebook, "quadruple").source = answers
        insert_cell("print(double(1), *In)", after="test-quadruple")(notebook)
        if student_id == "endless-loop":
            insert_cell("while True: pass")(notebook)
            get_cell(notebook, "test-double").metadata.tags = ["skip-execution"]
        course.save_submission(student_id, notebook)
    limit_option = f"--IsolatedExecute.cpu_limit_seconds={CPU_LIMIT_SECONDS}"
    course.run_nbgrader("autograde", "minimal", limit_option)
    course.run_nbgrader("generate_feedback", "minimal").check_returncode()
    return course


def read_feedback_text(course, student_id):
    path = course.directory / "feedback" / student_id / "minimal/minimal.html"
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").text


def test_slow_setup_waiting_and_warnings_cost_no_marks(course):
    assert course.get_scores("delayed") == {"setup": 0, "test-double": 1, "test-quadruple": 1}


def test_failed_setup_records_no_marks(course):
    assert course.get_scores("broken-environment") is None


def test_endless_loop_fails_only_its_own_test(course):
    assert course.get_scores("endless-loop") == {"setup": 0, "test-double": 0, "test-quadruple": 1}
    outputs = get_cell(course.read_notebook("autograded/endless-loop"), "test-double").outputs
    assert outputs[0].evalue == "Your code exceeded the limit of 0.5 s of CPU time."


def test_reference_solution_is_removed_after_the_test_and_never_shown(course):
    last_cell = course.read_notebook("autograded/endless-loop").cells[-1]
    assert last_cell.outputs[0].ename == "CpuTimeout"
    assert "return 2 * x" not in read_feedback_text(course, "endless-loop")


def test_later_answer_may_rely_on_an_extension_of_an_earlier_one(course):
    assert sum(course.get_scores("extended-signature").values()) == 2


def test_feedback_omits_hidden_arguments_from_output_exceptions_and_history(course):
    text = read_feedback_text(course, "prints-and-raises")
    assert "Your `double` raised KeyError." in text
    assert HIDDEN_ARGUMENT not in text
