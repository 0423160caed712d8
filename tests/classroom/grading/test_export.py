"""The module that `export_answers` writes."""

import importlib.util
import inspect
import subprocess
import sys

import numpy as np
import pytest
from scipy import linalg

from segmentation_lab.classroom import (
    add_credit,
    export_answers,
    yours,
)
from segmentation_lab.classroom.exercises import EXERCISES
from tests.classroom.grading.notebooks import (
    ANSWER,
    CHECK,
    HELPER,
    LATER_CELL,
    STYLES,
    save_notebook,
)


def import_module(path):
    spec = importlib.util.spec_from_file_location("answers", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize("style", STYLES)
def test_exported_answer_passes(style, tmp_path):
    save_notebook("a.ipynb", *STYLES[style], LATER_CELL)
    name = export_answers("answers.py").plain.partition("n-cut: ")[2].split()[0]
    function = getattr(import_module("answers.py"), name)
    assert EXERCISES["n-cut"].grade(function).state == "correct"
    assert "segmentation_lab" not in (tmp_path / "answers.py").read_text()


@pytest.mark.parametrize("source", ['"b.ipynb"', "None"])
def test_answer_may_call_another_through_yours(source, tmp_path):
    sweep = """def my_sweep(W, y):
    return min((y > t for t in np.unique(y)[:-1]), key=lambda A: yours("n-cut", SOURCE)(W, A))
check("sweep", my_sweep)"""
    save_notebook("b.ipynb", *STYLES["function"])
    save_notebook("a.ipynb", *STYLES["function"], sweep.replace("SOURCE", source))
    assert add_credit("", yours("sweep", "a.ipynb")) == " (your code)"
    export_answers("answers.py")
    assert EXERCISES["sweep"].grade(import_module("answers.py").my_sweep).state == "correct"
    assert (tmp_path / "answers.py").read_text().count("def volume") == 1


def test_colliding_helpers_are_renamed_and_comments_are_kept(tmp_path):
    save_notebook("a.ipynb", "ONE = 1", f"# The sum of the degrees.\n{HELPER}", ANSWER, CHECK)
    indicator = """def volume(W, A):
    return W[A].sum() ** -1.0  # Its inverse.
def mine(W, A):
    return np.where(A, volume(W, A), -volume(W, ~A))
check("indicator", mine)"""
    save_notebook("b.ipynb", indicator)
    report = export_answers("answers.py").plain
    module, source = import_module("answers.py"), (tmp_path / "answers.py").read_text()
    assert EXERCISES["n-cut"].grade(module.mine).state == "correct"
    assert EXERCISES["indicator"].grade(module.mine_2).state == "correct"
    assert "# The sum of the degrees.\ndef volume(" in source and "# Its inverse." in source
    assert "Missing: assign, update, k-means" in report and "Missing: assign" in source


def test_every_worked_solution_exports_without_the_package(tmp_path):
    exercises = [e for e in EXERCISES.values() if hasattr(e, "solution") and not e.initial_bug]
    imports = "from itertools import permutations\nfrom scipy import sparse\n"
    imports += "from scipy.sparse.linalg import eigsh"
    offsets = inspect.getsource(EXERCISES["sparse graph"].solution.__globals__["offsets"])
    cells = [f'{e.text}\ncheck("{e.name}", {e.solution.__name__})' for e in exercises]
    save_notebook("a.ipynb", imports, offsets, *cells)
    assert "Missing" not in export_answers("answers.py").plain
    code = "import sys, answers; assert 'segmentation_lab' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_permitted_call_of_the_package_is_replaced(tmp_path):
    sweep = """def mine(W, y):
    masks = [y > t for t in np.unique(y)[:-1]]
    ncut_value = [sl.ncut_value(W, A) for A in masks]
    return masks[np.argmin(ncut_value)]
check("sweep", mine)"""
    save_notebook("a.ipynb", sweep)
    export_answers("answers.py")
    assert EXERCISES["sweep"].grade(import_module("answers.py").mine).state == "correct"
    assert (tmp_path / "answers.py").read_text().count("import numpy") == 1


@pytest.mark.parametrize(
    ("sources", "reason"),
    [
        (["import tqdm\nONE = len(list(tqdm.trange(1)))"], "it imports tqdm"),
        (["ONE = sl.score([0, 1], [0, 1]).covering"], "it uses the package's score"),
        (["ONE = int(callable(yours('sweep')))"], "it uses the worked solution of 'sweep'"),
        (["N = 'sweep'\nONE = int(callable(yours(N)))"], "the arguments of yours(N) are not"),
        (["ONE = 1 / 0", "if True: ONE = 1"], "by itself it raises ZeroDivisionError"),
        (["ONE = int(__name__ == '__main__')"], "it fails without"),
    ],
)
def test_answer_that_cannot_be_exported_is_reported(sources, reason, tmp_path):
    save_notebook("a.ipynb", *sources, HELPER, ANSWER, CHECK)
    assert f"n-cut ({reason}" in " ".join(export_answers("answers.py").plain.split())
    assert not (tmp_path / "answers.py").exists()


def test_rejected_answer_leaves_nothing_in_the_module(tmp_path):
    save_notebook("a.ipynb", "import tqdm\nONE = len(list(tqdm.trange(1)))", HELPER, ANSWER, CHECK)
    save_notebook("b.ipynb", *STYLES["function"])
    assert "n-cut: mine\n" in export_answers("answers.py").plain
    assert "tqdm" not in (tmp_path / "answers.py").read_text()


def test_only_global_names_are_renamed():
    imports = "import scipy.linalg\nfrom numpy import linalg\n"
    constant = "ONE = scipy.linalg.norm([1]) * linalg.norm([1])"
    save_notebook("a.ipynb", imports + constant, HELPER, ANSWER, CHECK)
    indicator = """import scipy.sparse
from scipy import linalg
from segmentation_lab import as_graph
ONE = -scipy.sparse.eye_array(1).sum() * linalg.expm([[0]]).item()
def mine(W, A):
    invert = lambda x, ONE: ONE / x
    d = as_graph(W).degrees  # é
    return np.where(A, invert(d[A].sum(), ONE=len("é")), invert(d[~A].sum(), ONE=ONE))
check("indicator", mine)"""
    save_notebook("b.ipynb", indicator)
    export_answers("answers.py")
    module = import_module("answers.py")
    assert (module.ONE, module.ONE_2, module.linalg, module.linalg_2) == (1, -1, np.linalg, linalg)
    assert EXERCISES["indicator"].grade(module.mine_2).state == "correct"


@pytest.mark.parametrize("path", [".ipynb_checkpoints/a.ipynb", "lessons/.old/a.ipynb", ".a.ipynb"])
def test_hidden_notebook_is_not_a_source(path, tmp_path):
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    save_notebook(path, *STYLES["function"])
    assert export_answers("answers.py").plain.startswith("No saved answer passes yet.")


def test_directory_is_searched_recursively_even_below_a_hidden_one(tmp_path):
    (tmp_path / ".course/lessons").mkdir(parents=True)
    save_notebook(".course/lessons/a.ipynb", *STYLES["function"])
    assert "n-cut: mine" in export_answers("answers.py", directory=".course").plain


@pytest.mark.parametrize("path", ["answers.txt", "my answers.py"])
def test_path_must_be_importable(path):
    with pytest.raises(ValueError, match="importable name"):
        export_answers(path)


def test_edited_module_is_never_overwritten(tmp_path):
    save_notebook("a.ipynb", *STYLES["function"])
    export_answers(path := tmp_path / "answers.py"), export_answers(path)
    for text in (path.read_text() + "x = 1\n", "# Mine\n" + path.read_text(), "mine"):
        path.write_text(text)
        with pytest.raises(ValueError, match="answers.py has been edited"):
            export_answers(path)
        assert path.read_text() == text
